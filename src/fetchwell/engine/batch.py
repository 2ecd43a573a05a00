"""Many reads at once, politely to each host. One URL's failure costs no other its result."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from fetchwell.core.errors import CircuitOpen, FetchError
from fetchwell.core.models import Page
from fetchwell.engine.pacing import Pace
from fetchwell.net.urls import parse_url

# A few bad URLs in a row open a breaker. Only after so many openings with no success between is the host given up.
_MAX_OPENINGS = 10
_MAX_REFUSALS = 12


@dataclass(slots=True)
class _Host:
    urls: deque[str] = field(default_factory=deque)
    pace: Pace = field(default_factory=Pace)
    openings: int = 0
    forgiven: int = 0
    """Counts up to give the host a new caller's name, and so a closed breaker."""


@dataclass(kw_only=True)
class Batch:
    read: Callable[[str, str], Awaitable[Page]]
    """Takes the URL and a caller's name."""
    crawl_delay: Callable[[str], Awaitable[float]]
    deliver: Callable[[str, Page | FetchError], Awaitable[None]]
    """No further read takes the place of one that waits here."""
    concurrency: int
    per_host: int
    delay: float

    async def run(self, urls: Iterable[str]) -> None:
        hosts: defaultdict[str, _Host] = defaultdict(_Host)
        for url in urls:
            try:
                hosts[parse_url(url).host].urls.append(url)
            except FetchError as error:
                await self.deliver(url, error)
        # A lane reads one host's URLs in turn. Every host gets its first lane before any gets a second.
        lanes = (host for lane in range(self.per_host) for host in hosts.values() if len(host.urls) > lane)

        async def work() -> None:
            for host in lanes:
                while host.urls:
                    url = host.urls.popleft()
                    await self.deliver(url, await self._outcome(url, host))

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self.concurrency):
                    group.create_task(work())
        except ExceptionGroup as failures:  # from `deliver`: a full disk or a closed pipe
            raise failures.exceptions[0] from None

    async def _outcome(self, url: str, host: _Host) -> Page | FetchError:
        delay, refusals = self.delay, 0
        with suppress(FetchError):  # the read will meet it again and report it
            delay = max(delay, await self.crawl_delay(url))
        while True:
            started, forgiven = await host.pace.wait(delay), host.forgiven
            try:
                page = await self.read(url, str(forgiven))
            except CircuitOpen as error:
                if host.openings >= _MAX_OPENINGS:
                    return error
                if host.forgiven == forgiven:
                    host.forgiven += 1
                    host.openings += 1
            except FetchError as error:
                refusals += 1
                if error.status != 429 or refusals > _MAX_REFUSALS or not host.pace.refused(started, error.retry_after):
                    return error
            else:
                host.openings = 0
                host.pace.accepted()
                return page
