"""How many pages one process holds at once, from the first byte of a request to the last byte of its reply.

A key gets another place only while it holds fewer than are free. So one key takes half at most, busy keys settle at
equal shares, and room remains for a key that has none.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fetchwell.core.limits import MB
from fetchwell.service.errors import RateLimited
from fetchwell.service.keyring import Key

RETRY_SECS = 0.05
"""How often a request that waits its turn asks again."""


class Capacity:
    def __init__(self, places: int) -> None:
        self._places = places
        self._held: Counter[str] = Counter()
        self._waiting: Counter[str] = Counter()
        self.taken = 0

    def take(self, key: Key) -> None:
        """Take one place, or raise at once."""
        held = self._held[key.digest]
        if held >= self._places - self.taken:
            raise RateLimited("The service is at capacity. Try again in a second.", held)
        self.add(key, 1)

    async def take_within(self, key: Key, seconds: float) -> None:
        """Wait for a place. Waiting is not free, so a key has no more requests waiting than its concurrency."""
        if self._waiting[key.digest] < key.concurrency:
            self._waiting[key.digest] += 1
            try:
                for _ in range(int(seconds / RETRY_SECS)):
                    with suppress(RateLimited):
                        return self.take(key)
                    await asyncio.sleep(RETRY_SECS)
            finally:
                self._waiting[key.digest] -= 1
        return self.take(key)

    def add(self, key: Key, places: int) -> None:
        self._held[key.digest] += places
        self.taken += places

    def give_back(self, key: Key, places: int) -> None:
        self._held[key.digest] -= places
        self.taken -= places

    @contextmanager
    def sending(self, key: Key, size: int) -> Iterator[None]:
        """Each MB of a reply counts as a place against its own key, so one that reads slowly cannot pile them up."""
        self._held[key.digest] += size // MB
        try:
            yield
        finally:
            self._held[key.digest] -= size // MB
