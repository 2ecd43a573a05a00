"""The HTTP cache, seen through the client. Each test counts what reached the origin."""

import asyncio
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fetchwell import AsyncClient, Client, Policy
from tests.origin import article, held, redirect, reply
from tests.support import fails, fetchwell, wait_until

FRESH = {"Cache-Control": "max-age=600"}


@pytest.fixture(params=["memory", "disk"])
def client(request, loopback, tmp_path):
    with Client(policy=loopback, cache=tmp_path if request.param == "disk" else None, cache_mb=1) as client:
        yield client


@pytest.fixture
def on_disk(loopback, tmp_path):
    with Client(policy=loopback, cache=tmp_path) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "downloads"),
    [
        (FRESH, 1),
        ({"Expires": "Fri, 01 Jan 2100 00:00:00 GMT"}, 1),
        ({}, 2),
        ({"Expires": "0"}, 2),
        ({"Cache-Control": "max-age=600", "Age": "700"}, 2),
        ([*FRESH.items(), ("Age", "700"), ("Age", "700")], 2),
        ({"Cache-Control": "max-age=600, s-maxage=0"}, 2),
        ({"Cache-Control": "max-age=0, s-maxage=600"}, 2),
        ({"Cache-Control": "max-age=600, No-Store"}, 2),
        ({"Cache-Control": "max-age=600, no-cache"}, 2),
        ({"Cache-Control": "max-age=600, private"}, 2),
        (FRESH | {"Set-Cookie": "visitor=1"}, 2),
        (FRESH | {"Vary": "*"}, 2),
        (FRESH | {"Vary": "Accept-Encoding"}, 1),
    ],
)
def test_freshness(origin, client, headers, downloads):
    url = origin.page(headers=headers)
    assert client.read(url) == client.read(url)
    assert len(origin.seen) == downloads


@pytest.mark.parametrize(
    ("validator", "condition", "value"),
    [("ETag", "if-none-match", '"v1"'), ("Last-Modified", "if-modified-since", "Fri, 01 Jan 2021 00:00:00 GMT")],
)
def test_a_stale_page_is_revalidated(origin, client, validator, condition, value):
    url = origin.on("/", reply(article(), headers={validator: value}), reply(status=304, headers=FRESH))
    assert client.read(url) == client.read(url) == client.read(url)
    assert [seen.headers[condition] for seen in origin.seen] == [None, value]


def test_fresh_downloads_again_and_replaces_the_entry(origin, client):
    url = origin.on("/", reply(article("Old"), headers=FRESH), reply(article("New"), headers=FRESH))
    titles = [client.read(url, fresh=fresh).title[:3] for fresh in (False, False, True, False)]
    assert titles == ["Old", "Old", "New", "New"]


def test_the_least_recently_used_page_makes_room(origin, client):
    for name in "abc":
        origin.page(f"/{name}", article() + f"<!--{'x' * 400_000}-->", headers=FRESH)
    for name in "abacab":
        client.read(f"{origin.url}/{name}")
    assert [seen.path for seen in origin.seen] == ["/a", "/b", "/c", "/b"]


@pytest.mark.anyio
async def test_identical_reads_under_way_share_one_download(origin, loopback):
    release = threading.Event()
    url = origin.on("/", held(release, reply(article())))
    async with AsyncClient(policy=loopback) as client:
        reads = [asyncio.create_task(client.read(url)) for _ in range(5)]
        await asyncio.to_thread(wait_until, lambda: origin.seen)
        reads.pop(0).cancel()  # the one that started the download
        release.set()
        assert [page.title for page in await asyncio.gather(*reads)] == ["Tides | Harbour"] * 4
    assert len(origin.seen) == 1


def test_fetch_is_not_cached_unless_the_operator_asks(origin, loopback):
    url = origin.page(headers=FRESH)
    with Client(policy=loopback) as client:
        client.fetch(url)
        client.fetch(url)
    assert len(origin.seen) == 2


