"""What all the hops of one call share: its policy, its one deadline, and its budgets."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from types import TracebackType
from typing import Self

from fetchwell.core.errors import check_range, queued_too_long, timed_out
from fetchwell.core.limits import MAX_QUEUE_SECS, MAX_TIMEOUT_SECS
from fetchwell.core.models import Need
from fetchwell.net.policy import Policy
from fetchwell.net.redirects import Chain


class Call:
    """As a context manager, it ends whatever runs inside it at the deadline, and raises Timeout."""

    def __init__(
        self,
        policy: Policy,
        timeout_secs: float,
        *,
        caller: str = "",
        cached: bool = False,
        fresh: bool = False,
        accepts_age: float = 0,
        max_age: float = math.inf,
        wait_secs: float = 0,
        breaker: bool = True,
        need: Need | None = None,
    ) -> None:
        check_range("timeout_secs", timeout_secs, MAX_TIMEOUT_SECS, whole=False)
        self.policy = policy
        self.timeout_secs = timeout_secs
        self.caller = caller
        self.cached = cached
        """Whether the cache is read and written at all."""
        self.fresh = fresh
        """Download whatever the cache holds."""
        self.accepts_age = accepts_age
        """A stored reply younger than this is used even if it is stale."""
        self.max_age = max_age
        """A stored reply older than this is not used without asking, even if it is fresh."""
        self.wait_secs = wait_secs
        """How long a rendered page is left to run after it has settled."""
        self.breaker = breaker
        """Whether an open breaker stops the call, and its failures count towards one."""
        self.need = need or Need()
        """How much of a long document is to be converted."""
        self.chain = Chain()
        self.retries_made = 0
        self._loop = asyncio.get_running_loop()
        self.deadline = self._loop.time() + timeout_secs
        self._timer = asyncio.timeout_at(self.deadline)
        self._queued_secs = 0.0

    @property
    def seconds_left(self) -> float:
        return self.deadline - self._loop.time()

    @property
    def expired(self) -> bool:
        return self._timer.expired()

    @asynccontextmanager
    async def queued(self) -> AsyncIterator[None]:
        """Time in our own queue is not the site's. It moves the deadline, by MAX_QUEUE_SECS in all at most."""
        entered = self._loop.time()
        self._timer.reschedule(None)
        try:
            async with asyncio.timeout(MAX_QUEUE_SECS - self._queued_secs):
                yield
        except TimeoutError:
            raise queued_too_long() from None
        finally:
            waited = self._loop.time() - entered
            self._queued_secs += waited
            self.deadline += waited
            self._timer.reschedule(self.deadline)

    async def __aenter__(self) -> Self:
        await self._timer.__aenter__()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            await self._timer.__aexit__(kind, error, traceback)
        except TimeoutError:
            raise timed_out(self.timeout_secs) from None
