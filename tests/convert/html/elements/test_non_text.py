import pytest

from tests.convert.html.pages import HEAD, inside_article, inside_sentence, markdown, table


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


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<span role=img aria-label="4.5 out of 5 stars"><svg></svg></span>', "4.5 out of 5 stars"),
        ('<svg role=img class=rating aria-label="4 étoiles"></svg>', "4 étoiles"),
        ('<span role=img aria-label="Rated 3 of 5">★★★★★</span>', "Rated 3 of 5"),
        ('<span role=img aria-label="star">⭐</span>', "⭐"),
    ],
)
def test_icons_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<table><tr><th>A<th>B<tr><td>1<td><a href=/a title=PDF><i class=fa-file></i></a></table>",
            "| A | B |\n| --- | --- |\n| 1 | [PDF](https://example.com/a) |",
        ),
    ],
)
def test_icons_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ul><li><input type=checkbox checked> a</ul>", "- [x] a"),
    ],
)
def test_icons_on_its_own(html, expected):
    assert markdown(html) == expected
