import re

import pytest
import turbohtml

import fetchwell
from fetchwell.convert.html.pipeline import make_visible
from tests.convert.html.content.sites import ENGLISH, LANGUAGES, in_template, markdown_of, paragraphs, site_page

CHROME = (
    '<header><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav></header>{}'
    '<div class="cookie-consent"><p>We use cookies to improve your visit.</p><button>Accept</button></div>'
    "<footer><p>Printed by the Quay Press.</p></footer>"
)
PARTS = {
    "code": ("<pre><code>tide --port 7</code></pre>", ["tide --port 7"]),
    "table": (
        "<table><tr><th>Quay</th><th>Depth</th></tr><tr><td><a href='/e'>East</a></td><td>4</td></tr>"
        "<tr><td><a href='/w'>West</a></td><td>6</td></tr></table>",
        ["Quay", "Depth", "East", "West", "| 6"],
    ),
    "nested list": (
        "<ul><li>Drain the dock<ul><li>Open the sluice</li><li><a href='/p'>Pumps</a></li></ul></li><li>Dig</li></ul>",
        ["Drain the dock", "Open the sluice", "Pumps", "Dig"],
    ),
    "figure": (
        "<figure><img src='/wall.jpg' alt='wall'><figcaption>The wall at low water</figcaption></figure>",
        ["/wall.jpg", "The wall at low water"],
    ),
    "picture": ("<div><img src='/plan.png' alt='plan'></div>", ["/plan.png"]),
    "heading": ("<h2>Costs</h2>", ["## Costs"]),
    "quotation": ("<blockquote><p>It is high time.</p></blockquote>", ["> It is high time."]),
    "call-out": ("<div class='admonition warning'><p>Keep off the wall in a storm.</p></div>", ["Keep off the wall"]),
    "formula": ("<p>\\[h = 2r\\]</p>", ["h = 2r"]),
    "typeset formula": ("<math display=block><mi>y</mi></math>", ["$$y$$"]),
    "steps": ("<ol><li><p>Open</p><pre>ls</pre><p>then</p><p>and</p></li><li><p>Close</p></ol>", ["Open", "Close"]),
    "terms": ("<dl><dt>Neap</dt><dd>A small tide</dd></dl>", ["Neap", "A small tide"]),
    "details": ("<details><summary>Why now?</summary><p>Floods.</p></details>", ["Why now?", "Floods."]),
    "accordion": (
        "<div class=faq><button aria-expanded=false>Why?</button><div hidden><p>The sea rises.</p></div></div>",
        ["Why?", "The sea rises."],
    ),
    "term with a tooltip": (
        "<p>The <span class=tooltip>datum <span class=tooltiptext>the zero level</span></span> is fixed by law.</p>",
        ["The datum", "is fixed by law."],
    ),
    "embedded post": (
        "<blockquote class=twitter-tweet><p>At last</p>Ann (@ann) <a href=//x.example/a>3 May</a></blockquote>",
        ["At last", "Ann (@ann)"],
    ),
    "captioned picture": (
        "<div class=wp-caption><img src=/quay.jpg><p class=wp-caption-text>Quay</div>",
        ["/quay.jpg"],
    ),
}
SMALL_PARTS = PARTS | {
    "aside": ("<aside class='note'><p>Bring boots.</p></aside>", ["Bring boots."]),
    "links": ("<ul><li><a href='/a'>Maps</a></li><li><a href='/b'>Charts</a></li></ul>", ["Maps", "Charts"]),
    "attribution": ("<blockquote><p>Build it.</p><footer>The mayor</footer></blockquote>", ["The mayor"]),
}


