"""Brings the pool's results to the event loop: at once, or in groups while their caller has a backlog.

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

_GATHER_SECS = 0.05


class Handover:
    def __init__(self, has_backlog: Callable[[str], bool]) -> None:
        self._has_backlog = has_backlog
        self._lock = threading.Lock()
        self._ready: list[asyncio.Future[None]] = []

    async def result(self, future: Future[T], caller: str) -> T:
        if not future.done():
            waiter = asyncio.get_running_loop().create_future()
            future.add_done_callback(lambda _: self._add(waiter, caller))
            await waiter
        return future.result()

    def _add(self, waiter: asyncio.Future[None], caller: str) -> None:
        """On one of the pool's threads."""
        with self._lock:
            group = self._ready
            group.append(waiter)
            is_first = len(group) == 1
        loop = waiter.get_loop()
        with suppress(RuntimeError):  # the loop has closed
            if not self._has_backlog(caller):
                loop.call_soon_threadsafe(self._deliver, group)
            elif is_first:
                loop.call_soon_threadsafe(loop.call_later, _GATHER_SECS, self._deliver, group)

    def _deliver(self, group: list[asyncio.Future[None]]) -> None:
        with self._lock:
            if group is not self._ready:  # it has gone already
                return
            self._ready = []
        for waiter in group:
            if not waiter.done():
                waiter.set_result(None)
