import pytest

from fetchwell import extract
from tests.sites.pages import ASKED, codes, read_with

EDITOR = f"<title>Tides - Google Sheets</title><p>{ASKED}"
TABLE = (b"port,height\nHull,7.5\n", "text/csv")


@pytest.mark.parametrize(
    ("path", "export"),
    [
        ("document/d/a1b2c3d4/edit?usp=sharing", "document/d/a1b2c3d4/export?format=docx"),
        (
            "presentation/u/0/d/a1b2c3d4/view?resourcekey=0-k",
            "presentation/d/a1b2c3d4/export?format=pptx&resourcekey=0-k",
        ),
        ("spreadsheets/d/a1b2c3d4/edit#gid=0", "spreadsheets/d/a1b2c3d4/export?format=xlsx"),
        ("spreadsheets/d/a1b2c3d4/edit#gid=42", "spreadsheets/d/a1b2c3d4/export?format=csv&gid=42"),
    ],
)
def test_a_public_file_is_read_through_its_export(path, export):
    url = f"https://docs.google.com/{path}"
    page = read_with(EDITOR, url, {f"https://docs.google.com/{export}": TABLE})
    assert (page.url, page.title) == (url, "Tides")
    assert "| Hull | 7.5 |" in page.markdown


def test_a_sign_in_page_is_not_the_file():
    url = "https://docs.google.com/document/d/a1b2c3d4/"
    page = read_with(EDITOR, url, {f"{url}export?format=docx": (b"<h1>Sign in</h1>", "text/html")})
    assert (page.markdown, codes(page)) == (ASKED, ["content_missing"])


def test_a_published_file_is_an_ordinary_page():
    assert extract(EDITOR, "https://docs.google.com/document/d/e/a1b2c3d4/pub").notices == ()