def numbers_in(markdown):
    return [int(number) for number in re.findall(r"\((\d+)\\?\)", markdown)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_keeps_the_article_and_nothing_else(code):
    language = LANGUAGES[code]
    markdown = markdown_of(site_page(paragraphs(20, language), language))
    heading, *rest = markdown.split("\n\n")
    assert heading == f"# {language.headline}"
    assert [numbers_in(paragraph) for paragraph in rest] == [[number] for number in range(20)]


@pytest.mark.parametrize("part", PARTS)
def test_parts_of_an_article_survive(part):
    html, wanted = PARTS[part]
    markdown = markdown_of(site_page(paragraphs(7) + html + paragraphs(7, first=7)))
    assert [text for text in wanted if text not in markdown] == []
    assert ENGLISH.teaser not in markdown


@pytest.mark.parametrize(
    "part", ["code", "table", "nested list", "quotation", "steps", "terms", "details", "accordion", "typeset formula"]
)
def test_an_article_may_open_or_end_with_something_other_than_prose(part):
    html, wanted = PARTS[part]
    for content in (html + paragraphs(14), paragraphs(14) + html):
        markdown = markdown_of(site_page(content))
        assert [text for text in wanted if text not in markdown] == []


def test_a_page_without_a_headline_keeps_its_first_paragraph():
    assert numbers_in(markdown_of(in_template(f"<article>{paragraphs(30)}</article>"))) == list(range(30))


@pytest.mark.parametrize("wrapper", ["<main><article>{}</article></main>", "<div>{}</div>", "{}"])
@pytest.mark.parametrize("part", SMALL_PARTS)
def test_a_small_page_loses_only_its_boilerplate(part, wrapper):
    html, wanted = SMALL_PARTS[part]
    markdown = markdown_of(CHROME.format(wrapper.format(f"<h1>Wall</h1>{paragraphs(2)}{html}")))
    assert [text for text in wanted if text not in markdown] == []
    assert numbers_in(markdown) == [0, 1]
    assert not re.search("Shop|cookies|Accept|Quay Press", markdown)


def test_a_tiny_page_comes_back_whole():
    markdown = markdown_of('<div><h1>Moved</h1><p>The office has moved.</p><p><a href="/map">See more</a></p></div>')
    assert markdown == "# Moved\n\nThe office has moved.\n\n[See more](https://example.com/map)"


def test_a_cookie_notice_longer_than_the_page_still_goes():
    notice = f'<div class="cookie-banner"><p>{ENGLISH.consent * 3}</p></div>'
    assert markdown_of(f"<h1>Closed</h1><p>We open again in May.</p>{notice}") == "# Closed\n\nWe open again in May."


def test_a_page_that_is_only_a_menu_keeps_it():
    assert "[Charts](https://example.com/b)" in markdown_of('<nav><a href="/a">Maps</a> <a href="/b">Charts</a></nav>')


@pytest.mark.parametrize(
    ("html", "is_kept"),
    [
        ("<header><p>Free parking</p><nav><a href=/>Home</a></nav></header><h1>Wall</h1>", False),
        ("<header><h1>Wall</h1><p>Free parking</p><nav><a href=/>Home</a></nav></header>", True),
        ("<h1>Wall</h1><section><header><h2>Free parking</h2><nav><a href=#a>Map</a></nav></header>", True),
    ],
)
def test_only_the_sites_own_header_goes_unread(html, is_kept):
    document = turbohtml.parse(html + paragraphs(3))
    make_visible(document, keep_boilerplate=False)
    assert ("Free parking" in document.text) == is_kept


def test_an_unclosed_menu_does_not_take_the_article_with_it():
    markdown = markdown_of(f'<p>Skip</p><nav><a href="/">Home</a><main><h1>Wall</h1>{paragraphs(12)}</main>')
    assert numbers_in(markdown) == list(range(12))


def test_a_long_article_keeps_its_end():
    assert numbers_in(markdown_of(site_page(paragraphs(2000)))) == list(range(2000))


def test_a_break_alone_in_a_span_survives():
    markdown = markdown_of(site_page(paragraphs(9) + "<p><span>Bench</span><span><br></span><span>Brand</span></p>"))
    assert re.search(r"Bench\W+Brand", markdown)


def test_pictures_of_the_boilerplate_go():
    assert not re.search("logo|thumb", markdown_of(site_page(paragraphs(8))))


def test_each_post_of_a_thread_keeps_its_author():
    posts = "".join(
        f'<div class="message js-user"><div class="cell"><h4><a href="/members/{number}/">sailor{number}x</a></h4>'
        f"<dl><dt>Joined</dt><dd>2019</dd><dt>Posts</dt><dd>40</dd></dl></div>"
        f'<div class="message-body">{paragraphs(2, first=2 * number)}</div>'
        '<div class="actions"><button>Quote</button></div></div>'
        for number in range(8)
    )
    page = CHROME.format(f'<h1>Is the wall high enough?</h1><div class="thread">{posts}</div>')
    markdown = fetchwell.extract(page, url="https://example.com/forum/threads/wall.12/").markdown
    order = [name or int(number) for name, number in re.findall(r"(sailor\d)x|\((\d+)\\?\)", markdown)]
    assert order == [each for number in range(8) for each in (f"sailor{number}", 2 * number, 2 * number + 1)]
