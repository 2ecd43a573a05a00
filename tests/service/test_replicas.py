"""Two replicas on one PostgreSQL and one Redis."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.harness import error_of, in_process, on_thread
from tests.service.servers import Redis
from tests.support import wait_until


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = Redis(tmp_path_factory.mktemp("redis"))
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def database(new_postgres_database):
    return new_postgres_database()


@pytest.fixture(scope="module")
def service(database, redis):
    with on_thread(database, redis=redis.url.replace("redis:", "valkey:")) as running:
        yield running


@pytest.fixture(scope="module")
def second(database, redis, tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("second"), database, "--redis", redis.url) as running:
        yield running


def test_the_per_second_limit_holds_across_them(service, second):
    def refusal_of_the_third_call():
        caller, started = service.caller(rate=2), time.monotonic()
        answers = [caller.at(replica).fetch("") for replica in (service, second, service)]
        return answers if time.monotonic() - started < 1 else None

    *admitted, refusal = wait_until(refusal_of_the_third_call)
    assert [answer.status_code for answer in admitted] == [400, 400]
    assert error_of(refusal) == (429, "rate_limited")
    assert refusal.headers["x-ratelimit-limit"] == "2" and "x-ratelimit-reset" in refusal.headers


def test_the_concurrency_limit_holds_across_them(service, second, origin, stalled):
    caller = service.caller(concurrency=2)
    stalled.add(caller)
    stalled.add(caller.at(second))
    for replica in (service, second):
        assert error_of(refusal := caller.at(replica).fetch(origin.page())) == (429, "rate_limited")
        assert "x-ratelimit-reset" not in refusal.headers
    assert stalled.finish() == [200, 200]


def test_a_slot_is_free_by_the_time_its_reply_comes(service, second, origin):
    caller, url = service.caller(concurrency=1), origin.page()
    assert {caller.at(replica).fetch(url).status_code for replica in (service, second) * 10} == {200}


def test_counts_are_exact(service, second, origin):
    callers, urls = [service.caller() for _ in range(2)], [origin.page(), origin.page(), origin.url + "/missing"]
    calls = [(caller.at(replica), url) for caller in callers for replica in (service, second) for url in urls] * 15
    with ThreadPoolExecutor(12) as threads:
        statuses = list(threads.map(lambda call: call[0].fetch(call[1]).status_code, calls))
    assert (statuses.count(200), statuses.count(404)) == (120, 60)
    assert [caller.billed for caller in callers] == [60, 60]


def test_calls_are_refused_while_redis_is_stopped_and_then_recover(service, second, redis, origin):
    callers = [service.caller(), second.caller()]
    redis.stop()
    try:
        for caller in callers:
            assert error_of(caller.fetch(origin.page())) == (429, "rate_limit_unavailable")
            assert caller.post("/v1/load", {"urls": [origin.page()] * 2}).status_code == 429
            assert caller.service.get("/readyz").json() == {"status": "unavailable", "failing": ["redis"]}
            assert caller.service.get("/healthz").status_code == 200
    finally:
        redis.start()
    assert not origin.seen
    for caller in callers:
        assert caller.fetch(origin.page()).status_code == 200
        assert caller.service.get("/readyz").status_code == 200
        assert caller.billed == 1


def test_a_redis_that_hangs_is_unavailable_too(caller, redis, origin):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert error_of(caller.fetch(origin.page())) == (429, "rate_limit_unavailable")
    finally:
        redis.process.send_signal(signal.SIGCONT)
    assert caller.fetch(origin.page()).status_code == 200


def test_lost_connections_to_the_stores_fail_no_call(caller, redis, origin):
    assert caller.fetch(origin.page()).status_code == 200
    redis.stop()
    redis.start()
    with caller.service.database.connect() as first, caller.service.database.connect() as other:
        pid = other.exec_driver_sql("SELECT pg_backend_pid()").scalar()
        other.close()
        first.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 10000)")
    assert [caller.fetch(origin.page()).status_code for _ in range(3)] == [200] * 3
    assert caller.billed == 4


def test_calls_fail_while_the_database_is_down_and_then_recover(start_service, service, new_postgres_database, origin):
    location = new_postgres_database()
    caller, name = start_service(location).caller(), location.rpartition("/")[2]
    with service.database.connect().execution_options(isolation_level="AUTOCOMMIT") as admin:
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.exec_driver_sql(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'")
        assert error_of(caller.fetch(origin.page())) == (500, "internal_error")
        assert caller.service.get("/readyz").json() == {"status": "unavailable", "failing": ["database"]}
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert caller.fetch(origin.page()).status_code == 200
    assert caller.billed == 1


def test_a_dead_replicas_slots_expire_and_a_live_ones_do_not(start_service, database, redis, tmp_path, origin, stalled):
    survivor = start_service(database, redis=redis.url, timeout=120)
    living, orphaned = survivor.caller(concurrency=1), survivor.caller(concurrency=1)
    stalled.add(living)
    with in_process(tmp_path, database, "--redis", redis.url) as doomed:
        stalled.add(orphaned.at(doomed))
    assert error_of(orphaned.fetch("")) == (429, "rate_limited")
    wait_until(lambda: time.sleep(0.2) or orphaned.fetch(origin.page()).status_code == 200)
    assert error_of(living.fetch("")) == (429, "rate_limited")
    stalled.release.set()
