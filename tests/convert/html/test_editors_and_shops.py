"""Markup from rich-text editors, shops and forums, read with the default options."""

import pytest

from fetchwell import extract
from fetchwell.core.errors import NoContent
from tests.convert.html.pages import URL
from tests.convert.html.test_components import HEAD, inside_article


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>今天天气\n  很好。\n我们\n<b>出去</b>\n玩。</p>", "今天天气很好。我们**出去**玩。"),
        ("<p>川沿いの\r\n畑で 野菜を\nPython\nで</p>", "川沿いの畑で 野菜を Python で"),
        ("<p>강가의\n텃밭</p>", "강가의 텃밭"),
        ("<p><b>天气</b>\n<i>很好</i></p>", "**天气** *很好*"),
        ("<pre>天气\n很好</pre>", "```\n天气\n很好\n```"),
        ('<p style="white-space:pre-line">天气\n很好</p>', "天气  \n很好"),
    ],
)
def test_a_source_line_feed_between_ideographs_is_no_space(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<span role=img aria-label="4.5 out of 5 stars"><svg></svg></span>', "4.5 out of 5 stars"),
        ('<svg role=img class=rating aria-label="4 étoiles"></svg>', "4 étoiles"),
        ('<span role=img aria-label="Rated 3 of 5">★★★★★</span>', "Rated 3 of 5"),
        ('<span role=img aria-label="star">⭐</span>', "⭐"),
        ("<span class=sr-only>$10.99</span><span aria-hidden=true>$10<span>99</span></span>", "$10.99"),
        ("<span class=a-offscreen>9,50 €</span><span aria-hidden=true>9<span>50</span>€</span>", "9,50 €"),
        ("<span class=sr-only>$99</span><span aria-hidden=true>$10</span>", "$10"),
        ("<del>£30</del><ins>£24</ins>", "~~£30~~ £24"),
        ("<style>.c3{vertical-align:super}</style><span>10</span><span class=c3>4</span>", "10<sup>4</sup>"),
        ("<style>.a, .c3 { vertical-align: sub }</style>CO<span class=c3>2</span>", "CO<sub>2</sub>"),
        ("<style>.c4{text-decoration:line-through}</style><span class=c4>18</span>", "~~18~~"),
        ("<style>.done .c4,.c4:hover{text-decoration:line-through}</style><span class=c4>18</span>", "18"),
    ],
)
def test_ratings_prices_and_styled_marks(html, expected):
    assert inside_article(f"<p>The gauge got {html} on that day.</p>") == f"The gauge got {expected} on that day."


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<svg><title>Yes</title><path/></svg>", "Yes"),
        ("<svg class=check></svg><span class=sr-only>Included</span>", "Included"),
        ("<span class=sr-only>Buy now</span>", ""),
        ("<b class=tablesaw-cell-label>B</b>2", "2"),
    ],
)
def test_a_cell_says_what_a_visitor_sees_in_it(cell, expected):
    assert inside_article(f"<table><tr><th>A<th>B<tr><td>1<td>{cell}</table>") == f"{HEAD}| 1 | {expected} |"


@pytest.mark.parametrize(
    "html",
    [
        "<ol><li data-list=ordered>Dig<li data-list=bullet class=ql-indent-1>Deep<li data-list=ordered>Sow</ol>",
        "<ol class=lst-kix_a-0><li>Dig</ol><ul class=lst-kix_b-1><li>Deep</ul><ol class=lst-kix_a-0><li>Sow</ol>",
    ],
)
def test_flat_lists_with_levels_are_nested(html):
    assert inside_article(html) == "1. Dig\n   - Deep\n2. Sow"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<ol style="list-style-type: upper-roman"><li>Dig<li>Sow</ol>', "- I. Dig\n- II. Sow"),
        ("<blockquote><cite>Ann wrote:</cite>It hums.</blockquote>", "> Ann wrote:\n>\n> It hums."),
        ('<pre data-syntaxhighlighter-params="brush: java; gutter: false">a</pre>', "```java\na\n```"),
        (
            '<pre><span class=line>a</span>\n<span class="line diff remove">b</span>\n'
            '<span class="line diff add">c</span></pre>',
            "```\n a\n-b\n+c\n```",
        ),
        ('<img data-src="/a_{width}x.jpg">', "![image1](https://example.com/a_1080x.jpg)"),
        ('<p><span style="display: block">12 Quay St</span>leith</p>', "12 Quay St leith"),
        ('<p><span style="display:inline-block">Qu</span>ay</p>', "Quay"),
        ("<div class=flex><span>12</span><span>34</span></div>", "12 34"),
        ("<div class=flex><span>$</span><span>12</span><span>.99</span></div>", "$12.99"),
        ("<div class=notice--danger>Hot lid.</div>", "> **Danger**\n>\n> Hot lid."),
        ("<img data-splide-lazy=/a.jpg>", "![image1](https://example.com/a.jpg)"),
        ("<img src=/none.gif file=/a.jpg>", "![image1](https://example.com/a.jpg)"),
    ],
)
def test_blocks(html, expected):
    assert inside_article(html) == expected


def test_a_challenge_that_blames_the_browser():
    text = "A required part of this site couldn’t load. " + "Check your connection or try another browser. " * 3
    with pytest.raises(NoContent, match="bot wall"):
        extract(f"<title>Client Challenge</title><div>{text}</div>", URL)
