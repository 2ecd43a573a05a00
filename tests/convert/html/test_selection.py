import pytest

from fetchwell.core.errors import NoContent, ScriptShell
from tests.convert.html.pages import PROSE, convert, markdown
from tests.support import fails


def test_menus_are_read_when_they_are_asked_for_or_are_all_there_is():
    menu = "<nav>Tides<p hidden>unseen</p></nav>"
    assert markdown(menu + PROSE, full_page=False, selector="nav") == markdown(menu, full_page=False) == "Tides"


def test_selector():
    html = "<div><div>a</div></div><p>b</p><table><tr><th>c<th>d<tr><td>1<td>2</table><pre><code>e\n f</code></pre>"
    assert markdown(html, selector="div,p") == "a\n\nb"
    assert markdown(html, selector="tr") == "| c | d |\n| --- | --- |\n| 1 | 2 |"
    assert markdown(html, selector="td") == "1\n\n2"
    assert markdown(html, selector="code") == "```\ne\n f\n```"
    assert markdown(html, selector="html") == markdown(html)
    with fails("no_content", "matches nothing"):
        markdown(html, selector="h1")
    with fails("invalid_request", "not valid CSS"):
        markdown(html, selector="p[")
    with fails("invalid_request", "numbered, alt, text or none"):
        markdown(html, images="all")


@pytest.mark.parametrize(
    "html", ["<title>a</title>", "<p>\u200b&nbsp;</p><hr>", "<p hidden>a</p>", "<frameset></frameset>"]
)
def test_a_blank_page_is_no_success(html):
    with pytest.raises(NoContent, match="blank") as caught:
        convert(html, full_page=False)
    assert not isinstance(caught.value, ScriptShell)
