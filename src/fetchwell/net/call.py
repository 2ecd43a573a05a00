"""What all the hops of one call share: its policy, its one deadline, and its budgets."""

import asyncio
from types import TracebackType
from typing import Self

from fetchwell.core.errors import Timeout, check_range
from fetchwell.core.limits import MAX_TIMEOUT_SECS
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
        breaker: bool = True,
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
        self.breaker = breaker
        """Whether an open breaker stops the call, and its failures count towards one."""
        self.chain = Chain()
        self.retries_made = 0
        self._loop = asyncio.get_running_loop()
        self.deadline = self._loop.time() + timeout_secs
        self._timer = asyncio.timeout_at(self.deadline)

    @property
    def seconds_left(self) -> float:
        return self.deadline - self._loop.time()

    @property
    def expired(self) -> bool:
        return self._timer.expired()

    async def __aenter__(self) -> Self:
        await self._timer.__aenter__()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            await self._timer.__aexit__(kind, error, traceback)
        except TimeoutError:
            raise Timeout(
                f"Timed out after {self.timeout_secs:g} s. Try later, or allow more time (up to {MAX_TIMEOUT_SECS} s)."
            ) from None
