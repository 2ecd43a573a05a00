import pytest

from tests.convert.html.pages import PROSE, markdown

SITE = "https://example.com"


def table(*rows):
    return "\n".join(
        (f"| {rows[0]} |", "|" + " --- |" * (rows[0].count(" | ") + 1), *(f"| {row} |" for row in rows[1:]))
    )


TABLES = [
    ("<tr><th>a<th>b<th>c<tr><td rowspan=2 colspan=2>x<td>1<tr><td>2", table("a | b | c", "x | x | 1", "x | x | 2")),
    ("<tr><th>a<th>b<tr><td>1<td rowspan=0>x<tr><td>2<tbody><tr><td>3<td>y", table("a | b", "1 | x", "2 | x", "3 | y")),
    ("<tr><th>a<th>b<tr><td colspan=99999>all<tr><td>1", table("a | b", "all | ", "1 | ")),
    ("<tfoot><tr><td>sum<td>3<thead><tr><th>a<th>b<tbody><tr><td>x<td>3", table("a | b", "x | 3", "sum | 3")),
    ("<caption>Tides</caption><tr><td>a<td>b<tr><td>1<td>2", "Tides\n\n" + table("a | b", "1 | 2")),
    ("<tr><th>Depth<td>4 m<tr><th>Width<td>9 m", table(" | ", "Depth | 4 m", "Width | 9 m")),
    (
        "<tr><th>a<th>b<tr><td><p>x</p>\n<p>y</p><td><ol start=3><li><p>p</p><li>q</ol>",
        table("a | b", "x<br>y | 3. p<br>4. q"),
    ),
    ("<tr><th>a<th>b<tr><td>x<td><pre>if a|b:\n  c</pre>", table("a | b", "x | `if a\\|b:`<br>`  c`")),
    ("<tr><th>a<th>b<tr><td>x<td><table><tr><td>1<td>2<tr><td>3<td>4</table>", table("a | b", "x | 1 2<br>3 4")),
    (
        "<tr><th>a<th>b<tr><td><math alttext='|x|'></math><td><svg aria-label=Yes></svg>",
        table("a | b", "$\\|x\\|$ | Yes"),
    ),
    ("<tr><td><h2>Title</h2><p>Text</p><td>Side", "## Title\n\nText\n\nSide"),
    ("<tr><td>Top<tr><td><table><tr><th>a<th>b<tr><td>1<td>2</table>", "Top\n\n" + table("a | b", "1 | 2")),
]


@pytest.mark.parametrize(("rows", "expected"), TABLES)
def test_tables(rows, expected):
    assert markdown(f"<table>{rows}</table>") == expected


@pytest.mark.parametrize(
    "html",
    [
        '<img src="/blank.gif" data-original="/a.jpg" width="1" height="1">',
        '<img src="data:image/gif;base64,R0lG" data-lazy-src="/a.jpg"><noscript><img src="/a-small.jpg"></noscript>',
        '<img class="lazy" style="display:none"><noscript><img src="/a.jpg"></noscript>',
        '<span><img src="data:,"></span><noscript><img src="/a.jpg"></noscript>',
        '<noscript><img src="/a.jpg"></noscript>',
        '<img src="/a.jpg"><noscript><img src="/a.jpg"></noscript>',
        '<img src="/tiny.jpg" data-srcset="/b.jpg 1x,/a.jpg 2x">',
        '<picture><source srcset="/a.jpg 900w, /b.jpg 90w"><img alt="x"></picture>',
        '<a href="/big.jpg"><img src="/a.jpg" title="t" style="opacity:0"></a>',
        '<amp-img src="/a.jpg"></amp-img>',
        '<img src="/t.gif" width="1" height="1"><img src="data:image/png;base64,iVBO"><img src="/a.jpg">',
    ],
)
def test_a_picture_gives_one_real_address(html):
    assert markdown(f"<p>See</p>{html}") == f"See\n\n![image1]({SITE}/a.jpg)"