def test_vary_keeps_variants_apart(origin, on_disk):
    def in_language(visit):
        reply(visit.headers["accept-language"], headers=FRESH | {"Vary": "accept-language"})(visit)

    url, asked = origin.on("/", in_language), ["de", "fr", "de", "fr"]
    assert [on_disk.fetch(url, headers={"Accept-Language": name}).body_text for name in asked] == asked
    assert len(origin.seen) == 2


def test_nothing_is_kept_for_a_request_with_credentials(origin, loopback, tmp_path):
    url = origin.page(html=article(text="For your eyes only."), headers={"Cache-Control": "public, max-age=600"})
    with Client(policy=loopback, cache=tmp_path, cache_for=600) as client:
        for header in ("Authorization", "Cookie", "X-Api-Key"):
            client.fetch(url, headers={header: "secret"})
        client.read(url.replace("//", "//ann:secret@"))
    assert len(origin.seen) == 4
    assert not any(b"your eyes" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_cut_body_is_not_kept_and_a_kept_one_obeys_the_cap(origin, on_disk):
    url = origin.on("/", reply("abcdef", headers=FRESH))
    responses = [on_disk.fetch(url, max_bytes=cap) for cap in (3, 6, 2)]
    assert [(each.body_text, each.truncated) for each in responses] == [("abc", True), ("abcdef", False), ("ab", True)]
    assert len(origin.seen) == 2


def test_a_write_drops_the_entry(origin, on_disk):
    url = origin.page(headers=FRESH)
    for method in ("GET", "GET", "PUT", "GET"):
        on_disk.fetch(url, method)
    assert [seen.method for seen in origin.seen] == ["GET", "PUT", "GET"]


def test_a_restarted_job_downloads_nothing_twice(origin, tmp_path):
    url = origin.on("/", redirect(origin.page(headers={"Cache-Control": "no-store"})))
    runs = [fetchwell(command, url, "--cache", tmp_path, "--cache-for", 600) for command in ("read", "fetch", "read")]
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert len(origin.seen) == 2
    fetchwell("read", url, "--cache", tmp_path)
    assert origin.count("/page") == 2


def test_a_folder_is_not_shared_across_policies(origin, tmp_path):
    origin.page(headers=FRESH)
    url, options = f"http://site.test:{origin.port}/page", {"cache": tmp_path, "resolver": lambda host: ["127.0.0.1"]}
    with Client(policy=Policy(allow=["127.0.0.1"]), **options) as client:
        client.fetch(url)
    with Client(**options) as client, fails("blocked_host"):
        client.fetch(url)


def fetch_for_ever(base, folder):
    with Client(policy=Policy(only=["127.0.0.1"]), cache=folder, cache_mb=1) as client:
        while True:
            client.fetch(f"{base}/{random.randrange(20)}")


def test_processes_share_a_folder_and_it_survives_their_being_killed(origin, loopback, tmp_path):
    bodies = {origin.url + f"/{number}": bytes([number]) * 100_000 for number in range(20)}
    for url, body in bodies.items():
        origin.on(url.removeprefix(origin.url), reply(body, headers=FRESH))
    spawn = multiprocessing.get_context("spawn")
    jobs = [spawn.Process(target=fetch_for_ever, args=(origin.url, tmp_path)) for _ in range(3)]
    for job in jobs:
        job.start()
    try:
        wait_until(lambda: origin.connections >= 3 and len(origin.seen) > 100)
        assert all(job.is_alive() for job in jobs)
    finally:
        for job in jobs:
            os.kill(job.pid, signal.SIGKILL)
            job.join()
    with Client(policy=loopback, cache=tmp_path, cache_mb=1) as client, ThreadPoolExecutor(4) as threads:
        assert [response.body for response in threads.map(client.fetch, bodies)] == list(bodies.values())
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1.5 * 2**20
