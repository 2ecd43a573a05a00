"""Each feature through each door, on a warm server or client, beside what a user would take instead."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import aiohttp
import mcp

from benchmarks import inputs, peers
from benchmarks.clients import DOORS, Tool, open_doors, over_mcp, unseen
from benchmarks.commands import LOOPBACK_ONLY, program
from benchmarks.fetch import by_aiohttp
from benchmarks.support import as_files, corpus_argument, corpus_pages, print_table, serve
from benchmarks.timing import median_ms

PEER_SERVER = ("mcp-server-fetch", "--ignore-robots-txt", "--allow-private-ips")


async def main(corpus: Path) -> None:
    documents = inputs.documents()
    bodies = {"1 KB": bytes(inputs.KB), "4 MB": bytes(4 * inputs.MB)}
    pages = as_files(corpus_pages(corpus, every=64))
    files = {f"/read{number}": document for number, document in enumerate(documents.values())} | pages
    files |= {f"/fetch{len(body)}": ("application/octet-stream", body) for body in bodies.values()}

    async def by_peer(url: str, convert: Callable[[bytes], object] = len) -> None:
        convert(await by_aiohttp(session, url))

    with serve(files) as base:
        async with open_doors() as doors, aiohttp.ClientSession() as session, over_mcp(*PEER_SERVER) as peer_mcp:
            rows = []
            for number, (name, (content_type, _)) in enumerate(documents.items()):
                url = f"{base}/read{number}"
                peer, convert = next(iter(peers.converters_for(content_type).items()))
                times = [
                    *await doors.times("read", partial(unseen, url)),
                    await median_ms(partial(by_peer, url, convert)),
                ]
                rows.append([f"Read {name}", *times, f"aiohttp, {peer}"])
            for name, body in bodies.items():
                url = f"{base}/fetch{len(body)}"
                times = await doors.times("fetch", partial(str, url), max_bytes=len(body))
                rows.append([f"Fetch {name}", *times, await median_ms(partial(by_peer, url)), "aiohttp"])
            print_table(["Median ms a call", *DOORS, "Peer", "which is"], rows)

            tools = {"fetchwell": partial(doors.mcp, "read_url"), "mcp-server-fetch": partial(peer_mcp, "fetch")}
            await compare_tools(tools, [base + path for path in pages], warm_up=f"{base}/read0")


async def first_tool_list(name: str, *arguments: str) -> float:
    start = time.perf_counter()
    async with mcp.Client(
        mcp.StdioServerParameters(command=program(name), args=arguments, env=LOOPBACK_ONLY)
    ) as client:
        await client.list_tools()
        return 1000 * (time.perf_counter() - start)


async def compare_tools(tools: dict[str, Tool], urls: list[str], warm_up: str) -> None:
    """Each page once, so nothing is cached. Only pages that both tools could read count."""
    for tool in tools.values():
        await tool(url=warm_up)
    times = []
    for url in urls:
        marks = [time.perf_counter()]
        try:
            for tool in tools.values():
                await tool(url=url)
                marks.append(time.perf_counter())
        except LookupError:
            continue
        times.append([1000 * (end - start) for start, end in pairwise(marks)])
    rows = [
        [name, *(average(column) for column in zip(*times, strict=True))]
        for name, average in (("A page, mean", mean), ("A page, median", median))
    ]
    starts = [[await first_tool_list(*server) for server in (("fetchwell", "mcp"), PEER_SERVER)] for _ in range(7)]
    rows.append(["From the start to the first tool list", *map(median, zip(*starts, strict=True))])
    print_table([f"Over MCP, ms; {len(times)} corpus pages", *tools], rows)


if __name__ == "__main__":
    asyncio.run(main(corpus_argument(__doc__)))