def test_image_and_link_options():
    html = '<p><img src="/a.png" alt="A [b]"> <a href="x">c</a> <img src="/b.png"></p>'
    assert markdown(html) == f"![image1]({SITE}/a.png) [c]({SITE}/guide/x) ![image2]({SITE}/b.png)"
    assert markdown(html, images="alt", links=False) == f"![A \\[b\\]]({SITE}/a.png) c ![]({SITE}/b.png)"
    assert markdown(html, images="none") == f"[c]({SITE}/guide/x)"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<a href=" /a b(1).pdf" title="unseen">x</a>', f"[x]({SITE}/a%20b%281%29.pdf)"),
        ('<a href="jav&#9;aScript:go()">x</a> <a href="data:text/html,a">y</a> <a href="#">z</a>', "x y z"),
        ('<base href="javascript:/"><a href="/a">x</a>', f"[x]({SITE}/a)"),
        (
            '<a href="mailto:a@example.com">x</a><a href="//b.example/">y</a>',
            "[x](mailto:a@example.com) [y](https://b.example/)",
        ),
        ('<h2><a href="#a">Title</a></h2><h2>B<a class="hash-link" href="#b">&#8203;</a></h2>', "## Title\n\n## B"),
        ('<h2><a class="anchor" href="#a">#</a>A <a class="permalink" href="#a">Permalink</a></h2>', "## A"),
        ('<a href="/a"><h3>Card</h3><p>Text</p></a>', f"### [Card]({SITE}/a)\n\nText"),
        ('<code><a href="/a">run</a></code>', f"[`run`]({SITE}/a)"),
    ],
)
def test_links(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ol><li>a<li value=5>b<li>c</ol>", "1. a\n\n5) b\n6) c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1) b"),
        ("<ol type=a start=2><li>x<li><p>y</ol>", "- b. x\n- c. y"),
        ("<ol type=I start=4><li>x</ol>", "- IV. x"),
        ("<ul><li>a</li><ul><li>b</ul><li></ul>", "- a\n  - b"),
        ("<ul><li><input type=checkbox checked> a</ul>", "- [x] a"),
        ("<dl><dt>a<dd>b</dl><details><summary>c</summary>d</details>", "**a**\n\nb\n\n**c**\n\nd"),
        ('<dl><dt class="sig">go(<em>a</em>, *b)<a class="headerlink" href="#go">¶</a><dd>c</dl>', "`go(a, *b)`\n\nc"),
        ('<div class="admonition note"><p class="admonition-title">Mind</p><p>a</p></div>', "> **Mind**\n>\n> a"),
        ('<div class="alert alert-danger">Hot</div>', "> **Danger**\n>\n> Hot"),
        (
            "H<sub>2</sub>O, 10<sup>-4</sup>, 1<sup>st</sup>, x<sup>n</sup>",
            "H<sub>2</sub>O, 10<sup>-4</sup>, 1st, x<sup>n</sup>",
        ),
        ("<b>“a”</b> <i>b </i><b><b>1.</b> c</b><b>d</b> <b><i>e</i></b>", "**“a”** *b* **1. cd** ***e***"),
        ("<b>a:</b>b <b>c<br></b>d <del><p>e</p></del>", "<strong>a:</strong>b **c**  \nd\n\n~~e~~"),
        ("a<br>| - |<br>:-:", "a  \n\\| - |  \n\\:-:"),
        ("<p>a<p>3.5 m<p>-4 m<p>3. b<pre>3\\.5</pre>", "a\n\n3.5 m\n\n-4 m\n\n3\\. b\n\n```\n3\\.5\n```"),
        ("<ol><li><span><div></div><div>a</div><div>b</div></span></ol>", "1. a\n\n   b"),
        ('<div><span class="y">2026</span><span class="t">1h</span></div>', "2026 1h"),
        ("<code>2<sup>31</sup></code>", "`2^(31)`"),
        ('<strike>a</strike> <span style="text-decoration: line-through">b</span> c', "~~a~~ ~~b~~ c"),
        ("<ruby>潮<rp>(</rp><rt>しお</rt><rp>)</rp></ruby>", "潮(しお)"),
        ("<p><br>a<br>b<br> <br>c<br><br><br>d</p><p>&nbsp;</p>", "a  \nb\n\nc\n\nd"),
        ("<p>max_height, _a_ and a&nbsp;b</p>", r"max_height, \_a\_ and a b"),
        ('<span>Price</span><span class="v">$5</span><button>Buy</button>', "Price $5 Buy"),
    ],
)
def test_meaning_is_kept(html, expected):
    assert markdown(html) == expected


FOOTNOTES = {
    "pandoc": (
        '<a href="#fn1" class="footnote-ref" id="r1" role="doc-noteref"><sup>1</sup></a>',
        '<section><ol><li id="fn1"><p>At noon.<a href="#r1" class="footnote-back">↩︎</a></p></li></ol></section>',
    ),
    "mediawiki": (
        '<sup id="r1" class="reference"><a href="#cite_note-1">[1]</a></sup>',
        '<ol><li id="cite_note-1"><span class="mw-cite-backlink"><a href="#r1">^</a></span> At noon.</li></ol>',
    ),
    "sphinx": (
        '<a class="footnote-reference" href="#f1" id="r1">[1]</a>',
        '<aside class="footnote" id="f1"><span class="label">[<a href="#r1">1</a>]</span><p>At noon.</p></aside>',
    ),
    "word": ('<a href="#_ftn1" name="r1">[1]</a>', '<p><a href="#r1" name="_ftn1">[1]</a> At noon.</p>'),
}


@pytest.mark.parametrize("name", FOOTNOTES)
def test_footnotes(name):
    mark, note = FOOTNOTES[name]
    assert markdown(f"<p>In 1998{mark}.</p>{note}") == "In 1998[^1].\n\n[^1]: At noon."


def test_a_footnote_outside_the_selection_is_brought_along():
    mark, note = FOOTNOTES["pandoc"]
    assert markdown(f"<main><p>a{mark}</p></main>{PROSE}{note}", selector="main") == "a[^1]\n\n[^1]: At noon."


@pytest.mark.parametrize(
    ("icon", "sign"),
    [
        ('<i class="fa-solid fa-check text-primary"></i>', "✓"),
        ('<svg class="lucide lucide-circle-check"><path d="M1 1"/></svg>', "✓"),
        ('<span class="bi bi-x-lg"></span>', "✗"),
        ('<svg data-icon="xmark"></svg>', "✗"),
        ('<i class="checkout-icon"></i>', ""),
    ],
)
def test_a_tick_or_a_cross_in_a_cell_is_kept(icon, sign):
    html = f"<table><tr><th>Plan<th>Backups<tr><td>Basic<td>{icon}<tr><td>Plus<td>daily</table>"
    assert markdown(html) == table("Plan | Backups", f"Basic | {sign}", "Plus | daily")


def test_a_rule_that_parts_nothing_goes():
    assert markdown("<p>a<hr><hr><hr><p>b<pre>\n\n---\n\n---</pre><hr><hr>").split("\n\n")[:3] == ["a", "---", "b"]
    assert markdown("<pre>a\n\n---\n\n---</pre><hr><hr>") == "```\na\n\n---\n\n---\n```"


def test_a_heading_does_not_link_to_its_own_page():
    assert (
        markdown('<h1><a href="page">Tides</a></h1><h2><a href="b">B</a></h2>') == f"# Tides\n\n## [B]({SITE}/guide/b)"
    )
