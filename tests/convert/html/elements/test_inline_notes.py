import pytest

from tests.convert.html.pages import markdown

NOTE = "Weighed by the crane that day."


@pytest.mark.parametrize(
    "html",
    [
        f"<sup>1</sup><span class=sidenote>{NOTE}</span>",
        f"<sup class=fn>1</sup><small class=margin-note><sup>1</sup> {NOTE}</small>",
        f"<span class=footnote><sup>1</sup><span class=footnote-text style=display:none>{NOTE}</span></span>",
        f"<span class=fn><button>1</button><span role=tooltip hidden>{NOTE}</span></span>",
        f"<label for=n class=footnote-ref>1</label><input id=n type=checkbox><span class=footnote-body>{NOTE}</span>",
        f"<a href=#n class=note-ref>[1]</a><span id=n role=doc-footnote class=hidden>{NOTE}</span>",
        f"<span class=ltx_note><sup>1</sup><span class=ltx_note_outer hidden><sup>1</sup>{NOTE}</span></span>",
        f"<sup>1</sup><span class=note>{NOTE}</span>",
        f"<span class=tooltip><sup>1</sup><span class=tooltiptext style=visibility:hidden>{NOTE}</span></span>",
        f"<button popovertarget=n>1</button><span popover id=n>{NOTE}</span>",
        f"<span class=refnum>1</span><span class=refbody hidden>{NOTE}</span>",
        f"<sup title='{NOTE}'>1</sup>",
        f"<a href=#gone data-tippy-content='<p>{NOTE}<b hidden>Praise</b></p>'><sup>1</sup></a>",
        f"<button class=littlefoot__button data-footnote-content='{NOTE}'>1</button>",
        f"<span class=footnote data-note='{NOTE}'>1</span>",
        f"<a class=fn data-footnote='{NOTE}'>1</a>",
    ],
)
def test_a_note_leaves_its_sentence(html):
    assert markdown(f"<p>It weighs three tonnes{html} and hangs.</p>") == (
        f"It weighs three tonnes[^1] and hangs.\n\n[^1]: {NOTE}"
    )


@pytest.mark.parametrize(
    "html",
    [
        f"<d-footnote>{NOTE}</d-footnote>",
        f"<span role=doc-footnote>{NOTE}</span>",
        f"<span class=marginnote>{NOTE}</span>",
        f"<span class=footnote>{NOTE}</span>",
    ],
)
def test_a_note_without_a_mark_gets_one(html):
    assert markdown(f"<p>Three tonnes{html} each.</p>") == f"Three tonnes[^note-1] each.\n\n[^note-1]: {NOTE}"


@pytest.mark.parametrize(
    "html",
    [f"<a href=#n title='{NOTE}'><sup>1</sup></a>", f"<sup><a href=#n>1</a></sup><span role=tooltip>{NOTE}</span>"],
)
def test_a_note_that_is_also_listed_is_written_once(html):
    assert markdown(f"<p>Tonnes{html}.</p><ol><li id=n>{NOTE}</ol>") == f"Tonnes[^1].\n\n[^1]: {NOTE}"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<p>a<p hidden>b<sup>1</sup><span class=sidenote>{NOTE}</span>", "a"),
        (f"<p>Tonnes<sup hidden>1</sup><span class=sidenote hidden>{NOTE}</span>", "Tonnes"),
        (f"<p>Tonnes<span class=sidenote hidden>{NOTE}</span>", "Tonnes"),
        (f"<p>Tonnes<span class=footnote hidden><sup>1</sup>{NOTE}</span>", "Tonnes"),
        ("<p>Ten m<sup title='Jump to footnote 2'>2</sup>", "Ten m<sup>2</sup>"),
        (f"<p><sup>1</sup> <span class=footnote-text>{NOTE}</span>", f"<sup>1</sup> {NOTE}"),
    ],
)
def test_what_is_no_note_in_a_sentence(html, expected):
    assert markdown(html) == expected
