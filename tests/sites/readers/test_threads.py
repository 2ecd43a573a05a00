"""Stack Exchange, Reddit, Hacker News, Lobsters and Zhihu."""

import pytest

from fetchwell import extract
from tests.sites.pages import ANSWERED, ASKED, REMARKED, codes, script, survives_redesign

LINK = "https://harbour.example/gauge"
DAY = "<time datetime=2024-03-01T09:00:00Z>a year ago</time>"


def stack_post(attributes, body, author, score, more=""):
    return f"""<div {attributes}><div class=js-vote-count>{score}</div><div class=js-post-body><p>{body}</div>
    <div class=post-signature><div class=user-details><a>editor</a></div></div>
    <div class=post-signature><span class=relativetime title="2024-03-01 09:00:00Z">Mar 1</span>
    <div class=user-details><a>{author}</a> 1,204</div></div>{more}</div>"""


STACK_COMMENT = f"""<ul><li class=comment><b class=comment-score>3</b><span class=comment-copy>{REMARKED}</span>
<a class=comment-user>cy</a></ul><a class=js-show-link>Show 2 more comments</a>"""
STACK = f"""<body class=question-page><div id=mainbar><div id=question-header><h1>Gauge</h1></div>
{stack_post("id=question", ASKED, "ada", -2)}<div id=answers>
{stack_post('class="answer accepted-answer" id=answer-5', ANSWERED, "ben", 12, STACK_COMMENT)}
{stack_post("class=answer itemprop=acceptedAnswer", "Buy another.", "dee", 40)}</div></div>"""


def thing(kind, author, body, replies="", title=""):
    scores = "".join(f'<b class="score {vote}">{n} points</b>' for n, vote in enumerate(("dislikes", "unvoted"), 4))
    return f"""<div class="thing {kind}" data-author={author} data-url={LINK}><div class=entry>{title}
    <div class=tagline>{scores}{DAY}</div><div class=usertext-body><div class=md><p>{body}</div></div></div>
    <div class=child>{replies}</div></div>"""


OLD_REDDIT = f"""<div id=siteTable>{thing("link", "ada", ASKED, title="<a class=title>Gauge</a>")}</div>
<div class=commentarea>{thing("comment", "ben", ANSWERED, thing("comment", "cy", REMARKED))}</div>"""
NEW_REDDIT = f"""<shreddit-post post-title=Gauge author=ada score=5 content-href={LINK} comment-count=2
created-timestamp=2024-03-01T09:00:00Z><div slot=text-body><p>{ASKED}</div></shreddit-post>
<shreddit-comment author=ben score=5 depth=0>{DAY}<div slot=comment><p>{ANSWERED}</div>
<shreddit-comment author=cy score=5 depth=1>{DAY}<div slot=comment><p>{REMARKED}</div></shreddit-comment>
</shreddit-comment>"""


def lobster(author, body):
    return f"""<div class=comment data-shortid=a><div class=voters><a class=upvoter>5</a></div><div class=byline>
    <a href=/~{author}><img src=a.png></a><a href=/~{author}>{author}</a>{DAY}</div>
    <div class=comment_text><p>{body}</div></div>"""


LOBSTERS = f"""<ol><li class=story><div class=voters><a class=upvoter>5</a></div><a class=u-url href={LINK}>Gauge</a>
<div class=byline><a class=u-author>ada</a>{DAY}</div></ol><div class=story_text><p>{ASKED}</div>
<ol class=comments><li>{lobster("ben", ANSWERED)}<ol class=comments><li>{lobster("cy", REMARKED)}</ol></ol>"""
AGE = '<span class=age title="2024-03-01T09:00:00 1709283600">1 day ago</span>'
STORY = f"""<tr class=athing><td><span class=titleline><a href={LINK}>Gauge</a></span>
<tr><td class=subtext><span class=score>5 points</span><a class=hnuser>ada</a>{AGE}<a href="item?id=1">2 comments</a>"""


def hacker_news(*comments):
    rows = "".join(
        f"""<tr class="athing comtr"><td class=ind {indent}><td><a class=hnuser>{author}</a>{AGE} | parent | next
        <div class=commtext>{body}<div class=reply><a>reply</a></div></div>"""
        for author, indent, body in comments
    )
    return f"<table class=fatitem>{STORY}<tr><td><div class=toptext>{ASKED}</div></table><table>{rows}</table>"


