"""The processes of one lane. They start in the background, and a job gets whichever is ready first.

For each job that waits, a worker is ready or starting. So no job waits for a start while another worker is free.
"""

import asyncio
from asyncio.subprocess import Process
from contextlib import suppress

from fetchwell.core.errors import Closed, FetchError, InternalError
from fetchwell.core.limits import MAX_TIMEOUT_SECS
from fetchwell.engine.workers.frames import READY
from fetchwell.system import processes


class Processes:
    def __init__(self, niceness: int) -> None:
        self.closed = False
        self._niceness = niceness
        self._all: set[Process] = set()
        self._ready: asyncio.LifoQueue[Process | FetchError] = asyncio.LifoQueue()
        self._starts: set[asyncio.Task[None]] = set()
        self._waiting = 0

    async def start(self, count: int) -> None:
        """The processes exist when this returns, so they load while the caller does."""
        self._start_up_to(count)
        await asyncio.sleep(0)

    async def take(self) -> Process:
        """`give_back` must follow."""
        self._waiting += 1
        try:
            while not self.closed:
                self._start_up_to(self._waiting)
                if isinstance(worker := await self._ready.get(), FetchError):
                    raise worker
                if worker.returncode is None:
                    return worker
                self._all.discard(worker)
            raise Closed
        finally:
            self._waiting -= 1

    async def give_back(self, worker: Process, *, retire: bool) -> None:
        if retire or self.closed:
            self._all.discard(worker)
            await processes.end(worker)
        else:
            self._ready.put_nowait(worker)

    async def close(self) -> None:
        """Workers that were taken are killed, and end when they are given back."""
        self.closed = True
        for worker in self._all:
            if worker.returncode is None:
                processes.kill(worker.pid)
        await asyncio.gather(*self._starts)
        while not self._ready.empty():
            if isinstance(idle := self._ready.get_nowait(), Process):
                await self.give_back(idle, retire=True)
        for _ in range(self._waiting):
            self._ready.put_nowait(Closed())

    def _start_up_to(self, count: int) -> None:
        while self._ready.qsize() + len(self._starts) < count and not self.closed:
            self._starts.add(asyncio.create_task(self._start_one()))

    async def _start_one(self) -> None:
        try:
            outcome = await self._started()
        finally:
            self._starts.discard(asyncio.current_task())
        # A failure concerns only a job that would be left waiting.
        if isinstance(outcome, Process) or self._ready.qsize() + len(self._starts) < self._waiting:
            self._ready.put_nowait(outcome)

    async def _started(self) -> Process | FetchError:
        try:
            worker = await processes.start_module("fetchwell.engine.workers.child", str(self._niceness))
        except OSError as error:
            return InternalError(f"Could not start a conversion worker: {error.strerror}. Try again.")
        self._all.add(worker)
        assert worker.stdout
        is_ready = False
        try:
            with suppress(TimeoutError, asyncio.IncompleteReadError):
                async with asyncio.timeout(0 if self.closed else MAX_TIMEOUT_SECS):
                    await worker.stdout.readuntil(READY)  # past whatever was printed as Python started
                is_ready = True
        finally:
            if not is_ready:
                await self.give_back(worker, retire=True)
        if is_ready:
            return worker
        return Closed() if self.closed else InternalError("A conversion worker failed as it started. Try again.")
