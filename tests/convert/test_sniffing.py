import pytest

from fetchwell.convert.sniffing import sniff


@pytest.mark.parametrize(
    ("data", "content_type", "name", "kind"),
    [
        (b"<!DOCTYPE html><p>Sign in", "application/pdf", "a.pdf", "html"),
        (b"<!-- x --><html>", "text/plain", "", "html"),
        (b'<?xml version="1.0"?><html xmlns="x">', "application/xml", "", "html"),
        (b"<p>Hello", None, "", "html"),
        (b"Hello <b>there</b>", None, "", "html"),
        (b"Hello", "text/html", "a.csv", "html"),
        ("<html><p>Hello".encode("utf-16"), None, "", "html"),
        (b"<p>\0\0\0\0\0\0</p>", "text/html", "", "html"),
        (b"<b>Hello</b>", "text/plain", "", "text"),
        (b"A file starts with %PDF-1.4\nand goes on.", "text/plain", "", "text"),
        (b"BMW and MZ make vehicles.", None, "", "text"),
        (b"[section]\nkey = 1", None, "", "text"),
        (b"[1] A citation", "text/plain", "", "text"),
        (b"<html>\n\n# Title", "text/markdown", "", "markdown"),
        (b"Hello", "text/plain", "README.MD", "markdown"),
        (b"a,b", "application/vnd.ms-excel", "a.csv?x=1", "csv"),
        (b'\xef\xbb\xbf {"a": "<p>"}', "text/html", "", "json"),
        (b"[1, 2]", None, "", "json"),
        (b"7", "application/problem+json", "", "json"),
        (b'<?xml version="1.0"?><rss>', "text/html", "", "xml"),
        (b"<urlset><url/></urlset>", None, "", "xml"),
        (b"<svg/>", "image/svg+xml", "", "xml"),
    ],
)
def test_kinds_of_text(data, content_type, name, kind):
    assert sniff(data, content_type, f"https://example.com/{name}").name == kind
