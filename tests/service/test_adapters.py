import json
import ssl

import pytest
import trustme
from firecrawl import Firecrawl
from firecrawl.v2.utils.error_handler import FirecrawlError

from tests.origin import SENTENCE, Origin, article, drip, redirect, reply
from tests.service.harness import assert_tracked, error_of
from tests.support import wait_until


def test_kimi_cli_gets_the_markdown_itself(caller, origin):
    url = origin.page(html=article("Gezeiten – 潮汐"))
    response = caller.post("/v1/fetch", {"url": url}, {"Accept": "text/markdown"})
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    assert "潮汐" in response.text and response.text == caller.fetch(url).json()["markdown"]
    assert_tracked(response)
    assert error_of(caller.post("/v1/fetch", {"url": origin.url + "/missing"})) == (404, "markdown_not_found")
    assert caller.billed == 2


def test_a_url_that_fails_does_not_fail_its_batch(caller, origin, internal):
    urls = ["nonsense", origin.page(), internal.page(), origin.url + "/missing", origin.on("/old", redirect("/page"))]
    documents = caller.post("/v1/load", {"urls": urls}).json()
    assert [document["metadata"]["source"] for document in documents] == urls
    errors = [document["metadata"].get("error", "").partition(":")[0] for document in documents]
    assert errors == ["invalid_url", "", "security_risk", "markdown_not_found", ""]
    page = caller.fetch(urls[1]).json()
    assert documents[1] == {"page_content": page["markdown"], "metadata": {"source": urls[1], "title": page["title"]}}
    assert [bool(document["page_content"]) for document in documents] == [not error for error in errors]
    assert caller.billed == 3


def test_a_url_that_utf8_cannot_carry_does_not_fail_its_batch(caller, origin):
    urls = ["http://127.0.0.1/\ud800", origin.page()]
    documents = caller.post("/v1/load", content=json.dumps({"urls": urls})).json()
    assert [document["metadata"]["source"] for document in documents] == urls
    assert caller.billed == 1


def test_the_size_of_a_batch(caller, origin):
    assert caller.post("/v1/load", {"urls": []}).json() == []
    assert len(caller.post("/v1/load", {"urls": [origin.page()] * 20}).json()) == caller.billed == 20
    for urls in ([origin.page()] * 21, origin.page(), [7], None):
        assert error_of(caller.post("/v1/load", {"urls": urls})) == (400, "invalid_request")


def test_a_batch_waits_within_the_keys_limits(service, origin):
    caller, under_way, peaks = service.caller(rate=6, concurrency=2), [], []

    def slowly(visit):
        under_way.append(visit)
        peaks.append(len(under_way))
        origin.stopping.wait(0.05)
        under_way.remove(visit)
        reply(article())(visit)

    url = origin.on("/page", slowly)
    documents = caller.post("/v1/load", {"urls": [f"{url}?{number}" for number in range(8)]}).json()
    assert all(SENTENCE in document["page_content"] for document in documents)
    assert max(peaks) <= 2 and caller.billed == 8


def test_every_route_shares_the_keys_limits(service, origin, stalled):
    caller, url = service.caller(concurrency=1), origin.page()
    stalled.add(caller)
    for route in ("/v1/fetch", "/v1/load", "/v2/scrape"):
        refusal = caller.post(route, {"url": url, "urls": [url, url]})
        assert (refusal.status_code, refusal.headers["x-ratelimit-limit"]) == (429, "1")
    assert not origin.count("/page")


def test_an_abandoned_batch_counts_nothing(caller, origin, logged):
    with caller.start("/v1/load", {"urls": [origin.page(), origin.on("/slow", drip)]}):
        wait_until(lambda: len(origin.seen) == 2)
    assert logged(key=caller.name)["status"] == 408
    assert origin.hung_up.wait(30)
    assert caller.billed == 0


@pytest.fixture
def firecrawl(caller, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return Firecrawl(api_key=caller.key, api_url=caller.service.url)


def test_firecrawls_own_client(firecrawl, caller, origin):
    final, url = origin.page(), origin.on("/old", redirect("/page"))
    document = firecrawl.scrape(url)
    assert SENTENCE in document.markdown and document.raw_html is None
    metadata = document.metadata
    assert (metadata.source_url, metadata.url, metadata.status_code) == (url, final, 200)
    assert "Tides" in metadata.title
    document = firecrawl.scrape(url, formats=["markdown", "rawHtml", "links"], timeout=300_000)
    assert document.raw_html == article() and "links" in document.warning
    with pytest.raises(FirecrawlError, match="answered HTTP 404"):
        firecrawl.scrape(origin.url + "/missing")
    assert caller.billed == 2


def test_a_scrapes_timeout_is_in_milliseconds(caller, origin):
    response = caller.post("/v2/scrape", {"url": origin.on("/slow", drip), "timeout": 200})
    assert response.status_code == 504
    assert response.json() == {"success": False, "code": "timeout", "error": response.json()["error"]}
    assert "0.2 s" in response.json()["error"]


def test_a_scrapes_other_fields_weaken_nothing(caller, origin, internal, untrusted_origin):
    loose = {"skipTlsVerification": True, "allow_private": True, "proxy": internal.url, "headers": {"X-Mine": "1"}}
    assert caller.post("/v2/scrape", {"url": internal.page(), **loose}).json()["code"] == "security_risk"
    assert "certificate" in caller.post("/v2/scrape", {"url": untrusted_origin.page(), **loose}).json()["error"]
    assert caller.post("/v2/scrape", {"url": origin.page(), **loose}).json()["success"]
    assert "X-Mine" not in origin.seen[0].headers and not internal.connections and not untrusted_origin.seen


@pytest.fixture
def untrusted_origin():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with Origin(tls=context) as server:
        yield server
