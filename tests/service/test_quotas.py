"""A key's monthly quota and its last day."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import event, insert

from fetchwell.service.errors import QuotaSpent
from fetchwell.service.keys import create_key, digest_of, revoke_key, update_key
from fetchwell.service.quota import Quota, today
from fetchwell.service.schema import usage
from tests.origin import SENTENCE, article, held, reply
from tests.service.harness import Caller, error_of
from tests.service.mcp_calls import HEADERS, read_url
from tests.support import wait_until


def test_a_spent_quota_says_so_and_when_it_resets(service, origin):
    caller, url = service.caller(quota=2), origin.page()
    assert [caller.fetch(each).status_code for each in (url, origin.url + "/missing", url)] == [200, 404, 200]
    refusal = caller.fetch(url)
    assert error_of(refusal) == (429, "rate_limited")
    reset = datetime.fromtimestamp(int(refusal.headers["x-ratelimit-reset"]), UTC)
    assert reset == reset.replace(day=1, hour=0, minute=0, second=0) and reset - datetime.now(UTC) <= timedelta(31)
    assert int(refusal.headers["retry-after"]) == pytest.approx(reset.timestamp() - time.time(), abs=60)
    assert "quota of 2" in refusal.text and f"{reset:%Y-%m-%d}" in refusal.text
    assert (refusal.headers["x-ratelimit-limit"], refusal.headers["x-ratelimit-remaining"]) == ("2", "0")

    for route in ("/v1/read", "/v1/fetch", "/v2/scrape"):
        assert caller.post(route, {"url": url}).status_code == 429
    assert caller.post("/v1/load", {"urls": [url]}).status_code == 429
    assert "quota of 2" in caller.post("/mcp", read_url(url), HEADERS).json()["result"]["content"][0]["text"]
    assert caller.billed == origin.count("/page") == 2

    update_key(service.database, caller.name, quota=3)
    wait_until(lambda: caller.fetch(url).status_code == 200)
    assert caller.fetch(url).status_code == 429


def test_a_batch_gets_what_is_left(service, origin):
    caller = service.caller(quota=2)
    documents = caller.post("/v1/load", {"urls": [origin.url + "/missing", *[origin.page()] * 4]}).json()
    errors = [document["metadata"].get("error", "").partition(":")[0] for document in documents]
    assert errors == ["markdown_not_found", "", "", "rate_limited", "rate_limited"]
    assert caller.billed == 2


@pytest.mark.parametrize("route", ["/v1/load", "/mcp"])
def test_a_batch_cannot_pass_it_when_others_spend_it_meanwhile(start_service, origin, route):
    replicas = [start_service(), start_service()]
    caller, release = replicas[0].caller(quota=4), threading.Event()
    urls = [origin.on("/held", held(release, reply(article()))) + f"?{number}" for number in range(3)]
    fields = {"urls": urls} if route == "/v1/load" else read_url("", arguments={"urls": urls})
    with ThreadPoolExecutor(1) as threads:
        batch = threads.submit(caller.post, route, fields, HEADERS)
        wait_until(lambda: len(origin.seen) == 3)
        assert [caller.at(replicas[1]).fetch(origin.page()).status_code for _ in range(2)] == [200, 200]
        release.set()
    answer = batch.result().json()
    pages = answer if route == "/v1/load" else answer["result"]["structuredContent"]["pages"]
    assert sorted(SENTENCE in str(page) for page in pages) == [False, True, True]
    assert "quota of 4" in str(pages) and caller.billed == 4


def test_it_holds_across_replicas_without_redis(start_service, location, origin):
    replicas, url = [start_service(location), start_service(location)], origin.page()
    caller = replicas[0].caller(quota=5)
    assert [caller.at(replicas[turn % 2]).fetch(url).status_code for turn in range(8)] == [200] * 5 + [429] * 3

    caller, picks = replicas[0].caller(quota=20), random.Random(1).choices(replicas, k=60)
    with ThreadPoolExecutor(12) as threads:
        statuses = list(threads.map(lambda replica: caller.at(replica).fetch(url).status_code, picks))
    assert (statuses.count(200), statuses.count(429), caller.billed) == (20, 40, 20)


def test_it_counts_this_months_calls_under_the_keys_name(service, origin):
    earlier = service.caller()
    first = date.fromisoformat(today()).replace(day=1)
    with service.database.begin() as connection:
        for day, calls in {first - timedelta(1): 100, first: 2}.items():
            connection.execute(insert(usage).values(digest=digest_of(earlier.key), day=str(day), calls=calls))
    revoke_key(service.database, earlier.name)
    caller = Caller(service, earlier.name, create_key(service.database, earlier.name, quota=3))
    assert [caller.fetch(origin.page()).status_code for _ in range(2)] == [200, 429]


def test_the_year_ends_as_any_month_does():
    quota = Quota(5, {("key", "2031-12-01"): 2, ("key", "2031-12-31"): 3})
    with pytest.raises(QuotaSpent, match="2032-01-01"):
        quota.check("2031-12-31")
    quota.check("2032-01-01", pending=4)


def test_it_adds_no_trip_to_the_database(service, origin):
    caller, url, statements = service.caller(quota=100), origin.page(), []
    event.listen(service.database, "before_cursor_execute", lambda *args: statements.append(args[2]))
    assert all(caller.fetch(url).status_code == 200 for _ in range(10))
    lookups = sum("FROM fetchwell_keys" in statement and "JOIN" not in statement for statement in statements)
    assert len(statements) == 10 + 2 * lookups  # a commit a call, and the month's rows whenever the key is looked up


def test_a_key_works_through_its_last_day(service, origin):
    day, url = date.fromisoformat(today()), origin.page()
    caller = service.caller(expires=day)
    assert caller.fetch(url).status_code == 200 or today() != str(day)
    update_key(service.database, caller.name, expires=day - timedelta(1))
    wait_until(lambda: caller.fetch("").status_code == 401)
    update_key(service.database, caller.name, expires=None)
    assert caller.fetch(url).status_code == 200