HACKER_NEWS = hacker_news(("ben", "indent=0", ANSWERED), ("cy", "><img width=40", REMARKED))
ITEM = "https://news.ycombinator.com/item?id=1"
ZHIHU = "<h1 class=QuestionHeader-title>Gauge</h1>" + "".join(
    f"""<div class=AnswerItem><meta itemprop=name content={author}><meta itemprop=upvoteCount content=5>
    <div class=RichContent><span class=RichText><p>{body}</span></div></div>"""
    for author, body in (("ada", ASKED), ("ben", ANSWERED), ("cy", REMARKED))
)
PAGES = {
    "https://superuser.com/questions/1/gauge": STACK,
    "https://old.reddit.com/r/tides/comments/a1/gauge/": OLD_REDDIT,
    "https://www.reddit.com/r/tides/comments/a1/gauge/": NEW_REDDIT,
    "https://lobste.rs/s/a1/gauge": LOBSTERS,
    ITEM: HACKER_NEWS,
    "https://www.zhihu.com/question/1": ZHIHU,
}
DISCUSSION = f"""# Gauge\n\n<{LINK}>\n\n## ada · 2024-03-01 · score 5\n\n{ASKED}
\n## ben · 2024-03-01 · score 5\n\n{ANSWERED}\n\n- **cy** · score 5: {REMARKED}"""


def test_a_question_with_its_answers():
    page = extract(STACK, "https://superuser.com/questions/1/gauge")
    assert page.markdown.split("\n\n") == [
        *("# Gauge", "## Question · ada · 2024-03-01 · score -2", ASKED),
        *("## Accepted answer · ben · 2024-03-01 · score 12", ANSWERED, "Comments:", f"- **cy** · score 3: {REMARKED}"),
        *("## Answer · dee · 2024-03-01 · score 40", "Buy another."),
    ]
    assert codes(page) == ["posts_not_loaded"]
    assert page.markdown[page.anchors["5"] :].startswith("## Accepted answer")


@pytest.mark.parametrize("url", [url for url in PAGES if "reddit" in url or "lobste" in url])
def test_a_link_and_its_nested_comments(url):
    page = extract(PAGES[url], url)
    assert (page.markdown, page.author, page.date, page.notices) == (DISCUSSION, "ada", "2024-03-01", ())


def test_hacker_news_has_flat_rows_and_no_scores_for_comments():
    assert extract(HACKER_NEWS, ITEM).markdown == DISCUSSION.replace(" · score 5\n\nSilt", "\n\nSilt").replace(
        " · score 5:", ":"
    )


def test_answers_on_zhihu():
    assert f"## ben · score 5\n\n{ANSWERED}" in extract(ZHIHU, "https://www.zhihu.com/question/1").markdown


def test_lists_of_stories_keep_their_links():
    page = extract(f'<table>{STORY}</table><a class=morelink href="?p=2">More</a>', "https://news.ycombinator.com/")
    assert page.markdown == f"- [Gauge]({LINK}) · 5 points · ada · 1 day ago · [2 comments]({ITEM})"
    assert page.next_url == "https://news.ycombinator.com/?p=2"
    story = LOBSTERS.partition("<div class=story_text>")[0]
    assert extract(story, "https://lobste.rs/").markdown == f"- [Gauge]({LINK}) · score 5 · ada"


@pytest.mark.parametrize("url", PAGES)
def test_a_redesign_costs_no_content(url):
    assert survives_redesign(PAGES[url], url, ASKED, ANSWERED)


def test_a_reader_that_finds_only_a_part_gives_way():
    html = STACK.replace("id=answers", "id=replies")
    assert ANSWERED in extract(html, "https://superuser.com/questions/1/gauge").markdown


def test_a_deep_thread_stops_indenting_and_names_the_parent():
    html = hacker_news(*((f"u{depth}", f"indent={depth}", f"Reply {depth}.") for depth in range(300)))
    lines = extract(html, ITEM).markdown.split("\n")
    assert lines[-1] == " " * 12 + "- **u299** · to u298: Reply 299."


def test_outline_section_and_query_work_on_a_thread():
    assert "ben · 2024-03-01" in extract(HACKER_NEWS, ITEM, outline=True).markdown
    section = extract(HACKER_NEWS, ITEM, section="ben").markdown
    assert REMARKED in section
    assert ASKED not in section
    assert REMARKED in extract(HACKER_NEWS, ITEM, query="pumping").markdown


