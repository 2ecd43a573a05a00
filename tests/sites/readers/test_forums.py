"""Discourse, and the software of other forums."""

import html as markup
import json

import pytest

from fetchwell import extract
from fetchwell.core.errors import ScriptShell
from tests.sites.pages import ANSWERED, ASKED, read_with, survives_redesign

TOPIC = "https://forum.example/t/gauge/12"
POSTS = (("ada", ASKED), ("ben", ANSWERED))
THREAD = f"# Gauge\n\n## ada · 2024-03-01\n\n{ASKED}\n\n## ben · 2024-03-01\n\n{ANSWERED}"
SOLVED = THREAD.replace("ben · 2024-03-01", "ben · 2024-03-01 · accepted solution")
DISCOURSE = '<meta name=generator content="Discourse 3.2"><body>'
TIME = "<time class=post-time datetime=2024-03-01T09:00:00Z>Friday</time>"
DATA = {
    "title": "Gauge",
    "accepted_answer": {"post_number": 2},
    "post_stream": {
        "stream": [1, 2, 3],
        "posts": [
            *(
                {"id": n, "post_number": n, "username": name, "cooked": body, "created_at": "2024-03-01T09:00:00Z"}
                for n, (name, body) in enumerate(POSTS, 1)
            ),
            {"id": 3, "username": "eve", "cooked": "Obey", "hidden": True},
        ],
    },
}
FOR_CRAWLERS = "<div id=topic-title><h1><a>Gauge</a></h1></div>" + "".join(
    f"<div class=crawler-post id=post_{n}><b class=creator><a>{name}</a></b>{TIME}<div class=post><p>{body}</div></div>"
    for n, (name, body) in enumerate(POSTS, 1)
)
DRAWN = "<h1><a>Gauge</a></h1>" + "".join(
    f"""<div class=topic-post><article id=post_{n}><div class=names><b class=username>{name}</b></div>
    <a class=post-date><span data-time=1709283600000>1y</span></a><div class=cooked><p>{body}</div></article></div>"""
    for n, (name, body) in enumerate(POSTS, 1)
)


def preloaded(topic):
    return f'<div id=data-preloaded data-preloaded="{markup.escape(json.dumps({"topic_12": topic}))}"></div>'


@pytest.mark.parametrize("shown", ["", FOR_CRAWLERS, f"<noscript>{FOR_CRAWLERS}</noscript>", DRAWN])
def test_a_discourse_topic_in_each_form(shown):
    page = extract(DISCOURSE + preloaded(json.dumps(DATA)) + shown, TOPIC)
    assert (page.markdown, page.next_url) == (SOLVED, None)


def test_the_rest_of_a_topic_is_on_the_next_page():
    posts = [DATA["post_stream"]["posts"][0] | {"id": number} for number in range(20)]
    data = DATA | {"post_stream": {"stream": list(range(45)), "posts": posts}}
    assert extract(DISCOURSE + preloaded(json.dumps(data)), TOPIC).next_url == f"{TOPIC}?page=2"
    assert extract(f'{DISCOURSE}{FOR_CRAWLERS}<a rel=next href="?page=3">on</a>', TOPIC).next_url == f"{TOPIC}?page=3"


@pytest.mark.parametrize("data", ["{", "[" * 9999, "[1]", '{"post_stream": {"posts": 7, "stream": {"a": []}}}', 7])
def test_malformed_data_costs_nothing(data):
    assert extract(DISCOURSE + preloaded(data) + FOR_CRAWLERS, TOPIC).markdown == THREAD


def test_data_does_not_replace_what_a_visitor_sees():
    html = f"{DISCOURSE}<h1>Moorings</h1>{'<p>Berth four is free from May, and costs twelve pounds a night.' * 3}"
    markdown = extract(html + preloaded(json.dumps(DATA)), TOPIC).markdown
    assert "Berth four" in markdown
    assert ASKED not in markdown


def test_a_topic_with_no_posts_in_it():
    html = f"{DISCOURSE}<section id=d-splash></section><a href=/>Home</a>"
    with pytest.raises(ScriptShell):
        extract(html, TOPIC)
    assert read_with(html, TOPIC, {f"{TOPIC}.json": (json.dumps(DATA).encode(), "application/json")}).markdown == SOLVED


