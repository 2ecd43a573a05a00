"""Batches at /v1/load."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.origin import SENTENCE, article, drip, redirect, reply
from tests.service.harness import error_of
from tests.support import wait_until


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


def test_a_batch_waits_for_the_keys_other_calls(service, origin, stalled):
    caller = service.caller(concurrency=1)
    stalled.add(caller)
    with ThreadPoolExecutor(1) as thread:
        batch = thread.submit(caller.post, "/v1/load", {"urls": [origin.page()] * 2})
        wait_until(lambda: service.under_way == 3)
        assert not origin.count("/page") and stalled.finish() == [200]
    assert [SENTENCE in document["page_content"] for document in batch.result().json()] == [True, True]


def test_a_batch_waits_at_a_full_service(start_service, origin, stalled):
    service = start_service(capacity=1)
    caller = service.caller()
    stalled.add(service.caller())
    with caller.start("/v1/load", {"urls": [origin.page()]}) as batch:
        assert error_of(caller.fetch(origin.page())) == (429, "rate_limited")
        stalled.finish()
        assert batch.recv(12) == b"HTTP/1.1 200"


def test_a_batch_whose_turn_never_comes_is_refused(start_service, origin):
    service = start_service(timeout=1)
    caller = service.caller(concurrency=1)
    with caller.start("/v1/read", {"url": origin.on("/slow", drip), "timeout_secs": 120}):
        wait_until(lambda: origin.seen)
        refusal = caller.post("/v1/load", {"urls": [origin.page()] * 20})
    assert (error_of(refusal), refusal.headers["x-ratelimit-limit"]) == ((429, "rate_limited"), "1")


def test_an_abandoned_batch_counts_nothing(caller, origin, logged):
    with caller.start("/v1/load", {"urls": [origin.page(), origin.on("/slow", drip)]}):
        wait_until(lambda: len(origin.seen) == 2)
    assert logged(key=caller.name)["status"] == 408
    assert origin.hung_up.wait(30)
    assert caller.billed == 0
