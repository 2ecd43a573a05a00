import pytest

from tests.convert.html.pages import inside_article, markdown


def test_a_rule_that_parts_nothing_goes():
    assert markdown("<p>a<hr><hr><hr><p>b<pre>\n\n---\n\n---</pre><hr><hr>").split("\n\n")[:3] == ["a", "---", "b"]
    assert markdown("<pre>a\n\n---\n\n---</pre><hr><hr>") == "```\na\n\n---\n\n---\n```"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<blockquote><div></div></blockquote>", ""),
    ],
)
def test_the_writer_in_an_article(html, expected):
    assert inside_article(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a<br>| - |<br>:-:", "a  \n\\| - |  \n\\:-:"),
        ("<p>a<p>3.5 m<p>-4 m<p>3. b<pre>3\\.5</pre>", "a\n\n3.5 m\n\n-4 m\n\n3\\. b\n\n```\n3\\.5\n```"),
        ("<ol><li><span><div></div><div>a</div><div>b</div></span></ol>", "1. a\n\n   b"),
        ("<p>max_height, _a_ and a&nbsp;b</p>", r"max_height, \_a\_ and a b"),
    ],
)
def test_the_writer_on_its_own(html, expected):
    assert markdown(html) == expected
