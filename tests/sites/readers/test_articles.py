"""Wikipedia, Substack, WeChat, Zhihu and arXiv."""

import json

import pytest

from fetchwell import extract
from tests.sites.pages import ANSWERED, ASKED, codes, script, survives_redesign

BODY, TEXT = f"<p>{ASKED}<p>{ANSWERED}</p>", f"{ASKED}\n\n{ANSWERED}"
BYLINE = "<meta name=author content=Ada><meta property=article:published_time content=2024-03-01T09:00:00Z>"
SUBSTACK = f"""{BYLINE}<link href=https://substackcdn.com><article><h1 class=post-title>Gauge</h1>
<div class=available-content>{BODY}<div class=subscription-widget-wrap>Subscribe now</div></div></article>"""
ARTICLES = {
    "https://letters.example/p/gauge": SUBSTACK,
    "https://mp.weixin.qq.com/s/a1": f"""<h1 id=activity-name>Gauge</h1><a id=js_name>Ada</a>
        <div id=js_content style="opacity:1">{BODY}</div>微信扫一扫<script>var ct = "1709226000";</script>""",
    "https://zhuanlan.zhihu.com/p/1": f"""<meta itemprop=datePublished content=2024-03-01>
        <h1 class=Post-Title>Gauge</h1>
        <div class=AuthorInfo><meta itemprop=name content=Ada></div><div class=Post-RichText>{BODY}</div>""",
}


@pytest.mark.parametrize("url", ARTICLES)
def test_an_article_with_its_author_and_date_and_nothing_else(url):
    page = extract(ARTICLES[url], url)
    assert (page.markdown, page.author, page.date) == (f"# Gauge\n\nAda · 2024-03-01\n\n{TEXT}", "Ada", "2024-03-01")
    assert survives_redesign(ARTICLES[url], url, ASKED, ANSWERED)


def test_wechat_hides_its_article_until_a_script_has_run():
    url = "https://mp.weixin.qq.com/s/a1"
    assert TEXT in extract(ARTICLES[url].replace("opacity:1", "visibility:hidden"), url).markdown


def test_zhihu_may_have_an_article_only_as_data():
    article = {"title": "Gauge", "author": {"name": "Ada"}, "created": 1709283600, "content": BODY}
    html = script({"initialState": {"entities": {"articles": {"1": article}}}}, "id=js-initialData")
    assert extract(html, "https://zhuanlan.zhihu.com/p/1").markdown == f"# Gauge\n\nAda · 2024-03-01\n\n{TEXT}"


def test_a_post_for_subscribers_says_that_it_is_cut():
    assert codes(extract(f"{SUBSTACK}<div class=paywall>Pay</div>", "https://letters.example/p/gauge")) == ["paywall"]


def test_wikipedia():
    html = f"""<body class=ns-0><h1 id=firstHeading>Gauge</h1><div id=mw-content-text><div class=mw-parser-output>{BODY}
    <h2>Uses<span class=mw-editsection>[edit]</span></h2><ul><li><a href=/wiki/Port>Port</a></ul>
    <div class=navbox>Instruments</div></div></div>"""
    url = "https://de.wikipedia.org/wiki/Gauge"
    assert extract(html, url, links=False).markdown == f"# Gauge\n\n{TEXT}\n\n## Uses\n\n- Port"
    assert survives_redesign(html, url, ASKED, ANSWERED)


def test_a_paper_has_all_its_authors():
    authors = "".join(f'<meta name=citation_author content="Lee{number}, Ada">' for number in range(300))
    html = f"""{authors}<meta name=citation_date content=2024/03/01><meta name=citation_pdf_url content=/pdf/2403.1>
    <div id=abs><div class=dateline>[Submitted on 1 Mar 2024 (v1)]</div>
    <h1 class=title><span class=descriptor>Title:</span>Gauge</h1><blockquote class=abstract>{ASKED}</blockquote>
    <div class=metatable><table><tr><td>Subjects:<td>Geophysics (physics.geo-ph)</table></div></div>"""
    page = extract(html, "https://arxiv.org/abs/2403.1")
    assert page.markdown.split("\n\n") == [
        *("# Gauge", "Submitted on 1 Mar 2024 (v1) · [PDF](https://arxiv.org/pdf/2403.1)"),
        *(", ".join(f"Ada Lee{number}" for number in range(300)), ASKED, "- Subjects: Geophysics (physics.geo-ph)"),
    ]
    assert page.date == "2024-03-01"
    assert survives_redesign(html, "https://arxiv.org/abs/2403.1", ASKED)


def test_a_list_of_papers_has_their_numbers():
    html = """<div id=dlpage><h1>Geophysics</h1><div class=paging>Total of 90 entries : <span>1-50</span>
    <a href="?skip=50">51-90</a></div><dl><h3>Friday</h3><dt><a href=/abs/2403.1 title=Abstract>arXiv:2403.1</a>
    <dd><div class=list-title><span class=descriptor>Title:</span> Gauge</div><div class=list-authors>Ada</div></dl>"""
    page = extract(html, "https://arxiv.org/list/physics/new")
    assert page.markdown.endswith("## Friday\n\n- [arXiv:2403.1](https://arxiv.org/abs/2403.1) · Gauge · Ada")
    assert page.next_url == "https://arxiv.org/list/physics/new?skip=50"


def test_substack_may_have_a_post_only_as_data():
    post = {"title": "Gauge", "publishedBylines": [{"name": "Ada"}], "post_date": "2024-03-01T09:00:00Z"}
    data = json.dumps(json.dumps({"post": post | {"body_html": BODY, "audience": "only_paid"}}))
    page = extract(f"<script>window._preloads    = JSON.parse({data})</script>", "https://substack.com/home/post/p-1")
    assert (page.markdown, codes(page)) == (f"# Gauge\n\nAda · 2024-03-01\n\n{TEXT}", ["paywall"])


def test_substack_without_metadata_has_the_date_that_it_shows():
    html = f"<div class=post-header><a>Ada</a><div>Mar 01, 2024</div></div>{SUBSTACK.removeprefix(BYLINE)}"
    assert extract(html, "https://ada.substack.com/p/gauge").date == "Mar 01, 2024"
