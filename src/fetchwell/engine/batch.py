"""Many reads at once, politely to each host. One URL's failure costs no other its result."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from fetchwell.core.errors import CircuitOpen, FetchError
from fetchwell.core.models import Page
from fetchwell.net.urls import parse_url

# A few bad URLs in a row open a breaker. Only after so many openings with no success between is the host given up.
_MAX_OPENINGS = 10


@dataclass(slots=True)
class _Host:
    urls: deque[str] = field(default_factory=deque)
    next_start: float = 0
    openings: int = 0
    forgiven: int = 0
    """Counts up to give the host a new caller's name, and so a closed breaker."""


@dataclass(kw_only=True)
class Batch:
    read: Callable[[str, str], Awaitable[Page]]
    """Takes the URL and a caller's name."""
    crawl_delay: Callable[[str], Awaitable[float]]
    deliver: Callable[[str, Page | FetchError], None]
    concurrency: int
    per_host: int
    delay: float

    async def run(self, urls: Iterable[str]) -> None:
        hosts: defaultdict[str, _Host] = defaultdict(_Host)
        for url in urls:
            try:
                hosts[parse_url(url).host].urls.append(url)
            except FetchError as error:
                self.deliver(url, error)
        # A lane reads one host's URLs in turn. Every host gets its first lane before any gets a second.
        lanes = (host for lane in range(self.per_host) for host in hosts.values() if len(host.urls) > lane)

        async def work() -> None:
            for host in lanes:
                while host.urls:
                    url = host.urls.popleft()
                    self.deliver(url, await self._outcome(url, host))

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self.concurrency):
                    group.create_task(work())
        except ExceptionGroup as failures:  # from `deliver`: a full disk or a closed pipe
            raise failures.exceptions[0] from None

    async def _outcome(self, url: str, host: _Host) -> Page | FetchError:
        await self._wait_for_turn(url, host)
        while True:
            forgiven = host.forgiven
            try:
                page = await self.read(url, str(forgiven))
            except CircuitOpen as error:
                if host.openings >= _MAX_OPENINGS:
                    return error
                if host.forgiven == forgiven:
                    host.forgiven += 1
                    host.openings += 1
            except FetchError as error:
                return error
            else:
                host.openings = 0
                return page

    async def _wait_for_turn(self, url: str, host: _Host) -> None:
        delay = self.delay
        with suppress(FetchError):  # the read will meet it again and report it
            delay = max(delay, await self.crawl_delay(url))
        if delay:
            now = asyncio.get_running_loop().time()
            start = max(now, host.next_start)
            host.next_start = start + delay
            await asyncio.sleep(start - now)
