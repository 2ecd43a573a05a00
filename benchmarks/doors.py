"""Each feature through each door, on a warm server or client, beside what a user would take instead."""

import asyncio
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from typing import Any

import aiohttp
import mcp

from benchmarks import inputs, peers
from benchmarks.commands import LOOPBACK_ONLY, program, run
from benchmarks.fetch import POLICY, by_aiohttp
from benchmarks.support import as_files, corpus_argument, corpus_pages, print_table, serve
from benchmarks.timing import median_ms
from fetchwell import AsyncClient, Client
from fetchwell.tools.message_size import MAX_MESSAGE_BYTES

Tool = Callable[..., Awaitable[Any]]
SLOW = {"timeout_secs": 120}


@asynccontextmanager
async def over_mcp(name: str, *arguments: str) -> AsyncIterator[Tool]:
    async with mcp.Client(
        mcp.StdioServerParameters(command=program(name), args=arguments, env=LOOPBACK_ONLY)
    ) as client:

        async def call(tool: str, url: str, **options: object) -> None:
            if (result := await client.call_tool(tool, {"url": url, **options})).is_error:
                raise LookupError(result.content)

        yield call


@asynccontextmanager
async def started(*arguments: str) -> AsyncIterator[asyncio.subprocess.Process]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "limit": 2**28}
    process = await asyncio.create_subprocess_exec(program("fetchwell"), *arguments, env=LOOPBACK_ONLY, **pipes)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


@asynccontextmanager
async def over_rpc() -> AsyncIterator[Tool]:
    async with started("rpc") as process:

        async def call(tool: str, url: str, **options: object) -> object:
            params = {"name": tool, "arguments": {"url": url, **options}}
            process.stdin.write(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()
            )
            process.stdin.write(b"\n")
            return json.loads(await process.stdout.readline())["result"]

        yield call


@asynccontextmanager
async def over_http(session: aiohttp.ClientSession, folder: str) -> AsyncIterator[Tool]:
    database = ("--database", f"{folder}/service.sqlite")
    async with started("keys", "create", "benchmark", "--rate", "10000", *database) as process:
        key = (await process.communicate())[0].decode().strip()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    async def read(url: str) -> object:
        body, headers = {"model": "kimi-tools-fetch-custom", "url": url}, {"Authorization": f"Bearer {key}"}
        async with session.post(f"http://127.0.0.1:{port}/v1/tools/fetch", json=body, headers=headers) as response:
            return (await response.json())["markdown"]

    async with started("serve", "--port", str(port), *database):
        await asyncio.sleep(5)
        yield read


async def main(corpus: Path) -> None:
    documents = inputs.documents()
    bodies = {"1 KB": bytes(inputs.KB), "50 MB": bytes(50 * inputs.MB)}
    pages = as_files(corpus_pages(corpus, every=32))
    files = {f"/read{number}": document for number, document in enumerate(documents.values())} | pages
    files |= {f"/fetch{len(body)}": ("application/octet-stream", body) for body in bodies.values()}

    async with AsyncExitStack() as stack:
        base = stack.enter_context(serve(files))
        blocking = stack.enter_context(Client(policy=POLICY))
        client = await stack.enter_async_context(AsyncClient(policy=POLICY))
        session = await stack.enter_async_context(aiohttp.ClientSession())
        by_rpc = await stack.enter_async_context(over_rpc())
        by_mcp = await stack.enter_async_context(over_mcp("fetchwell", "mcp"))
        by_service = await stack.enter_async_context(
            over_http(session, stack.enter_context(tempfile.TemporaryDirectory()))
        )
        peer_mcp = await stack.enter_async_context(
            over_mcp("mcp-server-fetch", "--ignore-robots-txt", "--allow-private-ips")
        )

        def reads(url: str, **part: Any) -> list[Callable[[], object]]:
            flags = [f"--{name.replace('_', '-')}={value}" for name, value in part.items()]
            return [
                partial(blocking.read, url, **SLOW, **part),
                partial(client.read, url, **SLOW, **part),
                partial(run, "fetchwell", url, *flags),
                partial(by_rpc, "read_url", url, **SLOW, **part),
                partial(by_mcp, "read_url", url, **SLOW, **part),
            ]

        async def by_peer(url: str, convert: Callable[[bytes], object]) -> None:
            convert(await by_aiohttp(session, url))

        rows = []
        for number, (name, (content_type, _)) in enumerate(documents.items()):
            url = f"{base}/read{number}"
            peer, convert = next(iter(peers.converters_for(content_type).items()))
            times = [
                await median_ms(way) for way in (*reads(url), partial(by_service, url), partial(by_peer, url, convert))
            ]
            rows.append([f"Read {name}", *times, f"aiohttp, {peer}"])

        long_page = f"{base}/read{list(documents).index('HTML, 5 MB')}"
        for name, part in {
            "`query`": {"query": "bad mony pater"},
            "Next page": {"start_index": 2_000_000, "max_chars": 20_000},
        }.items():
            rows.append(
                [f"{name} in the 5 MB page", *[await median_ms(way) for way in reads(long_page, **part)], "", "", ""]
            )

        for name, body in bodies.items():
            url, whole = f"{base}/fetch{len(body)}", {"max_bytes": len(body)}
            ways = [
                partial(blocking.fetch, url, **whole),
                partial(client.fetch, url, **whole),
                partial(run, "fetchwell", "fetch", url, "--max-bytes", len(body)),
                partial(by_rpc, "fetch_url", url, **whole),
            ]
            times = [await median_ms(way) for way in ways]
            fits = 2 * len(body) < MAX_MESSAGE_BYTES  # a longer body would be cut
            times.append(await median_ms(partial(by_mcp, "fetch_url", url, **whole)) if fits else "")
            rows.append([f"Fetch {name}", *times, "", await median_ms(partial(by_aiohttp, session, url)), "aiohttp"])
        print_table(
            ["Median ms a call", "Blocking", "Async", "Command", "JSON-RPC", "MCP", "Service", "Peer", "which is"], rows
        )

        tools = {"fetchwell": partial(by_mcp, "read_url"), "mcp-server-fetch": partial(peer_mcp, "fetch")}
        await compare_tools(tools, [base + path for path in pages], warm_up=f"{base}/read0")


async def compare_tools(tools: dict[str, Tool], urls: list[str], warm_up: str) -> None:
    """Each page once, so nothing is cached. Only pages that both tools could read count."""
    for tool in tools.values():
        await tool(warm_up)
    times = []
    for url in urls:
        marks = [time.perf_counter()]
        try:
            for tool in tools.values():
                await tool(url)
                marks.append(time.perf_counter())
        except LookupError:
            continue
        times.append([1000 * (end - start) for start, end in pairwise(marks)])
    rows = [
        [name, *(average(column) for column in zip(*times, strict=True))]
        for name, average in (("Mean", mean), ("Median", median))
    ]
    print_table([f"{len(times)} corpus pages over MCP, ms a call", *tools], rows)


if __name__ == "__main__":
    asyncio.run(main(corpus_argument(__doc__)))
