"""A key's two limits: calls begun in any one second, and calls under way. A refused call counts against neither."""

import math
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

from fetchwell.service.errors import RateLimited
from fetchwell.service.keyring import Key


class Limiter(Protocol):
    def slot(self, key: Key) -> AbstractAsyncContextManager[None]:
        """Hold one of the key's slots, or raise at once."""

    async def check(self) -> None:
        """Raise if the store does not answer."""

    async def close(self) -> None: ...


def too_fast(key: Key) -> RateLimited:
    message = f"This key is limited to {key.rate} a second. Try again in a second."
    return RateLimited(message, key.rate, reset=math.ceil(time.time() + 1))


def too_many(key: Key) -> RateLimited:
    return RateLimited(f"This key is limited to {key.concurrency} at once. Try again when one ends.", key.concurrency)


class LocalLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._starts: dict[str, deque[float]] = {}
        self._under_way: Counter[str] = Counter()

    @asynccontextmanager
    async def slot(self, key: Key) -> AsyncIterator[None]:
        now = self._clock()
        starts = self._starts.setdefault(key.digest, deque())
        while starts and starts[0] <= now - 1:
            starts.popleft()
        if len(starts) >= key.rate:
            raise too_fast(key)
        if self._under_way[key.digest] >= key.concurrency:
            raise too_many(key)
        starts.append(now)
        self._under_way[key.digest] += 1
        try:
            yield
        finally:
            self._under_way[key.digest] -= 1

    async def check(self) -> None:
        pass

    async def close(self) -> None:
        pass
