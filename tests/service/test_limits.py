import random
import socket
import time
from contextlib import AsyncExitStack, suppress

import pytest

from fetchwell.core.limits import BREAKER_FAILURES, MB
from fetchwell.service import connections
from fetchwell.service.capacity import Capacity
from fetchwell.service.errors import RateLimited
from fetchwell.service.keyring import Key
from fetchwell.service.limiter import LocalLimiter
from tests.origin import article, raw, reply
from tests.service.harness import error_of, read_to_end
from tests.support import wait_until


def test_the_per_second_limit(service, caller, origin):
    limited, url = service.caller(rate=2), origin.page()
    answers, before = [], time.time()
    wait_until(lambda: answers.append(limited.fetch(url)) or answers[-1].status_code != 200)
    assert len(answers) >= 3
    assert error_of(refusal := answers[-1]) == (429, "rate_limited")
    assert (refusal.headers["x-ratelimit-limit"], refusal.headers["x-ratelimit-remaining"]) == ("2", "0")
    assert before < int(refusal.headers["x-ratelimit-reset"]) <= time.time() + 2
    assert limited.billed == len(answers) - 1 == origin.count("/page")
    assert caller.fetch(url).status_code == 200
    wait_until(lambda: limited.fetch(url).status_code == 200)


def test_the_concurrency_limit(service, caller, origin, stalled):
    limited = service.caller(concurrency=2)
    stalled.add(limited)
    stalled.add(limited)
    assert error_of(refusal := limited.fetch(origin.page())) == (429, "rate_limited")
    assert (refusal.headers["x-ratelimit-limit"], refusal.headers["x-ratelimit-remaining"]) == ("2", "0")
    assert "x-ratelimit-reset" not in refusal.headers
    assert caller.fetch(origin.page()).status_code == 200
    assert stalled.finish() == [200, 200]
    assert limited.fetch(origin.page()).status_code == 200


@pytest.mark.anyio
async def test_a_call_is_refused_exactly_when_a_limit_is_reached():
    chance, now, starts, held = random.Random(6), 0, [], []
    limiter, key = LocalLimiter(lambda: now), Key("digest", "name", rate=5, concurrency=3)
    for _ in range(3000):
        now += chance.randrange(4) / 16
        if held and chance.random() < 0.5:
            await held.pop().aclose()
        has_room = sum(start > now - 1 for start in starts[-9:]) < 5 and len(held) < 3
        before, slot = len(held), AsyncExitStack()
        with suppress(RateLimited):
            await slot.enter_async_context(limiter.slot(key))
            starts.append(now)
            held.append(slot)
        assert len(held) - before == has_room
    for slot in held:
        await slot.aclose()


def test_busy_keys_leave_room_for_another():
    capacity, keys = Capacity(64), [Key(str(number), "", 1, 1) for number in range(4)]
    for key in keys[:3] * 100:
        with suppress(RateLimited):
            capacity.take(key)
    assert capacity.taken == 48
    capacity.take(keys[3])


def test_past_its_capacity_the_service_refuses_at_once(start_service, origin, stalled):
    service = start_service(capacity=4)
    greedy, second, third, late = (service.caller() for _ in range(4))
    stalled.add(greedy)
    stalled.add(greedy)
    assert error_of(greedy.fetch(origin.page())) == (429, "rate_limited")
    stalled.add(second)
    stalled.add(third)
    assert error_of(refusal := late.fetch(origin.page())) == (429, "rate_limited")
    assert "capacity" in refusal.text and not origin.count("/page")
    assert stalled.finish() == [200] * 4
    assert service.under_way == 0


def test_one_key_cannot_open_a_breaker_for_another(service, caller, origin):
    other = service.caller()
    for _ in range(BREAKER_FAILURES):
        other.fetch(origin.on("/broken", raw(b"not HTTP\r\n\r\n")))
    assert "paused" in other.fetch(origin.page()).text
    assert caller.fetch(origin.page()).status_code == 200


def test_a_reply_holds_its_place_until_it_is_read_or_its_client_is_dropped(start_service, origin, monkeypatch):
    monkeypatch.setattr(connections, "STALL_SECS", 2)
    caller = start_service(capacity=8).caller()
    url = origin.on("/long", reply(f"{article()}<!--{'x' * 9 * MB}-->"))
    with caller.start("/v2/scrape", {"url": url, "formats": ["rawHtml"]}) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        assert connection.recv(12) == b"HTTP/1.1 200"
        assert error_of(caller.fetch("")) == (429, "rate_limited")
        assert error_of(caller.service.caller().fetch("")) == (400, "invalid_url")
        wait_until(lambda: caller.service.under_way == 0)
    assert caller.fetch(origin.page()).status_code == 200


def test_a_request_that_never_comes_is_dropped(service, monkeypatch):
    monkeypatch.setattr(connections, "STALL_SECS", 0.1)
    connection = service.connect()
    with suppress(ConnectionError):
        connection.sendall(b"POST /v1/fetch HTTP/1.1\r\nHost")
        assert read_to_end(connection) == b""


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (b"hello\r\n\r\n", b"not valid HTTP"),
        (b"CONNECT 127.0.0.1:1 HTTP/1.1\r\n\r\n", b"not valid HTTP"),
        (b"GET / HTTP/1.1\r\nA: ".ljust(64 * 1024 + 1, b"a"), b"64 KB"),
    ],
    ids=["not HTTP", "a tunnel", "endless header"],
)
def test_a_bad_head_gets_a_tracked_error(service, sent, words):
    connection = service.connect()
    connection.sendall(sent)
    answer = read_to_end(connection)
    assert answer.startswith(b"HTTP/1.1 400") and b"x-msh-track-id" in answer and words in answer