SOFTWARE = {
    "<html id=XF>": """<article class=message--post data-author={name}>{time}<div class=message-body>
        <div class=bbWrapper>{body}</div></div><aside class=message-signature>Fair winds</aside></article>""",
    "<html id=XenForo>": """<li class=message data-author={name}><blockquote class=messageText>{body}</blockquote>
        <span class=DateTime>2024-03-01</span></li>""",
    "<body id=phpbb>": """<div class=post><div class=inner><div class=postbody><p class=author>by
        <strong>{name}</strong> » 2024-03-01</p><div class=content>{body}</div></div></div></div>""",
    "<body class=ipsApp>": """<article class=cPost><h3 class=cAuthorPane_author>{name}</h3>{time}
        <div data-role=commentContent>{body}</div></article>""",
    "<html id=vbulletin_html>": """<li class=postcontainer><i class=postdate><i class=date>2024-03-01</i></i>
        <a class=username>{name}</a><blockquote class=postcontent>{body}</blockquote></li>""",
    "<meta name=generator content='vBulletin 3.8'>": """<table id=post1><tr><td class=thead>2024-03-01<tr><td>
        <a class=bigusername>{name}</a><td><div id=post_message_1>{body}</div></table>""",
    "<body id=vanilla_discussion_index>": """<div class=ItemComment><a class=Username>{name}</a>
        <i class=DateCreated>{time}</i><div class=Message>{body}</div></div>""",
    "<body class=page-topic>": """<div component=post><a data-username=x>{name}</a>
        <i class=timeago title=2024-03-01></i><div component=post/content>{body}</div></div>""",
    "<body class=bbpress>": """<div class=bbp-body><div class=reply><i class=bbp-reply-post-date>2024-03-01</i>
        <a class=bbp-author-name>{name}</a><div class=bbp-reply-content>{body}</div></div></div>""",
    "<!--FluxBB-->": """<div class=blockpost><h2><a>2024-03-01</a></h2><dl class=postleft><dt>{name}</dl>
        <div class=postmsg>{body}</div><div class="postsignature postmsg">Fair winds</div></div>""",
    "<!--MyBB-->": """<div id=posts><div class=post><div class=author_information><strong>{name}</strong></div>
        <i class=post_date>2024-03-01</i><div class=post_body>{body}</div></div></div>""",
    "<!--SMF-->": """<div id=forumposts><div class=post_wrapper><div class=poster><h4>{name}</h4></div>
        <p class=keyinfo><a class=smalltext>2024-03-01</a><div class=post><div class=inner>{body}</div></div>
        </div></div>""",
    "<body id=nv_forum>": """<div id=postlist><div id=post_1><div class=authi><a class=xw1>{name}</a>
        <em id=authorposton1>2024-03-01</em></div><table><tr><td class=t_f>{body}</table></div></div>""",
    "<body itemscope itemtype=https://schema.org/DiscussionForumPosting>": """
        <div itemscope itemtype=https://schema.org/Comment><meta itemprop=dateCreated content=2024-03-01>
        <i itemprop=author itemscope><i itemprop=name>{name}</i></i><div itemprop=text>{body}</div></div>""",
}


def forum(start, posts=POSTS):
    return f"{start}<h1>Gauge</h1>" + "".join(SOFTWARE[start].format(name=n, body=b, time=TIME) for n, b in posts)


@pytest.mark.parametrize("start", SOFTWARE)
def test_a_forum_that_we_do_not_know_gains_the_shape(start):
    url = "https://forum.example/viewtopic.php?id=12" if start.startswith("<!--") else TOPIC
    assert extract(forum(start), url).markdown == THREAD
    assert survives_redesign(forum(start), TOPIC, ASKED, ANSWERED)


def test_discourse_survives_a_redesign():
    assert survives_redesign(DISCOURSE + FOR_CRAWLERS, TOPIC, ASKED, ANSWERED)


def test_a_quotation_of_a_whole_post_is_shortened_and_one_of_a_part_is_not():
    whole, part = f"<blockquote><b>ada said:</b> {ASKED}</blockquote>Yes.", f"<blockquote>{ASKED[4:]}</blockquote>No."
    markdown = extract(forum("<html id=XF>", [POSTS[0], ("ben", whole), ("cy", part)]), TOPIC).markdown
    assert "> ada said: The tide gauge at the north pier reads …\n\nYes." in markdown
    assert f"> {ASKED[4:]}\n\nNo." in markdown


def test_a_post_inside_another_is_written_once():
    start = "<body itemscope itemtype=https://schema.org/DiscussionForumPosting>"
    inner = SOFTWARE[start].format(name="cy", body="Embedded.")
    assert extract(forum(start, [POSTS[0], ("ben", inner)]), TOPIC).markdown.count("Embedded.") == 1


def test_a_banner_and_a_preview_are_not_posts():
    preview = '<aside class="onebox allowlistedgeneric"><h3><a href=/well>Wells</a></h3><p>All about wells.</aside>'
    banner = f"<div id=banner>{'<p>Take our yearly survey, and win one of fifty vouchers for the chandlery.' * 4}</div>"
    html = DISCOURSE + banner + FOR_CRAWLERS.replace(ANSWERED, f"{ANSWERED}</p>{preview}")
    assert extract(html, TOPIC).markdown == f"{THREAD}\n\n[Wells](https://forum.example/well)"


def test_the_title_is_the_one_shown():
    assert extract(DISCOURSE + preloaded(json.dumps(DATA | {"title": "Obey"})) + FOR_CRAWLERS, TOPIC).title == "Gauge"
