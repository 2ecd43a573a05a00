"""Worker processes, which are stopped and killed here by real signals."""

import asyncio
import os
import signal

import psutil
import pytest

from fetchwell import AsyncClient
from tests.origin import SENTENCE, article, reply
from tests.support import fails, wait_until

pytestmark = pytest.mark.anyio


def workers():
    children = psutil.Process().children()
    return [child for child in children if child.status() != "zombie" and "fetchwell.workers.child" in child.cmdline()]


@pytest.fixture
async def client(loopback, origin):
    async with AsyncClient(policy=loopback, workers=1) as client:
        await client.read(origin.page(), timeout_secs=120)
        yield client
    assert workers() == []


async def read_on_stopped_worker(client, origin, **options):
    """Start a read, and return it with its worker once the job is in that worker's pipe."""
    (worker,) = workers()
    worker.suspend()
    written = psutil.Process().io_counters().write_chars
    url = origin.page("/stuck", article() + f"<!--{'x' * 30_000}-->")
    call = asyncio.create_task(client.read(url, **options))
    await asyncio.to_thread(wait_until, lambda: psutil.Process().io_counters().write_chars > written + 30_000)
    return call, worker


async def test_errors_come_back_typed_and_the_worker_lives_on(origin, client):
    before = workers()
    with fails("no_content"):
        await client.read(origin.on("/blank", reply("<p> </p>")))
    assert workers() == before


async def test_a_hung_worker_is_replaced_and_holds_up_no_other_caller(origin, client):
    call, worker = await read_on_stopped_worker(client, origin, timeout_secs=3)
    assert SENTENCE in (await client.read(origin.page(), caller="another", timeout_secs=120)).markdown
    with fails("timeout"):
        await call
    assert SENTENCE in (await client.read(origin.page(), timeout_secs=120)).markdown
    assert worker not in workers()


async def test_a_crash_fails_only_its_own_call(origin, client, caplog):
    call, worker = await read_on_stopped_worker(client, origin, timeout_secs=120)
    waiting = asyncio.create_task(client.read(origin.page(), timeout_secs=120))
    os.kill(worker.pid, signal.SIGKILL)
    with fails("internal_error", "crashed"):
        await call
    assert SENTENCE in (await waiting).markdown
    assert caplog.messages == []


async def test_a_large_page_does_not_take_the_place_of_ordinary_ones(origin, client):
    (light,) = workers()
    light.suspend()
    page = await client.read(origin.page("/large", article() + f"<!--{'x' * 5_000_000}-->"), timeout_secs=120)
    assert SENTENCE in page.markdown
    (heavy,) = set(workers()) - {light}
    assert heavy.rlimit(psutil.RLIMIT_DATA) == (2 * 2**30, 2 * 2**30)
