"""Raw requests, beside the HTTP clients: CPU for small ones, and a first request to a new TLS host."""

import asyncio
import ssl
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

import aiohttp
import httpx
import trustme

from benchmarks.support import print_table, serve
from benchmarks.timing import median_ms
from fetchwell import AsyncClient, Policy

POLICY = Policy(only=["127.0.0.1"])
CONCURRENCY, EACH, ROUNDS = 32, 20, 5
FILES = {"/": ("application/json", b"1" * 1024)}


async def by_aiohttp(session: aiohttp.ClientSession, url: str) -> bytes:
    async with session.get(url) as response:
        return await response.read()


async def cpu_per_request(get: Callable[[], Awaitable[object]]) -> float:
    async def in_turn() -> None:
        for _ in range(EACH):
            await get()

    total = await median_ms(lambda: asyncio.gather(*(in_turn() for _ in range(CONCURRENCY))), time.process_time)
    return total / (CONCURRENCY * EACH)


async def small_requests() -> list[object]:
    with serve(FILES) as url:
        ours, bare, other = AsyncClient(policy=POLICY), aiohttp.ClientSession(), httpx.AsyncClient(trust_env=False)
        async with ours, bare, other:
            ways = (lambda: ours.fetch(url), lambda: by_aiohttp(bare, url), lambda: other.get(url))
            # In rounds, so that a busy moment of the machine falls on no one client.
            rounds = [[await cpu_per_request(way) for way in ways[:2]] for _ in range(ROUNDS)]
            costs = [*map(median, zip(*rounds, strict=True)), await cpu_per_request(ways[2])]
            return [f"1 KB, {CONCURRENCY} at once: CPU ms a request", *costs]


async def first_tls_request(folder: Path) -> list[object]:
    """A new client each time, trusting the system's store and one more CA, as a script's first request would."""
    authority, server, ca_file = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), folder / "ca.pem"
    authority.issue_cert("127.0.0.1").configure_cert(server)
    authority.cert_pem.write_to_path(ca_file)

    def trusting() -> ssl.SSLContext:
        context = ssl.create_default_context()
        context.load_verify_locations(ca_file)
        return context

    async def ours() -> None:
        async with AsyncClient(policy=POLICY, ca_file=ca_file) as client:
            await client.fetch(url)

    async def bare() -> None:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trusting())) as session:
            await by_aiohttp(session, url)

    async def other() -> None:
        async with httpx.AsyncClient(verify=trusting(), trust_env=False) as client:
            await client.get(url)

    with serve(FILES, server) as url:
        return ["New client, new TLS host: ms", *[await median_ms(way) for way in (ours, bare, other)]]


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [await small_requests(), await first_tls_request(Path(folder))]
    print_table(["`fetch`", "fetchwell", "aiohttp", "httpx"], rows)


if __name__ == "__main__":
    asyncio.run(main())
