import pytest

from fetchwell import extract
from fetchwell.core.errors import MetaRefresh, NoContent, ScriptShell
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


@pytest.mark.parametrize(
    "html",
    [
        "<script>location.href='next'</script>",
        '<script><!--\n// old\nwindow.top.location = "https:\\/\\/example.com\\/guide\\/next";\n//--></script>',
        "<script>var to = 'next'; document.location.assign(to);</script><a href=next>Click here</a>",
        "<script>window.location.replace(`next` + window.location.hash)</script>",
        "<p>页面正在跳转，请稍候</p><script>setTimeout(function () { location = 'next' }, 3000)</script>",
        "<script>function go(){self.location='next'}</script><body onload='go()'>Einen Augenblick",
        "<body onload=\"window.location='next'\">",
        "<script>window['location']['href'] = 'ne' + 'xt'</script>",
        "<script>location.href = window.location.origin + '/guide/next'</script>",
        "<script>location.href = `${location.origin}/guide/next`</script>",
        "<script>location.pathname = '/guide/next'</script>",
        "<script>window.open('next', '_self')</script>",
        "<script>$(function () { $(location).attr('href', 'next') })</script>",
        "<script>addEventListener('load', () => { location.replace('next') })</script>",
        "<script>setTimeout(\"location.href='next'\", 500)</script>",
        "<meta http-equiv=refresh content='5; url=next'><p>This page has moved. You will be redirected.</p>",
    ],
)
def test_a_stub_that_always_leaves_is_followed(html):
    with pytest.raises(MetaRefresh) as caught:
        convert(html)
    assert caught.value.target == "https://example.com/guide/next"


@pytest.mark.parametrize(
    "script",
    [
        "if (/Android/.test(navigator.userAgent)) location.href = '/m/'",
        "innerWidth < 600 && (location.href = '/m/')",
        "function leave() { location.href = 'next' }",
        "button.onclick = () => { location.href = 'next' }",
        "addEventListener('message', () => { location.href = 'next' })",
        "location.href = '/go?to=' + target",
        "var to = 'next'; to += id; location.href = to",
        "// location.href = 'next'",
        "location.href = 'javascript:go()'",
        "location.href = 'mailto:clerk@example.com'",
        "location.href = 'harbour://open'",
        "shop.location = 'next'",
        "window.open('next')",
        "var location = 'Harbour'",
        "setTimeout(() => { location.href = '/' }, 5000)",
    ],
)
def test_any_other_script_is_not(script):
    assert markdown(f"<p>High water is at six.</p><script>{script}</script>") == "High water is at six."


@pytest.mark.parametrize("target", ["mailto:clerk@example.com", "TEL:123", "harbour+app://open?id=1"])
def test_a_page_whose_refresh_opens_an_app_stays(target):
    assert markdown(f'<meta http-equiv=refresh content="0; url={target}"><p>Ask the clerk.</p>') == "Ask the clerk."


def test_a_stub_that_works_out_its_address_is_for_a_browser():
    with pytest.raises(ScriptShell):
        convert("<p>You are being redirected.</p><script>location.href = '/' + navigator.language</script>")
