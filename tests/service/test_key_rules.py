"""A key's host rules narrow the service's policy, wherever a call leads."""

import json

import pytest

from tests.origin import SENTENCE, redirect, reply
from tests.service.harness import error_of, on_thread
from tests.service.mcp_calls import HEADERS, read_url

BOTH = ("127.0.0.1", "127.0.0.2")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with on_thread(tmp_path_factory.mktemp("rules") / "db", only=BOTH, mcp_fetch_url=True) as running:
        yield running


@pytest.fixture(params=[{"only": ["127.0.0.1"]}, {"deny": ["127.0.0.2/31"]}], ids=["only", "deny"])
def confined(request, service):
    return service.caller(**request.param)


def test_on_every_route_and_hop(confined, origin, internal):
    assert confined.fetch(origin.page()).status_code == 200
    shut = internal.page()
    refresh = origin.on("/refresh", reply(f"<meta http-equiv=refresh content='0; url={shut}'>"))
    for url in (shut, origin.on("/redirect", redirect(shut)), refresh):
        assert error_of(confined.fetch(url)) == (403, "security_risk")
        for route in ("/v1/read", "/v1/fetch", "/v1/provider/fetch", "/v1/scrape", "/v2/scrape"):
            assert confined.post(route, {"url": url}).status_code == 403
        assert confined.post("/v1/load", {"urls": [url]}).json()[0]["metadata"]["error"].startswith("security_risk")
        assert "blocked_host" in confined.post("/mcp", read_url(url), HEADERS).text
    assert "blocked_host" in confined.post("/mcp", read_url(shut, name="fetch_url"), HEADERS).text
    assert not internal.connections and confined.billed == 1


def test_a_host_header_is_no_way_round(confined, origin):
    fields = {"url": origin.page(), "headers": {"hOST": "127.0.0.2"}}
    for route in ("/v1/read", "/v1/fetch", "/v2/scrape"):
        assert confined.post(route, fields).status_code == 400
    assert confined.post("/v1/load", fields | {"urls": [fields["url"]]}).status_code == 400
    assert "may not set Host" in confined.post("/mcp", read_url("", name="fetch_url", arguments=fields), HEADERS).text
    assert not origin.seen


def test_what_another_key_has_read_is_no_way_round(confined, caller, origin, internal):
    kept = {"Cache-Control": "max-age=3600"}
    urls = [shut := internal.page(headers=kept), origin.on("/redirect", redirect(shut, 301, kept))]
    for url in urls:
        assert caller.post("/v1/read", {"url": url, "max_chars": 50}).status_code == 200
        assert confined.post("/v1/read", {"url": url}).status_code == 403
        assert confined.post("/v1/read", {"url": url, "start_index": 9}).status_code == 403


def test_they_open_nothing(start_service, internal):
    caller = start_service().caller(only=["127.0.0.2"])
    assert error_of(caller.fetch(internal.page())) == (403, "security_risk")
    assert not internal.connections


def test_a_provider_is_not_asked_for_a_shut_url_nor_heard_on_one(start_service, origin, internal):
    service = start_service(only=BOTH, upstream=(f"remote={origin.url}/provider",))
    confined, shut = service.caller(deny=["127.0.0.2"]), internal.page()
    origin.on("/provider", reply(json.dumps({"url": shut, "markdown": SENTENCE, "title": ""}), "application/json"))
    assert error_of(confined.fetch(shut, "remote")) == (403, "security_risk") and not origin.seen
    assert error_of(confined.fetch(origin.url + "/redirect", "remote")) == (403, "security_risk")
    assert confined.billed == 0
    assert service.caller().fetch(shut, "remote").status_code == 200
