"""A warm client for each of fetchwell's doors, and one way to make the same call through them all."""

import asyncio
import itertools
import json
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
import mcp

from benchmarks.commands import LOOPBACK_ONLY, program, run
from benchmarks.fetch import POLICY
from benchmarks.timing import median_ms
from benchmarks.traffic import fetchwell_service
from fetchwell import AsyncClient, Client

Tool = Callable[..., Awaitable[Any]]
DOORS = ("Blocking", "Async", "Command", "JSON-RPC", "MCP", "Service")

_TOOLS = {"read": "read_url", "read_many": "read_url", "map": "map_site", "fetch": "fetch_url"}
_ROUTES = {"read": "/v1/read", "map": "/v2/map"}
_UNSEEN = itertools.count()


def unseen(url: str) -> str:
    """Bytes that were seen at the same URL would not be converted again."""
    return f"{url}?{next(_UNSEEN)}"


@asynccontextmanager
async def over_mcp(name: str, *arguments: str) -> AsyncIterator[Tool]:
    server = mcp.StdioServerParameters(command=program(name), args=arguments, env=LOOPBACK_ONLY)
    async with mcp.Client(server) as client:

        async def call(tool: str, **options: object) -> None:
            if (result := await client.call_tool(tool, options)).is_error:
                raise LookupError(result.content)

        yield call


@asynccontextmanager
async def over_rpc(*flags: str) -> AsyncIterator[Tool]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "limit": 2**28}
    process = await asyncio.create_subprocess_exec(program("fetchwell"), "rpc", *flags, env=LOOPBACK_ONLY, **pipes)

    async def call(tool: str, **options: object) -> object:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": options}}
        process.stdin.write(json.dumps(request).encode() + b"\n")
        return json.loads(await process.stdout.readline())["result"]

    try:
        yield call
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


@dataclass
class Doors:
    blocking: Client
    client: AsyncClient
    flags: list[str]
    rpc: Tool
    mcp: Tool
    service: aiohttp.ClientSession

    async def times(self, method: str, target: Callable[[], str | list[str]], **options: Any) -> list[float | str]:
        """Median ms of a client's `method` through each door that has the like. `target` gives each call its URL."""
        flags = [*self.flags, *(f"--{name.replace('_', '-')}={value}" for name, value in options.items())]
        slow, field = options | {"timeout_secs": 120}, "urls" if method == "read_many" else "url"

        def by_command() -> None:
            words = ["read", *target()] if method == "read_many" else [method, target()]
            run("fetchwell", *words, *flags, "--timeout=120")

        async def by_service() -> None:
            async with self.service.post(_ROUTES[method], json={"url": target(), **slow}) as response:
                await response.json()

        ways = [
            lambda: getattr(self.blocking, method)(target(), **slow),
            lambda: getattr(self.client, method)(target(), **slow),
            by_command,
            lambda: self.rpc(_TOOLS[method], **{field: target()}, **slow),
            lambda: self.mcp(_TOOLS[method], **{field: target()}, **slow),
            by_service if method in _ROUTES else None,
        ]
        return [await median_ms(way) if way else "" for way in ways]


@asynccontextmanager
async def open_doors(proxy: str | None = None) -> AsyncIterator[Doors]:
    flags = ["--proxy", proxy or "off"]
    async with AsyncExitStack() as stack:
        service = stack.enter_context(fetchwell_service(*flags, "--ocr"))
        key = {"Authorization": f"Bearer {service.key}"}
        yield Doors(
            stack.enter_context(Client(policy=POLICY, proxy=proxy)),
            await stack.enter_async_context(AsyncClient(policy=POLICY, proxy=proxy)),
            flags,
            await stack.enter_async_context(over_rpc(*flags)),
            await stack.enter_async_context(over_mcp("fetchwell", "mcp", *flags)),
            await stack.enter_async_context(aiohttp.ClientSession(service.url, headers=key, raise_for_status=True)),
        )
