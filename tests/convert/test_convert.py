import bz2
import random

import pytest

from fetchwell import extract
from fetchwell.convert import convert, download_cap
from fetchwell.core.errors import Picture
from fetchwell.core.limits import MB
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from tests.convert.builders import docx, paragraph, pdf, run, text
from tests.support import fails

PDF, DOCX = pdf(text(72, 200, "High water")), docx(paragraph(run("High water")))
PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)


@pytest.mark.parametrize("content_type", [None, "text/html", "application/octet-stream", "image/png", "text/csv"])
@pytest.mark.parametrize("data", [PDF, b"\r\n" + PDF, b"<b>Warning</b>: no such key\n" + PDF, DOCX], ids=range(4))
def test_documents_are_known_by_their_bytes(data, content_type):
    assert extract(data, "https://example.com/file.txt", content_type).markdown == "High water"


def test_a_picture_is_passed_on_with_its_real_type():
    with pytest.raises(Picture) as caught:
        extract(PNG, content_type="text/html")
    assert (caught.value.media_type, caught.value.data) == ("image/png", PNG)


@pytest.mark.parametrize(
    ("data", "content_type", "cause"),
    [
        (b"", None, "empty"),
        (b" \r\n\xe2\x80\x8b", "text/plain", "blank"),
        (b",,\n,,\n", "text/csv", "blank"),
        (b"\n", "application/json", "blank"),
        (bz2.compress(b"x"), None, "compressed archive"),
        (b"\0\0\0\x18ftypmp42" + bytes(20), "video/mp4", "audio or video"),
        (b"<" + random.Random(1).randbytes(2000), "application/octet-stream", "binary data"),
        (random.Random(1).randbytes(2000), "text/html", "binary data"),
    ],
    ids=range(8),
)
def test_content_without_text_names_the_cause(data, content_type, cause):
    with fails("no_content", cause):
        extract(data, content_type=content_type)


@pytest.mark.parametrize("data", [PDF, DOCX, PNG], ids=range(3))
def test_part_of_a_document_is_refused(data):
    assert download_cap(data[:64], "text/plain") == 50 * MB
    with fails("too_large", "50 MB"):
        convert(Source(data=data, truncated=True), Style())
    with fails("too_large", "50 MB"):
        extract(data + bytes(50 * MB))


def test_text_is_cut_and_marked_even_inside_a_character():
    assert download_cap(b"<html>", "application/pdf") == 10 * MB
    page = extract("潮".encode() * 4 * MB, content_type="text/plain")
    assert page.truncated
    assert (set(page.markdown), len(page.markdown)) == ({"潮"}, 10 * MB // 3)


def test_a_cut_download_is_marked():
    assert convert(Source(data=b"<p>High water", truncated=True), Style()).truncated
    assert not convert(Source(data=b"<p>High water"), Style()).truncated


@pytest.mark.parametrize(
    ("data", "content_type"),
    [("# A", "text/markdown"), ("{}", None), ("a,b", "text/csv"), ("<rss/>", None), ("a", None), (DOCX, None)],
    ids=range(6),
)
def test_a_selector_is_refused_on_anything_but_html(data, content_type):
    with fails("invalid_request", "not HTML.*Leave out selector") as caught:
        extract(data, content_type=content_type, selector="p")
    assert caught.value.cause == "not_html"
