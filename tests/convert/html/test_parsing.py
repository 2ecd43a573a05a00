from fetchwell import extract
from fetchwell.convert.html import convert_html
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from tests.convert.html.pages import (
    URL,
)


def test_empty_elements_in_xhtml():
    xhtml = b'<html><head><title/><script src="a.js"/></head><body><h1>Log</h1><p>High water.</p></body></html>'
    assert extract(xhtml, URL, "application/xhtml+xml").markdown == "# Log\n\nHigh water."


def test_charsets_are_decided_as_in_a_browser():
    assert extract("<p>café".encode(), content_type="text/html; charset=nonsense").markdown == "café"
    assert extract("<p>café".encode("utf-16"), content_type="text/html; charset=latin1").markdown == "café"
    source = '<meta charset="gb2312"><p>喆'
    assert convert_html(Source(data=source.encode("gbk")), Style(keep_html=True)).html == source
