"""Which content goes where."""

import pytest

from fetchwell import extract
from fetchwell.convert.html.content.model import shipped_model
from fetchwell.core.limits import MB
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import WARM_UP_PAGE, is_long, needs_worker
from fetchwell.net.body import Body


@pytest.mark.parametrize(
    ("start", "filler", "size", "content_type", "long"),
    [
        (b"<html>", b"<p>", MB, "text/html", False),
        (b"<html>", b"<p>", 2 * MB, "text/html", True),
        (b"<html><script>", b"a;", 3 * MB, "text/html", False),
        (b"<html><script>", b"a;", 5 * MB, "text/html", True),
        (b"", b"a,b\n", 2 * MB, "text/csv", True),
    ],
)
def test_which_pages_wait_for_the_heavy_workers(start, filler, size, content_type, long):
    body = Body((start + filler * size)[:size], spills=True)
    assert is_long(Source(data=body.head, content_type=content_type), body) is long


@pytest.mark.parametrize("start", [b"%PDF-1.7\n", b"PK\x03\x04", b"{\\rtf1", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"])
def test_a_document_needs_a_worker_whatever_its_label(start):
    assert needs_worker(Source(data=start, content_type="text/html"), Style())


def test_the_warm_up_page_loads_the_content_model():
    shipped_model.cache_clear()
    extract(WARM_UP_PAGE)
    assert shipped_model.cache_info().currsize == 1
