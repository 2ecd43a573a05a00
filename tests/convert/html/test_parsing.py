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


def test_a_page_that_an_xml_writer_saved_is_not_swallowed_by_an_empty_frame():
    saved = '<html><body><iframe src="ad.html"/><h1>Log</h1><p>High water.</p></body></html>\n'
    assert extract(saved, URL).markdown == "# Log\n\nHigh water."


def test_what_an_empty_frame_swallows_at_the_end_of_a_page_stays_unseen():
    page = f"<html><body><p>{'High water. ' * 60}</p><iframe/><p>Unseen</p></body></html>"
    assert "Unseen" not in extract(page, URL).markdown
