import pytest

from tests.convert.html.pages import inside_article, markdown


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<div class=notice--danger>Hot lid.</div>", "> **Danger**\n>\n> Hot lid."),
        (
            "<div class=kg-callout-card><div class=kg-callout-emoji>💡</div>"
            "<div class=kg-callout-text>Hot lid.</div></div>",
            "> 💡 Hot lid.",
        ),
        ("<div class=WARNING><p>Hot lid.</div>", "> **Warning**\n>\n> Hot lid."),
    ],
)
def test_callouts_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<div class="admonition note"><p class="admonition-title">Mind</p><p>a</p></div>', "> **Mind**\n>\n> a"),
        ('<div class="alert alert-danger">Hot</div>', "> **Danger**\n>\n> Hot"),
    ],
)
def test_callouts_on_its_own(html, expected):
    assert markdown(html) == expected
