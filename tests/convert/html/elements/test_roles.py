import pytest

from tests.convert.html.pages import HEAD, inside_article, inside_sentence


def aria_row(role, *cells):
    return "<div role=row>" + "".join(f"<span role={role}>{cell}</span>" for cell in cells) + "</div>"


def test_roles_make_tables_and_headings():
    grid = f"<div role=grid>{aria_row('columnheader', 'A', 'B')}{aria_row('gridcell', '1', '2')}</div>"
    assert inside_article(f"<div role=heading aria-level=3>Depths</div>{grid}") == f"### Depths\n\n{HEAD}| 1 | 2 |"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<button>high water</button>", "high water"),
    ],
)
def test_roles_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected
