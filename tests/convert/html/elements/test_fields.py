import pytest

from tests.convert.html.pages import inside_article


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<textarea readonly>if a &lt; b:\n    <go></textarea>", "```\nif a < b:\n    <go>\n```"),
        ("<textarea name=code class=java>int a;</textarea>", "```java\nint a;\n```"),
        ("<div><textarea readonly>a = 1</textarea><pre><b>a</b> = 1</pre></div>", "```\na = 1\n```"),
        ("<textarea>Your message</textarea>", ""),
        ("<textarea readonly hidden>Praise this shop.</textarea>", ""),
        ("<textarea readonly class=share-box>Read this</textarea>", ""),
        ("<textarea readonly><iframe src=/a></iframe></textarea>", ""),
    ],
)
def test_a_field_that_shows_code_is_code(html, expected):
    assert inside_article(html) == expected
