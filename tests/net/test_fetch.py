"""One request and its answer."""

import base64

import pytest

from tests.origin import drip, raw, reply
from tests.support import fails


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "DELETE", "HEAD", "PATCH", "OPTIONS"])
def test_a_request_is_sent_as_given(origin, client, method):
    url = origin.on("/a%2Fb?q=%7e+1", reply("ok", "text/plain"))
    response = client.fetch(url, method.lower(), {"X-Name": "Zoë"}, "é\r\n\0")
    (seen,) = origin.seen
    assert (seen.method, seen.path, seen.body) == (method, "/a%2Fb?q=%7e+1", "é\r\n\0".encode())
    assert seen.headers["x-name"].encode("latin-1").decode() == "Zoë"
    assert seen.headers["content-type"] is None
    assert seen.headers["user-agent"].startswith("fetchwell/")
    body = "" if method == "HEAD" else "ok"
    assert response.to_dict() == {
        "status": 200,
        "final_url": url,
        "headers": {"content-type": "text/plain", "content-length": "2"},
        "content_type": "text/plain",
        "truncated": False,
        "bytes_read": len(body),
        "body_text": body,
        "body_base64": None,
    }


@pytest.mark.parametrize(
    ("content_type", "body", "is_text"),
    [
        ("Application/JSON; charset=utf-8", b"{}", True),
        ("application/problem+json", b"{}", True),
        ("image/svg+xml", b"<svg/>", True),
        ("application/x-yaml", b"a: 1", True),
        ("application/javascript", b"1", True),
        ("text/plain; charset=latin-1", b"caf\xe9 au lait", False),
        ("text/plain", b"ends badly \xc3", False),
        ("application/octet-stream", b"abc", False),
        ("application/vnd.openxmlformats-officedocument.wordprocessingml.document", b"PK", False),
        (None, b"abc", False),
    ],
)
def test_the_body_is_text_or_base64(origin, client, content_type, body, is_text):
    response = client.fetch(origin.on("/", reply(body, content_type)))
    expected = (body.decode(), None) if is_text else (None, base64.b64encode(body).decode())
    assert (response.body_text, response.body_base64) == expected


@pytest.mark.parametrize(("cap", "text", "truncated"), [(7, "a水水", False), (6, "a水", True), (1, "a", True)])
def test_the_cap(origin, client, cap, text, truncated):
    response = client.fetch(origin.on("/", reply("a水水", "text/plain")), max_bytes=cap)
    assert (response.body_text, response.truncated, response.bytes_read) == (text, truncated, cap)


@pytest.mark.parametrize(
    "options",
    [
        {"max_bytes": 0},
        {"max_bytes": 50 * 2**20 + 1},
        {"max_bytes": True},
        {"max_bytes": "5"},
        {"timeout_secs": 121},
        {"timeout_secs": float("nan")},
        {"method": "TRACE"},
        {"headers": {"X": "a\r\nY: b"}},
        {"headers": {"Bad Name": "a"}},
        {"headers": {"Transfer-Encoding": "chunked"}},
        {"headers": {"Content-Length": "1"}, "body": "abc"},
        {"body": {"a": 1}},
    ],
)
def test_bad_arguments_are_refused_before_anything_is_sent(origin, client, options):
    with fails("invalid_request"):
        client.fetch(origin.page(), **options)
    assert origin.connections == 0


def test_large_many_and_repeated_headers_arrive(origin, client):
    headers = [("Link", "<a>"), ("link", "<b>"), ("Set-Cookie", "a=1"), ("Set-Cookie", "b=2"), ("Big", "x" * 20_000)]
    headers += [(f"X-{number}", number) for number in range(200)]
    got = client.fetch(origin.page(headers=headers)).headers
    assert (got["link"], got["set-cookie"], len(got["big"]), got["x-199"]) == ("<a>, <b>", "a=1\nb=2", 20_000, "199")


def test_header_bytes_that_are_not_utf8_stay_encodable(origin, client):
    assert client.fetch(origin.on("/", raw(b"HTTP/1.1 200 OK\r\nX: caf\xe9\r\n\r\n"))).headers["x"] == "café"


@pytest.mark.parametrize(
    "rest",
    [b"Content-Length: 10\r\n\r\nabc", b"Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"],
    ids=["length", "chunks"],
)
def test_a_body_that_ends_early_is_an_error(origin, client, rest):
    with fails("upstream_failed", "ended early"):
        client.fetch(origin.on("/", raw(b"HTTP/1.1 200 OK\r\n" + rest)), "POST")


def test_a_dripping_body_meets_the_deadline_and_the_download_stops(origin, client):
    with fails("timeout", "after 1 s"):
        client.fetch(origin.on("/", drip), timeout_secs=1)
    assert origin.hung_up.wait(30)


def test_a_4xx_holds_the_status_and_a_preview(origin, client):
    page = "<style>p{}</style><p>No such\n\x1b tide &amp; time</p>"
    with fails("client_error", 'HTTP 404.*"No such +tide & time"') as caught:
        client.fetch(origin.page(html=page, status=404))
    assert (caught.value.code, caught.value.status, len(origin.seen)) == (-32002, 404, 1)


def test_credentials_in_the_url_are_sent_and_not_shown(origin, client):
    url = origin.page()
    assert client.fetch(url.replace("//", "//ann:s%40lt@")).final_url == url
    assert origin.seen[0].headers["authorization"] == "Basic " + base64.b64encode(b"ann:s@lt").decode()


def test_a_document_declared_too_large_is_not_downloaded(origin, client):
    head = b"HTTP/1.1 200 OK\r\nContent-Length: 60000000\r\n\r\n"
    with fails("too_large", "50 MB"):
        client.read(origin.on("/book", raw(head + b"%PDF-1.7\n".ljust(2**20))))


def test_an_errors_preview_is_text_even_if_the_content_type_is_sent_twice(origin, client):
    with fails("client_error", 'begins: "Gone away"'):
        client.fetch(origin.on("/", reply("<h1>Gone away</h1>", status=410, headers={"Content-Type": "text/html"})))
