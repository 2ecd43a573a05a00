"""Brings the pool's results to the event loop: at once, or in groups while the workers have a backlog.

A loop that is woken for each page finds the processor's caches emptied by a conversion, and bills each page in a commit
of its own. A group costs it far less a page, and every call in the queue gains that time.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_GATHER_SECS = 0.04


class Handover:
    def __init__(self, has_backlog: Callable[[], bool]) -> None:
        self._has_backlog = has_backlog
        self._lock = threading.Lock()
        self._ready: list[asyncio.Future[None]] = []

    async def result(self, future: Future[T]) -> T:
        if not future.done():
            waiter = asyncio.get_running_loop().create_future()
            future.add_done_callback(lambda _: self._add(waiter))
            await waiter
        return future.result()

    def _add(self, waiter: asyncio.Future[None]) -> None:
        """On one of the pool's threads."""
        with self._lock:
            is_first = not self._ready
            self._ready.append(waiter)
        loop = waiter.get_loop()
        with suppress(RuntimeError):  # the loop has closed
            if not self._has_backlog():
                loop.call_soon_threadsafe(self._deliver)
            elif is_first:
                loop.call_soon_threadsafe(loop.call_later, _GATHER_SECS, self._deliver)

    def _deliver(self) -> None:
        with self._lock:
            ready, self._ready = self._ready, []
        for waiter in ready:
            if not waiter.done():
                waiter.set_result(None)
