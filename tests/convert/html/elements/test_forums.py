import pytest

from tests.convert.html.pages import inside_article


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<div class=codebox><p>Code: <a href=#>Select all</a></p><pre><code>a</code></pre></div>", "```\na\n```"),
        ("<div class=codebox><p>Code: run.sh</p><pre>a</pre></div>", "Code: run.sh\n\n```\na\n```"),
        ("<div class=codeheader>Code <a>Select</a></div><code>a<br>b</code>", "```\na\nb\n```"),
        ("<div class=bbcode_quote>It hums.</div>It does not.", "> It hums.\n\nIt does not."),
        ("<div class=quotetitle>Ann wrote:</div><div class=quotecontent>It hums.</div>", "> Ann wrote:\n>\n> It hums."),
    ],
)
def test_posts_in_an_article(html, expected):
    assert inside_article(html) == expected
