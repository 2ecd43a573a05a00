import pytest

from fetchwell.core.limits import MB
from fetchwell.engine.loader import _is_heavy
from fetchwell.net.body import Body
from fetchwell.net.messages import Reply
from fetchwell.net.urls import parse_url


@pytest.mark.parametrize(
    ("start", "filler", "size", "content_type", "heavy"),
    [
        (b"<html>", b"<p>", MB, "text/html", False),
        (b"<html>", b"<p>", 2 * MB, "text/html", True),
        (b"<html><script>", b"a;", 3 * MB, "text/html", False),
        (b"<html><script>", b"a;", 5 * MB, "text/html", True),
        (b"", b"a,b\n", 2 * MB, "text/csv", True),
        (b"%PDF-1.7\n", b" ", 1000, "text/html", True),
    ],
)
def test_which_content_waits_for_the_heavy_workers(start, filler, size, content_type, heavy):
    body = Body((start + filler * size)[:size], spills=True)
    assert _is_heavy(Reply(parse_url("http://127.0.0.1/"), 200, {"content-type": content_type}, body)) is heavy
