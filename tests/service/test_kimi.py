"""POST /v1/tools/fetch, row by row. `rate_limited` is in test_limits, and `rate_limit_unavailable` in test_replicas."""

import json

import pytest

from fetchwell.core.errors import BlockedHost
from fetchwell.core.limits import MB
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.net.policy import Policy
from fetchwell.service import messages
from fetchwell.service.gateway import without_address
from fetchwell.service.kimi import _no_options
from fetchwell.service.pages import markdown_with_remarks
from fetchwell.service.settings import DEFAULT_MODEL
from tests.origin import SENTENCE, article, drip, redirect, reply, reset
from tests.service.harness import HTTP, assert_tracked, error_of, read_to_end
from tests.support import wait_until

ROUTE = "/v1/tools/fetch"
WITH_KEY = [ROUTE, "/v1/provider/fetch", "/v1/fetch", "/v1/load", "/v2/scrape", "/mcp", "/preview"]


def test_a_page_is_exactly_url_markdown_and_title(caller, origin):
    final = origin.page(html=article() + '<p>Its chart: <img src="/chart.png" alt="Chart"></p>')
    response = caller.fetch(origin.on("/old", redirect("/page")))
    assert response.status_code == 200
    assert response.headers["content-type"] == "application/json"
    page = response.json()
    assert page.keys() == {"url", "markdown", "title"}
    assert page["url"] == final
    assert "Tides" in page["title"]
    assert SENTENCE in page["markdown"] and f"![image1]({origin.url}/chart.png)" in page["markdown"]
    assert_tracked(response)
    assert caller.billed == 1
    assert caller.fetch(final).headers["x-msh-track-id"] != response.headers["x-msh-track-id"]


def test_a_fragment_does_not_narrow_the_page(caller, origin):
    url = origin.page(html=article() + f"<h2 id=moon>Moon</h2><p>The moon pulls. {SENTENCE}</p>")
    assert caller.fetch(url + "#moon").json() == caller.fetch(url).json()


def test_the_url_is_a_valid_uri(caller, origin):
    assert caller.fetch(origin.page() + "?a[0]=x|y%&b=%20").json()["url"].endswith("/page?a%5B0%5D=x%7Cy%25&b=%20")


def test_a_cut_page_says_so_at_its_end(caller, origin):
    markdown = caller.fetch(origin.page(html=f"{article()}<!--{' ' * 11 * MB}--><p>More</p>")).json()["markdown"]
    assert SENTENCE in markdown
    assert "truncated" in markdown.splitlines()[-1]


def test_the_last_line_says_what_is_missing_but_gives_no_advice_on_options():
    scan = Notice("scan", "Page 2 is a scan.", "Pass {full_page}.")
    assert (
        markdown_with_remarks(Page(url=None, title="", markdown="Text", notices=(scan,)), _no_options)
        == "Text\n\n[fetchwell: Page 2 is a scan.]"
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "not valid JSON"),
        (b'{"model": ', "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        pytest.param(b"[" * 200_000, "not valid JSON", id="deep"),
        (b"[]", "JSON object"),
        ({"url": "http://127.0.0.1/"}, "model is required"),
        ({"model": DEFAULT_MODEL}, "url is required"),
        ({"model": DEFAULT_MODEL, "url": 7}, "url must be a string"),
        ({"model": "other\ud800", "url": "http://127.0.0.1/"}, f"model must be {DEFAULT_MODEL}"),
        ({"model": DEFAULT_MODEL, "url": "http://127.0.0.2/", "allow_private": True}, "allow_private"),
        pytest.param({"model": DEFAULT_MODEL, "url": "x" * MB}, "over the limit of 1 MB", id="large"),
    ],
)
def test_invalid_request(caller, body, words):
    response = caller.post(ROUTE, content=body if isinstance(body, bytes) else json.dumps(body))
    assert error_of(response) == (400, "invalid_request")
    assert words in response.json()["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_on_windows(caller, origin, encoding):
    body = json.dumps({"model": DEFAULT_MODEL, "url": origin.page()}, indent=2).replace("\n", "\r\n")
    assert caller.post(ROUTE, content=body.encode(encoding)).status_code == 200


@pytest.mark.parametrize("late", [0, 5])
def test_a_client_that_offers_http2_is_answered_in_http1(caller, origin, late):
    fields = {"model": DEFAULT_MODEL, "url": origin.page()}
    connection = caller.start(ROUTE, fields, "Connection: Upgrade, close\r\nUpgrade: h2c\r\n", missing=late)
    if late:
        wait_until(lambda: caller.service.under_way)
        connection.sendall(json.dumps(fields)[-late:].encode())
    answer = read_to_end(connection)
    assert answer.startswith(b"HTTP/1.1 200") and SENTENCE.encode() in answer


@pytest.mark.parametrize("url", ["", " ", "http://", "/page", "ftp://127.0.0.1/a", "file:///notes.txt"])
def test_invalid_url(caller, url):
    assert error_of(caller.fetch(url)) == (400, "invalid_url")


@pytest.mark.parametrize("route", WITH_KEY)
def test_no_valid_key_is_an_empty_401(service, caller, origin, route):
    for value in (None, "Bearer", "Bearer fw_" + "0" * 48, f"Basic {caller.key}", caller.key, b"Bearer fw_\xff"):
        headers = {"Authorization": value} if value else {}
        response = HTTP.post(service.url + route, json={"model": DEFAULT_MODEL, "url": origin.page()}, headers=headers)
        assert (response.status_code, response.content) == (401, b"")
        assert_tracked(response)
    assert not origin.seen


def test_security_risk(caller, origin, internal):
    for url in (internal.page(), origin.on("/out", redirect(internal.page()))):
        assert error_of(caller.fetch(url)) == (403, "security_risk")
    assert internal.connections == 0
    assert caller.billed == 0


def test_a_refusal_does_not_tell_what_a_name_resolves_to():
    with pytest.raises(BlockedHost, match=r"10\.1\.2\.3") as caught:
        Policy().check_host("wiki.example.com", "10.1.2.3")
    message = str(without_address(caught.value))
    assert "wiki.example.com" in message and "--allow" in message and "10.1.2.3" not in message


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (reply("<html><body> </body></html>"), (404, "markdown_not_found")),
        (reply(" \n ", "text/plain"), (404, "markdown_not_found")),
        (reply(article(), status=404), (404, "markdown_not_found")),
        (reply(article(), status=429), (502, "upstream_failed")),
        (reply(article(), status=503), (502, "upstream_failed")),
        (reset, (502, "upstream_failed")),
    ],
)
def test_what_the_site_did(caller, origin, answer, expected):
    assert error_of(caller.fetch(origin.on("/page", answer))) == expected
    assert caller.billed == 0


