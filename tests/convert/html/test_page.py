import json

import pytest

from fetchwell import extract
from fetchwell.convert.html import convert_html
from fetchwell.core.errors import MetaRefresh, NoContent, ScriptShell
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from tests.convert.html.pages import PROSE, URL, convert, markdown
from tests.support import fails

SCRIPT = '<script src="/app.js"></script>'


def linked_data(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'.replace("</p>", "<\\/p>")


def test_metadata():
    graph = [
        {"@type": "Person", "@id": "#ann", "name": "Ann &amp; Bo"},
        {"@type": "Article", "author": [{"@id": "#ann"}], "datePublished": "2024-05-01"},
    ]
    page = convert(
        '<html lang="en-GB"><title> Tides\n\u200b| Log</title><meta name="Description" content="Twice a day">'
        f'<meta property="og:site_name" content="Log"><link rel="canonical" href="/t">{linked_data({"@graph": graph})}'
        f'<script type="application/ld+json">{"[" * 100_000}</script>{PROSE}'
    )
    assert (page.title, page.description, page.author) == ("Tides | Log", "Twice a day", "Ann & Bo")
    assert (page.date, page.language, page.site_name) == ("2024-05-01", "en-GB", "Log")
    assert page.canonical_url == "https://example.com/t"


@pytest.mark.parametrize(
    "html",
    ['<meta property="og:title" content="Tides"><p>a', "<svg><title>Icon</title></svg><h1>Tides</h1>", "<p>Tides"],
)
def test_the_title_has_a_stand_in(html):
    assert convert(html).title == "Tides"


@pytest.mark.parametrize(
    "body",
    [
        f'<header><h1><a href="/">Log</a></h1></header><article><p>News</p><h1>Tides</h1>{PROSE * 3}</article>',
        f"<header><nav><a href='/a'>A</a></nav><h1>Tides</h1></header><main>{PROSE * 3}</main>",
        f"<article><img src='/a.jpg'><h1>Tides</h1>{PROSE * 3}</article>",
        f"<main><h1>Sea &gt; Coast</h1><h1>Tides</h1>{PROSE * 3}</main>",
        f"<h1><a href='/'>Log</a></h1><div><h2>Tides</h2>{PROSE * 3}</div>",
    ],
)
def test_the_markdown_opens_with_the_pages_own_heading(body):
    text = markdown(f"<title>Tides | Log</title>{body}", full_page=False)
    assert text.startswith("# Tides\n\n")
    assert text.count("Tides") == 1


def test_menus_are_read_when_they_are_asked_for_or_are_all_there_is():
    menu = "<nav>Tides<p hidden>unseen</p></nav>"
    assert markdown(menu + PROSE, full_page=False, selector="nav") == markdown(menu, full_page=False) == "Tides"


def test_anchors_give_the_line_that_starts_a_section():
    page = convert(
        '<main id="main"><h1>T</h1><section id="a"><span id="b"></span><h2>A_1</h2></section>'
        '<h2><a id="user-content-c" href="#c"></a>C #</h2><dl><dt id="d">- D</dt></dl></main>'
    )
    lines = {name: page.markdown[offset:].partition("\n")[0] for name, offset in page.anchors.items()}
    assert lines == {"a": "## A_1", "b": "## A_1", "c": "## C \\#", "user-content-c": "## C \\#", "d": "**- D**"}


def test_selector():
    html = "<div><div>a</div></div><p>b</p><table><tr><th>c<th>d<tr><td>1<td>2</table><pre><code>e\n f</code></pre>"
    assert markdown(html, selector="div,p") == "a\n\nb"
    assert markdown(html, selector="tr") == "| c | d |\n| --- | --- |\n| 1 | 2 |"
    assert markdown(html, selector="td") == "1\n\n2"
    assert markdown(html, selector="code") == "```\ne\n f\n```"
    assert markdown(html, selector="html") == markdown(html)
    with fails("no_content", "matches nothing"):
        markdown(html, selector="h1")
    with fails("invalid_request", "not valid CSS"):
        markdown(html, selector="p[")
    with fails("invalid_request", "numbered, alt or none"):
        markdown(html, images="all")


def test_charsets_are_decided_as_in_a_browser():
    assert extract("<p>café".encode(), content_type="text/html; charset=nonsense").markdown == "café"
    assert extract("<p>café".encode("utf-16"), content_type="text/html; charset=latin1").markdown == "café"
    source = '<meta charset="gb2312"><p>喆'
    assert convert_html(Source(data=source.encode("gbk")), Style(keep_html=True)).html == source


def test_only_an_immediate_refresh_to_another_page_is_followed():
    with pytest.raises(MetaRefresh) as caught:
        convert('<meta http-equiv="refresh" content="0;url=next">')
    assert caught.value.target == "https://example.com/guide/next"
    for content in ("300", "0", "30;url=next", f"0;url={URL}#a", "0;url=javascript:go()"):
        assert markdown(f'<meta http-equiv="refresh" content="{content}"><p>a') == "a"


@pytest.mark.parametrize(
    "body",
    [
        '<div id="root"></div>',
        "<div>Loading…</div>",
        "<p>You need to enable JavaScript to run this app.</p>",
        "<p>We're sorry but Log doesn't work properly without JavaScript enabled. Please enable it to continue.</p>",
        '<nav><a href="/a">About the harbour</a></nav><app-root>Loading...</app-root><footer>All rights kept</footer>',
        '<h1>Log</h1><div id="app"><img src="/logo.png"></div>',
    ],
)
def test_a_script_shell_is_named(body):
    with pytest.raises(ScriptShell):
        convert(SCRIPT + body)


def test_a_shell_gives_its_article_from_json_ld():
    article = {"@type": "BlogPosting", "headline": "A <b>", "articleBody": "<p>One</p><p hidden>Two</p>"}
    assert markdown(f"{SCRIPT}{linked_data([article])}<div id=root></div>") == "# A \\<b>\n\nOne"
    with pytest.raises(ScriptShell):
        markdown(f"{SCRIPT}{linked_data(article)}<div id=root></div>", selector="table")


@pytest.mark.parametrize(
    "html",
    [
        f"{SCRIPT}<p>OK</p>",
        f"{SCRIPT}<h1>Loading a boat</h1><p>Put the heavy things low.</p>",
        f'{SCRIPT}<div id="root"><p>High water at six.</p></div><noscript>Please enable JavaScript.</noscript>',
        f'{SCRIPT}{PROSE}<div id="app"></div>',
        f"{SCRIPT}<h1>Help</h1><p>To enable JavaScript, open the settings. Then choose the second box.</p>",
    ],
)
def test_a_healthy_page_is_no_obstacle(html):
    assert markdown(html, full_page=False)


@pytest.mark.parametrize(
    "html", ["<title>a</title>", "<p>\u200b&nbsp;</p><hr>", "<p hidden>a</p>", "<frameset></frameset>"]
)
def test_a_blank_page_is_no_success(html):
    with pytest.raises(NoContent, match="blank") as caught:
        convert(html, full_page=False)
    assert not isinstance(caught.value, ScriptShell)
