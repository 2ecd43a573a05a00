"""Retries and the breaker."""

import socket

import pytest

from fetchwell import Client, Policy
from fetchwell.net.breaker import MAX_CIRCUITS, Breakers
from tests.origin import drip, raw, reply, reset
from tests.support import fails

OK, BUSY, HANG_UP = reply("ok"), reply("busy", status=503), raw(b"")


@pytest.mark.parametrize("fault", [BUSY, reset, HANG_UP, reply(status=429, headers={"Retry-After": "0"})])
def test_a_fault_is_retried(origin, client, fault):
    assert client.fetch(origin.on("/", fault, OK)).body_text == "ok"


@pytest.mark.parametrize("fault", [BUSY, HANG_UP])
def test_there_are_three_attempts_even_on_a_reused_connection(origin, client, fault):
    client.fetch(origin.page())
    with fails("upstream_failed"):
        client.fetch(origin.on("/", fault))
    assert origin.count("/") == 3


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "60"}, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}])
def test_a_429_is_the_answer_unless_its_wait_fits_the_deadline(origin, client, headers):
    with fails("client_error", "429"):
        client.fetch(origin.on("/", reply(status=429, headers=headers), OK))


@pytest.mark.parametrize("method", ["POST", "PATCH"])
@pytest.mark.parametrize("fault", [BUSY, HANG_UP])
def test_a_write_is_sent_twice_only_with_an_idempotency_key(origin, client, method, fault):
    with fails("upstream_failed"):
        client.fetch(origin.on("/once", fault, OK), method)
    assert origin.count("/once") == 1
    assert client.fetch(origin.on("/keyed", fault, OK), method, {"Idempotency-Key": "1"}).status == 200


def test_a_post_that_never_left_is_retried(origin):
    lookups = []

    def resolve(host):
        lookups.append(host)
        if len(lookups) == 1:
            raise socket.gaierror(socket.EAI_AGAIN, "try again")
        return ["127.0.0.1"]

    origin.page()
    with Client(policy=Policy(only=["site.test"]), resolver=resolve) as client:
        assert client.fetch(f"http://site.test:{origin.port}/page", "POST").status == 200


def test_five_failed_calls_open_one_origins_breaker_for_one_caller(origin, other_origin, client):
    url = origin.on("/", BUSY)
    for _ in range(5):
        with fails("upstream_failed", "503.*busy"):
            client.fetch(url, "POST")
    with fails("circuit_open", r"Try again in \d+ s"):
        client.fetch(origin.page())
    assert len(origin.seen) == 5
    assert client.fetch(other_origin.page()).status == 200
    assert client.fetch(origin.page(), caller="another").status == 200


def test_timeouts_do_not_shut_out_a_call_that_allows_more_time(origin, client):
    url = origin.on("/", drip)
    for _ in range(5):
        with fails("timeout"):
            client.fetch(url, timeout_secs=0.05)
    with fails("circuit_open"):
        client.fetch(url, timeout_secs=0.05)
    assert client.fetch(origin.page()).status == 200


def test_a_4xx_does_not_count(origin, client):
    for _ in range(7):
        with fails("client_error"):
            client.fetch(f"{origin.url}/missing")


def test_an_open_breaker_lets_one_probe_through():
    now = [0]
    breakers, circuit = Breakers(lambda: now[0]), ("", "http://a")
    for _ in range(5):
        breakers.record(circuit, healthy=False, probe=breakers.admit(circuit))
    now[0] = 30
    assert breakers.admit(circuit)
    with fails("circuit_open"):
        breakers.admit(circuit)
    breakers.record(circuit, healthy=None, probe=True)  # a cancelled probe hands its turn on
    assert breakers.admit(circuit)
    breakers.record(circuit, healthy=False, probe=True)
    with fails("circuit_open", "30 s"):
        breakers.admit(circuit)
    now[0] = 60
    breakers.record(circuit, healthy=True, probe=breakers.admit(circuit))
    assert not breakers.admit(circuit)


def test_the_breaker_table_forgets_its_oldest_origin():
    breakers = Breakers()
    for origin in ["first"] * 5 + list(map(str, range(MAX_CIRCUITS))):
        breakers.record(("", origin), healthy=False, probe=False)
    assert not breakers.admit(("", "first"))