def test_timeout(start_service, origin):
    caller = start_service(timeout=1).caller()
    assert error_of(caller.fetch(origin.on("/slow", drip))) == (504, "timeout")
    assert caller.billed == 0


def test_a_client_that_leaves_stops_the_work(start_service, origin, logged):
    caller = start_service(timeout=120).caller(concurrency=1)
    with caller.start(ROUTE, {"model": DEFAULT_MODEL, "url": origin.on("/slow", drip)}):
        wait_until(lambda: origin.seen)
    assert origin.hung_up.wait(30)
    line = logged(key=caller.name)
    assert (line["status"], line["error"], line["billed"]) == (408, "client_canceled", 0)
    assert caller.billed == 0
    assert caller.fetch(origin.page()).status_code == 200


def test_a_body_has_a_time_limit(caller, monkeypatch):
    monkeypatch.setattr(messages, "BODY_SECS", 0.1)
    answer = read_to_end(caller.start(ROUTE, {"url": ""}, "Connection: close\r\n", missing=1))
    assert answer.startswith(b"HTTP/1.1 408") and b'"client_canceled"' in answer


def test_a_page_that_cannot_be_billed_is_an_internal_error(start_service, origin, logged):
    caller = start_service().caller()
    with caller.service.database.begin() as connection:
        connection.exec_driver_sql("DROP TABLE fetchwell_usage")
    response = caller.fetch(origin.page())
    assert error_of(response) == (500, "internal_error")
    assert "OperationalError" in logged(track_id=response.headers["x-msh-track-id"])["cause"]


def test_a_fault_of_our_own_is_an_internal_error(caller, origin, monkeypatch):
    monkeypatch.setattr("fetchwell.service.pages._as_uri", None)
    response = caller.fetch(origin.page())
    assert error_of(response) == (500, "internal_error")
    assert "NoneType" not in response.text
    assert caller.billed == 0


def test_other_routes_and_methods(service, caller, origin):
    assert error_of(service.get("/v1/nothing")) == (404, "invalid_request")
    assert error_of(response := service.get(ROUTE)) == (405, "invalid_request")
    assert response.headers["allow"] == "POST"
    assert caller.post(f"/{ROUTE}/", {"model": DEFAULT_MODEL, "url": origin.page()}).status_code == 200


@pytest.mark.parametrize("resolved", ["::ffff:10.1.2.3", "64:ff9b::10.1.2.3", "fe80::1%eth0", "FD00:0:0::7"])
def test_a_refusal_does_not_tell_an_ipv6_address_in_another_spelling(resolved):
    with pytest.raises(BlockedHost) as caught:
        Policy().check_host("wiki.test", resolved)
    assert "::" not in str(without_address(caught.value))
