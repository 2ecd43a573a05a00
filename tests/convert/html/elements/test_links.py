import pytest

from tests.convert.html.pages import SITE, inside_article, inside_sentence, markdown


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


def test_a_heading_does_not_link_to_its_own_page():
    assert (
        markdown('<h1><a href="page">Tides</a></h1><h2><a href="b">B</a></h2>') == f"# Tides\n\n## [B]({SITE}/guide/b)"
    )


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<a href=/a>ti</a><a href=/a>des</a>", "[tides](https://example.com/a)"),
    ],
)
def test_links_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<div><a href=/a class=inset-0></a><h3>Rod</h3><p>Long.</div>", "### [Rod](https://example.com/a)\n\nLong."),
    ],
)
def test_links_in_an_article(html, expected):
    assert inside_article(html) == expected
