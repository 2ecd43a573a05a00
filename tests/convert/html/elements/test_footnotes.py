import pytest

from tests.convert.html.pages import PROSE, inside_article, markdown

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
    ("html", "expected"),
    [
        (
            "<p>Tides<a href=#_edn3 name=_ednref3>[iii]</a> rise.<p><a href=#_ednref3 name=_edn3>[iii]</a> Twice.</p>",
            "Tides[^iii] rise.\n\n[^iii]: Twice.",
        ),
    ],
)
def test_footnotes_in_an_article(html, expected):
    assert inside_article(html) == expected
