import pytest

from fetchwell import extract
from fetchwell.core.errors import MetaRefresh, NoContent
from tests.convert.html.pages import (
    URL,
    convert,
    markdown,
)


def test_a_frameset_names_its_frames():
    with pytest.raises(NoContent, match=r"frames.*example\.com/guide/menu.*example\.com/text"):
        extract("<html><frameset><frame src=menu><frame src=/text></frameset>", URL)


def test_only_an_immediate_refresh_to_another_page_is_followed():
    with pytest.raises(MetaRefresh) as caught:
        convert('<meta http-equiv="refresh" content="0;url=next">')
    assert caught.value.target == "https://example.com/guide/next"
    for content in ("300", "0", "30;url=next", f"0;url={URL}#a", "0;url=javascript:go()"):
        assert markdown(f'<meta http-equiv="refresh" content="{content}"><p>a') == "a"
