"""Many reads at once, politely to each host. One URL's failure costs no other its result."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from fetchwell.core.errors import CircuitOpen, FetchError, Timeout, UpstreamFailed
from fetchwell.core.options import BatchOptions
from fetchwell.engine.pacing import Pace
from fetchwell.net.urls import parse_url

T = TypeVar("T")
Gate = Callable[[str], AbstractAsyncContextManager[object]]
"""Entered around all the work on one URL. A FetchError that it raises or lets through is that URL's result."""

# This stands in for the breaker, which a few bad URLs in a row would open on all the rest.
_MAX_FAILURES = 50
_MAX_REFUSALS = 12


@dataclass(slots=True)
class _Host:
    pace: Pace
    urls: deque[str] = field(default_factory=deque)
    failures: int = 0
    """In a row."""


@dataclass(kw_only=True)
class Batch(Generic[T]):
    read: Callable[[str], Awaitable[T]]
    crawl_delay: Callable[[str], Awaitable[float]]
    options: BatchOptions
    gate: Gate | None = None

    async def run(self, urls: Iterable[str], deliver: Callable[[str, T | FetchError], Awaitable[None]]) -> None:
        """No further read takes the place of one that waits in `deliver`."""
        hosts: dict[str, _Host] = {}
        for url in urls:
            try:
                name = parse_url(url).host
            except FetchError as error:
                await deliver(url, error)
            else:
                hosts.setdefault(name, _Host(Pace(self.options.patience))).urls.append(url)
        # A lane reads one host's URLs in turn. Every host gets its first lane before any gets a second.
        lanes = (host for lane in range(self.options.per_host) for host in hosts.values())

        async def work() -> None:
            for host in lanes:
                while host.urls:
                    url = host.urls.popleft()
                    await deliver(url, await self._through_gate(url, host))

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self.options.concurrency):
                    group.create_task(work())
        except ExceptionGroup as failures:  # from `deliver`: a full disk or a closed pipe
            raise failures.exceptions[0] from None

    async def _through_gate(self, url: str, host: _Host) -> T | FetchError:
        try:
            async with self.gate(url) if self.gate else nullcontext():
                if isinstance(outcome := await self._outcome(url, host), FetchError):
                    raise outcome
                return outcome
        except FetchError as error:
            return error

    async def _outcome(self, url: str, host: _Host) -> T | FetchError:
        if host.failures >= _MAX_FAILURES:
            return CircuitOpen(f"Its host failed {_MAX_FAILURES} reads in a row, so it was given up. Try again later.")
        delay, refusals = self.options.delay, 0
        with suppress(FetchError):  # the read will meet it again and report it
            delay = max(delay, await self.crawl_delay(url))
        while True:
            started = await host.pace.wait(delay)
            try:
                result = await self.read(url)
            except FetchError as error:
                host.failures += isinstance(error, UpstreamFailed | Timeout)
                refusals += 1
                if error.status != 429 or refusals > _MAX_REFUSALS or not host.pace.refused(started, error.retry_after):
                    return error
            else:
                host.failures = 0
                host.pace.accepted()
                return result
