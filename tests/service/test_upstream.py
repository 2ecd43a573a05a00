import json

import pytest

from fetchwell.service.settings import DEFAULT_MODEL
from tests.origin import SENTENCE, Origin, drip, redirect, reply, reset
from tests.service.harness import assert_tracked, error_of, on_thread
from tests.support import fails

TRACKING = {"X-Msh-Track-Id": "theirs", "X-Msh-Chat-Id": "toolgw-theirs"}
TARGET = "HTTP://127.0.0.1:1/a b?c#d"


@pytest.fixture(scope="module")
def provider():
    """At an address that callers may not reach."""
    with Origin("127.0.0.2") as server:
        yield server


@pytest.fixture(scope="module")
def service(provider, tmp_path_factory):
    routes = (f"remote={provider.url}/fetch", f"keyless={provider.url}/fetch")
    with on_thread(tmp_path_factory.mktemp("up") / "db", upstream=routes, upstream_key=("remote=ours==",)) as running:
        yield running


def test_the_provider_gets_the_url_and_our_key_alone(caller, provider):
    body = '{ "url": "u", "markdown": "# Text", "title": "t", "more": 1 }'
    provider.on("/fetch", reply(body, "application/json", headers=TRACKING | {"Set-Cookie": "a=b"}))
    response = caller.fetch(TARGET, "remote", headers={"Cookie": "mine=1"})
    assert (response.status_code, response.text) == (200, body)
    assert {name: response.headers[name] for name in TRACKING} == TRACKING
    assert "set-cookie" not in response.headers
    seen = provider.seen[-1]
    assert json.loads(seen.body) == {"url": TARGET}
    assert seen.headers["authorization"] == "Bearer ours=="
    assert caller.key not in str(seen.headers) and "cookie" not in seen.headers
    assert caller.billed == 1
    caller.fetch(TARGET, "keyless")
    assert "authorization" not in provider.seen[-1].headers


@pytest.mark.parametrize(
    ("status", "body"),
    [(200, '{"markdown": " \\n"}'), (200, "[]"), (401, ""), (429, '{"error": 1}'), (503, '{"markdown": "Down"}')],
)
def test_any_other_answer_passes_unchanged_and_unbilled(caller, provider, status, body):
    headers = TRACKING | {"X-RateLimit-Limit": "3"}
    provider.on("/fetch", reply(body, "application/json", status, headers))
    before = len(provider.seen)
    response = caller.fetch(TARGET, "remote")
    assert (response.status_code, response.text) == (status, body)
    assert {name: response.headers[name] for name in headers} == headers
    assert len(provider.seen) == before + 1
    assert caller.billed == 0


def test_a_provider_that_tracks_nothing_gets_our_ids(caller, provider):
    provider.on("/fetch", reply("Bad gateway", status=502))
    assert_tracked(caller.fetch(TARGET, "remote"))


def test_the_url_is_checked_first(caller, provider):
    before = len(provider.seen)
    assert error_of(caller.fetch(provider.url, "remote")) == (403, "security_risk")
    assert error_of(caller.fetch("ftp://127.0.0.1/", "remote")) == (400, "invalid_url")
    assert error_of(caller.fetch("http://127.0.0.1\\@127.0.0.2/", "remote")) == (400, "invalid_url")
    assert len(provider.seen) == before


def test_what_a_name_resolves_to_is_checked_too(start_service, provider, monkeypatch):
    monkeypatch.setattr("fetchwell.service.server.system_lookup", lambda host: ["127.0.0.1"])
    caller = start_service(only=(), upstream=(f"remote={provider.url}/fetch",)).caller()
    before = len(provider.seen)
    assert error_of(caller.fetch("https://wiki.example.com/", "remote")) == (403, "security_risk")
    assert len(provider.seen) == before


def test_a_provider_that_fails_or_redirects(caller, provider, origin):
    for answer in (reset, redirect(origin.page(), 307)):
        provider.on("/fetch", answer)
        assert error_of(response := caller.fetch(TARGET, "remote")) == (502, "upstream_failed")
        assert "127.0.0.2" not in response.text
    assert not origin.seen


def test_a_provider_that_is_slow(start_service, origin):
    caller = start_service(timeout=1, upstream=(f"{DEFAULT_MODEL}={origin.on('/fetch', drip)}",)).caller()
    assert error_of(caller.fetch(TARGET)) == (504, "timeout")


def test_a_second_fetchwell_as_the_provider(start_service, service, origin, logged):
    behind = service.caller()
    caller = start_service(upstream=(f"remote={service.url}/v1/provider/fetch",), upstream_key=(behind.key,)).caller()
    response = caller.fetch(origin.page(), "remote")
    assert response.json().keys() == {"url", "markdown", "title"} and SENTENCE in response.json()["markdown"]
    assert logged(key=behind.name)["track_id"] == response.headers["x-msh-track-id"]
    assert error_of(caller.fetch(origin.url + "/missing", "remote")) == (404, "markdown_not_found")
    assert caller.fetch(origin.page()).status_code == 200
    assert (caller.billed, behind.billed) == (2, 1)


@pytest.mark.parametrize(
    ("routes", "keys", "words"),
    [
        (("http://127.0.0.1/?a=b",), (), "MODEL=URL"),
        (("a=http://127.0.0.1/", "a=http://127.0.0.2/"), (), "twice"),
        (("a=http://127.0.0.1/", "b=http://127.0.0.2/"), ("secret",), "MODEL=KEY"),
    ],
)
def test_routes_that_make_no_sense(start_service, routes, keys, words):
    with fails("invalid_request", words):
        start_service(upstream=routes, upstream_key=keys)
