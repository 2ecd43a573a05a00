"""The order and the pace in which many URLs are read."""

import asyncio
from collections import Counter

import pytest

from fetchwell.core.errors import ClientError, UpstreamFailed
from fetchwell.core.options import BatchOptions
from fetchwell.engine.batch import Batch


async def run_batch(urls, read, crawl_delay=0):
    outcomes = {}
    options = BatchOptions(concurrency=5, per_host=2, patience=0.3)
    batch = Batch(read=read, crawl_delay=lambda url: asyncio.sleep(0, crawl_delay), options=options)
    await batch.run(urls, lambda url, outcome: asyncio.sleep(0, outcomes.update({url: outcome})))
    return outcomes


@pytest.mark.anyio
async def test_each_host_has_its_share_of_the_reads_under_way():
    running, peaks = Counter(), Counter()

    async def read(url):
        running.update(counted := [url[7], "all"])
        peaks.__ior__(running)
        await asyncio.sleep(0.001)
        running.subtract(counted)

    assert len(await run_batch([f"http://{host}/{number}" for host in "abc" for number in range(9)], read)) == 27
    assert peaks == {"a": 2, "b": 2, "c": 2, "all": 5}


@pytest.mark.anyio
async def test_a_crawl_delay_spaces_a_hosts_reads():
    now, starts = asyncio.get_running_loop().time, []

    async def read(url):
        starts.append(now())

    began = now()
    await run_batch([f"http://a/{number}" for number in range(4)], read, crawl_delay=0.05)
    assert starts[-1] - began >= 0.14


@pytest.mark.anyio
async def test_a_host_that_stays_down_is_given_up():
    async def read(url):
        raise UpstreamFailed("down")

    outcomes = await run_batch([f"http://a/{number}" for number in range(99)], read)
    assert Counter(outcome.type for outcome in outcomes.values()) == {"upstream_failed": 50, "circuit_open": 49}


@pytest.mark.anyio
async def test_a_host_that_refuses_for_ever_is_given_up():
    async def read(url):
        raise ClientError("slow down", status=429)

    outcomes = await run_batch([f"http://a/{number}" for number in range(99)], read)
    assert [outcome.status for outcome in outcomes.values()] == [429] * 99