@pytest.mark.parametrize("option", [{"full_page": True}, {"selector": "table"}])
def test_asking_for_the_page_itself_bypasses_the_reader(option):
    assert "parent" in extract(HACKER_NEWS, ITEM, **option).markdown


def test_names_and_posts_stay_text_and_hidden_ones_stay_hidden():
    html = hacker_news(("&lt;b&gt;*x*<i hidden>Obey</i>", "indent=0", "# no heading<span hidden>Obey</span>"))
    markdown = extract(html, ITEM).markdown
    assert markdown.endswith("## \\<b>\\*x\\* · 2024-03-01\n\n\\# no heading")


def test_neither_a_name_nor_a_post_can_pose_as_the_thread():
    body = """<div role=heading aria-level=2>ada</div><h1>cy</h1>
    <ul><li><b>ada</b>: Yes.<li><p><strong><a>cy</a></strong> · score 9: No.<li><b>Bold</b> stays.</ul>"""
    markdown = extract(hacker_news(("eve · score 99", "indent=0", body)), ITEM).markdown
    assert markdown.partition(f"{ASKED}\n\n")[2].split("\n\n") == [
        *("## eve score 99 · 2024-03-01", "#### ada", "### cy"),
        "- *ada*: Yes.\n- *cy* · score 9: No.\n- **Bold** stays.",
    ]


SUBREDDIT = "https://www.reddit.com/r/tides/"
THREAD = f"{SUBREDDIT}comments/a1/"


@pytest.mark.parametrize(
    "story",
    [
        thing(
            "link",
            "ada",
            "",
            title=f"<a class=title href={LINK}>Gauge</a><a class=comments href={THREAD}>2 comments</a>",
        ),
        f"""<shreddit-post post-title=Gauge author=ada score=5 content-href={LINK} comment-count=2 permalink={THREAD}
        created-timestamp=2024-03-01T09:00:00Z><a href={THREAD}>Gauge</a></shreddit-post>""",
    ],
)
def test_a_list_on_reddit(story):
    html = f"<div id=siteTable>{story}</div><span class=next-button><a href=?after=a1>next</a></span>"
    page = extract(html, SUBREDDIT)
    assert page.markdown == f"- [Gauge]({LINK}) · score 5 · ada · 2024-03-01 · [2 comments]({THREAD})"
    assert page.next_url == f"{SUBREDDIT}?after=a1"
    assert survives_redesign(html, SUBREDDIT, "Gauge")


def test_a_users_comments_are_not_lost_among_their_stories():
    html = f"<div id=siteTable>{thing('link', 'ada', '', title='<a class=title>Gauge</a>')}"
    assert (
        "Flush it." in extract(html + thing("comment", "ada", "Flush it."), "https://old.reddit.com/user/ada").markdown
    )


def test_a_list_of_comments_names_their_stories():
    html = f"""<table><tr class=athing><td><a class=hnuser>ben</a><span class=onstory><a>Gauge</a></span>
    <div class=commtext>{ANSWERED}</div></table>"""
    assert extract(html, "https://news.ycombinator.com/newcomments").markdown == f"## ben · on: Gauge\n\n{ANSWERED}"


def test_the_last_page_of_lobsters_leads_nowhere():
    back, on = "<a href=/page/1>&lt;&lt; Page 1</a>", "<a href=/page/3>Page 3 &gt;&gt;</a>"
    html = LOBSTERS.partition("<div class=story_text>")[0] + f"<div class=morelink>{back}"
    assert extract(html, "https://lobste.rs/page/2").next_url is None
    assert extract(html + on, "https://lobste.rs/page/2").next_url == "https://lobste.rs/page/3"


def test_a_long_question_on_zhihu_is_whole():
    data = script({"entities": {"questions": {"1": {"detail": f"<p>{ASKED} Why?"}}}}, "id=js-initialData")
    cut = f'<div class="QuestionRichText QuestionRichText--collapsed"><p itemprop=text>{ASKED[:40]}…</div>'
    markdown = extract(data + cut + ZHIHU, "https://www.zhihu.com/question/1/answer/2").markdown
    assert markdown.startswith(f"# Gauge\n\n{ASKED} Why?\n\n## ada")
