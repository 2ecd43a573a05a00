import pytest

from tests.convert.html.pages import inside_sentence, markdown


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<b style="font-weight:normal">plain</b>', "plain"),
    ],
)
def test_emphasis_in_a_sentence(html, expected):
    assert inside_sentence(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<b>“a”</b> <i>b </i><b><b>1.</b> c</b><b>d</b> <b><i>e</i></b>", "**“a”** *b* **1. cd** ***e***"),
        ("<b>a:</b>b <b>c<br></b>d <del><p>e</p></del>", "<strong>a:</strong>b **c**  \nd\n\n~~e~~"),
    ],
)
def test_emphasis_on_its_own(html, expected):
    assert markdown(html) == expected
