import pytest

from tests.convert.html.pages import inside_article, inside_sentence, markdown


@pytest.mark.parametrize("style", ["white-space:pre-wrap", "WHITE-SPACE : pre-line", "white-space:break-spaces"])
def test_prose_that_keeps_its_line_feeds_is_not_code(style):
    lines = "<span>The tide was <b>late</b>.\n</span>So were we.\n\nIt rained."
    html = f'<h2 style="{style}">May</h2><div style="{style}">{lines}</div>'
    assert inside_article(html) == "## May\n\nThe tide was **late**.  \nSo were we.\n\nIt rained."


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("10<span class=superscript>4</span> CO<span class=sub>2</span>", "10<sup>4</sup> CO<sub>2</sub>"),
        ("six<label class=margin-toggle></label><span class=sidenote>Or so.</span>", "six (Or so.)"),
        ("<del>£30</del><ins>£24</ins>", "~~£30~~ £24"),
        ("<style>.c3{vertical-align:super}</style><span>10</span><span class=c3>4</span>", "10<sup>4</sup>"),
        ("<style>.a, .c3 { vertical-align: sub }</style>CO<span class=c3>2</span>", "CO<sub>2</sub>"),
        ("<style>.c4{text-decoration:line-through}</style><span class=c4>18</span>", "~~18~~"),
        ("<style>.done .c4,.c4:hover{text-decoration:line-through}</style><span class=c4>18</span>", "18"),
        ("<a><span class=a>ti</span><span class=a style=text-decoration:underline>des</span></a>", "tides"),
        ("$8 <span class=compare-at-price>$10</span>", "$8 ~~$10~~"),
        ("<span class=a-price data-a-strike=true>$10</span>", "~~$10~~"),
    ],
)
def test_inline_marks_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<blockquote><cite>Ann wrote:</cite>It hums.</blockquote>", "> Ann wrote:\n>\n> It hums."),
        ('<p><span style="display: block">12 Quay St</span>leith</p>', "12 Quay St leith"),
        ('<p><span style="display:inline-block">Qu</span>ay</p>', "Quay"),
        ("<div class=flex><span>12</span><span>34</span></div>", "12 34"),
        ("<div class=flex><span>$</span><span>12</span><span>.99</span></div>", "$12.99"),
        ("<figure><figcaption>The quay<span class=credit>Ann Lee</span></figcaption></figure>", "The quay Ann Lee"),
    ],
)
def test_inline_marks_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "H<sub>2</sub>O, 10<sup>-4</sup>, 1<sup>st</sup>, x<sup>n</sup>",
            "H<sub>2</sub>O, 10<sup>-4</sup>, 1st, x<sup>n</sup>",
        ),
        ('<div><span class="y">2026</span><span class="t">1h</span></div>', "2026 1h"),
        ("<code>2<sup>31</sup></code>", "`2^(31)`"),
        ('<strike>a</strike> <span style="text-decoration: line-through">b</span> c', "~~a~~ ~~b~~ c"),
        ("<ruby>潮<rp>(</rp><rt>しお</rt><rp>)</rp></ruby>", "潮(しお)"),
        ("<p><br>a<br>b<br> <br>c<br><br><br>d</p><p>&nbsp;</p>", "a  \nb\n\nc\n\nd"),
        ('<span>Price</span><span class="v">$5</span><button>Buy</button>', "Price $5 Buy"),
    ],
)
def test_inline_marks_on_its_own(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<style>.r{display:inline-flex}</style><p class=r><span>12</span><span>40</span>", "12 40"),
        ("<p style=display:grid><span>12</span><data>40</data>", "12 40"),
        ("<p class='flex gap-2'>12<b>40</b>", "12 **40**"),
        ("<p style=display:flex;gap:1em><span>3</span><span>4</span>", "3 4"),
        ("<p style=display:flex><span>水位</span><span>正常</span>", "水位 正常"),
        ("<p><span class=mr-2>12</span><span>40</span>", "12 40"),
        ("<p><span>12</span><span style='margin-left:1em'>40</span>", "12 40"),
        ("<style>.s span{display:block}</style><p class=s><span>12</span><span>40</span>", "12 40"),
        ("<style>.s span{display:inline-block}</style><p class=s><span>12</span><span>40</span>", "12 40"),
        ("<style>.s span{float:left}</style><p class=s><span>12</span><span>40</span>", "12 40"),
        ("<p><span style='float: left'>3</span><span style='float: left'>40</span>", "3 40"),
        ("<p>Berth 12<span class=pull-right>40</span>", "Berth 12 40"),
        ("<p><b class=fl>Depth</b>nine", "**Depth** nine"),
        ("<p><span style=float:left>1</span>990 was wet", "1990 was wet"),
        ("<p><span class=float-left>T</span>ides", "Tides"),
        ("<p><span>20</span><span>19</span>", "2019"),
        ("<p class=flex><span>L</span><span>o</span><span>g</span>", "Log"),
        ("<p class=flex><span>$</span><span>12</span>", "$12"),
    ],
)
def test_items_that_a_style_sets_apart_stay_apart(html, expected):
    assert markdown(html) == expected
