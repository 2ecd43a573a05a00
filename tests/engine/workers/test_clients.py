"""Worker processes, which are stopped and killed here by real signals."""

import asyncio
import os
import signal
import sys
import threading

import psutil
import pytest

from fetchwell import AsyncClient
from fetchwell.engine.workers.spreading import convert_in_time
from tests.convert.builders import pdf, text
from tests.engine.workers.support import workers
from tests.origin import SENTENCE, article, held, reply
from tests.support import fails, wait_until

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_other_workers")]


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
    assert SENTENCE in (await client.read(origin.page("/unseen"), timeout_secs=120)).markdown
    await asyncio.to_thread(wait_until, lambda: worker not in workers())


async def test_a_crash_fails_only_its_own_call(origin, client, caplog):
    call, worker = await read_on_stopped_worker(client, origin, timeout_secs=120)
    waiting = asyncio.create_task(client.read(origin.page("/waiting"), timeout_secs=120))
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
    assert heavy.nice() == light.nice()
    assert heavy.rlimit(psutil.RLIMIT_DATA) == (2 * 2**30, 2 * 2**30)


async def test_by_default_only_a_document_starts_a_process(origin, loopback):
    async with AsyncClient(policy=loopback) as client:
        await client.read(origin.page("/large", article() + f"<!--{'x' * 5_000_000}-->"), timeout_secs=120)
        assert workers() == []
        page = await client.read(origin.on("/a.pdf", reply(pdf(text(72, 700, "High tide")))), timeout_secs=120)
        assert "High tide" in page.markdown
        (worker,) = workers()
        assert not any("numpy" in mapped.path for mapped in worker.memory_maps())
    assert workers() == []


async def test_waiting_for_a_worker_does_not_spend_the_deadline(origin, client):
    first, worker = await read_on_stopped_worker(client, origin, timeout_secs=120)
    second = asyncio.create_task(client.read(origin.page("/second"), timeout_secs=2))
    await asyncio.wait([second], timeout=2.5)
    worker.resume()
    assert (await first).status == (await second).status == 200


async def test_without_workers_a_document_does_not_spend_its_deadline_behind_another(origin, loopback, monkeypatch):
    pdfium, converting, release = threading.Lock(), threading.Event(), threading.Event()

    def convert(*arguments):
        with pdfium:
            converting.set()
            release.wait(60)
            return convert_in_time(*arguments)

    monkeypatch.setattr("fetchwell.engine.workers.converter.convert_in_time", convert)
    url = origin.on("/a.pdf", reply(pdf(text(72, 700, "High tide"))))
    async with AsyncClient(policy=loopback, workers=0) as client:
        first = asyncio.create_task(client.read(url, timeout_secs=120))
        assert await asyncio.to_thread(converting.wait, 60)
        second = asyncio.create_task(client.read(url, timeout_secs=2))
        await asyncio.wait([second], timeout=2.5)
        release.set()
        assert await first == await second


async def test_waiting_for_a_worker_has_a_limit(origin, client, monkeypatch):
    first, worker = await read_on_stopped_worker(client, origin, timeout_secs=120)
    monkeypatch.setattr("fetchwell.net.call.MAX_QUEUE_SECS", 0.1)
    with fails("timeout", "busy"):
        await client.read(origin.page("/second"), timeout_secs=120)
    worker.resume()
    assert (await first).status == 200


@pytest.fixture
def python_that(tmp_path, monkeypatch):
    """From now on, a worker runs this shell command before it starts."""
    python = sys.executable

    def install(command):
        (script := tmp_path / "python").write_text(f'#!/bin/sh\n{command}\nexec "{python}" "$@"\n')
        script.chmod(0o700)
        monkeypatch.setattr(sys, "executable", str(script))

    return install


async def test_a_job_takes_a_worker_that_comes_free_before_its_own_has_started(origin, client, python_that):
    call, worker = await read_on_stopped_worker(client, origin, timeout_secs=120)
    python_that("exec sleep 600")
    other = asyncio.create_task(client.read(origin.page(), caller="another", timeout_secs=60))
    await asyncio.to_thread(wait_until, lambda: "sleep" in [child.name() for child in psutil.Process().children()])
    worker.resume()
    assert (await call).status == (await other).status == 200


async def test_a_worker_that_cannot_start_fails_its_call_and_not_the_next(origin, loopback, python_that):
    python_that("exit 1")
    async with AsyncClient(policy=loopback, workers=1) as client:
        with fails("internal_error", "as it started"):
            await client.read(origin.page(), timeout_secs=120)
        python_that("echo a banner")
        assert SENTENCE in (await client.read(origin.page(), timeout_secs=120)).markdown


async def test_workers_start_as_they_are_needed_and_see_none_of_our_settings(origin, loopback, monkeypatch):
    monkeypatch.setenv("FETCHWELL_UPSTREAM_KEY", "secret")
    async with AsyncClient(policy=loopback, workers=8) as client:
        await client.read(origin.page(), timeout_secs=120)
        (worker,) = workers()
        assert "FETCHWELL_UPSTREAM_KEY" not in worker.environ()


async def test_closing_fails_the_calls_under_way_and_leaves_nothing_running(origin, loopback, tmp_path):
    async with AsyncClient(policy=loopback, workers=1, cache=tmp_path) as client:
        await client.read(origin.page(), timeout_secs=120)
        converting, _ = await read_on_stopped_worker(client, origin, timeout_secs=120)
        urls = origin.page("/queued"), origin.on("/held", held(release := threading.Event(), reply(article())))
        others = [asyncio.create_task(client.read(url, timeout_secs=120)) for url in urls]
        await asyncio.to_thread(wait_until, lambda: origin.count("/held") and origin.count("/queued"))
    release.set()
    for call in (converting, *others):
        with fails("invalid_request", "closed"):
            await call
    assert (workers(), origin.count("/held")) == ([], 1)
