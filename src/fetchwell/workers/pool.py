"""Worker processes. One that hangs or crashes is replaced, and only its own call fails.

They are plain subprocesses: `multiprocessing` would run the caller's `__main__` again, and its pools break as a whole
when one worker is killed.
"""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from weakref import WeakValueDictionary

from fetchwell.errors import FetchError, InternalError
from fetchwell.limits import MB
from fetchwell.models import Page, Source, Style
from fetchwell.net.body import Body
from fetchwell.workers.frames import HEADER, frame

# Most abandoned jobs end sooner than a new worker would start.
_GRACE_SECS = 0.25
_HEAVY_NICENESS = 10


class WorkerPool:
    """Heavy jobs have workers of their own, at low priority, so that ordinary pages never wait behind them."""

    def __init__(self, count: int, *, one_lane: bool = False) -> None:
        self._light = _Lane(count, niceness=0)
        self._heavy = self._light if one_lane else _Lane(count, niceness=_HEAVY_NICENESS)

    async def convert(self, source: Source, body: Body | None, style: Style, *, heavy: bool, caller: str) -> Page:
        return await (self._heavy if heavy else self._light).convert(source, body, style, caller)

    async def start(self) -> None:
        await self._light.start()

    async def close(self) -> None:
        await self._light.close()
        await self._heavy.close()


class _Lane:
    def __init__(self, count: int, niceness: int) -> None:
        self._count = count
        self._niceness = niceness
        # One caller may use `count` workers. One more, started only if needed, is there for everyone else.
        self._slots = asyncio.Semaphore(count + 1)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[Page | FetchError]] = set()

    async def start(self) -> None:
        while len(self._idle) + len(self._jobs) < self._count:
            self._idle.append(await self._spawn())

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        while self._idle:
            await _end(self._idle.pop())

    async def convert(self, source: Source, body: Body | None, style: Style, caller: str) -> Page:
        share = self._shares.setdefault(caller, asyncio.Semaphore(self._count))
        await share.acquire()
        try:
            await self._slots.acquire()
        except asyncio.CancelledError:
            share.release()
            raise

        def finish(job: asyncio.Task[Page | FetchError]) -> None:
            self._jobs.discard(job)
            self._slots.release()
            share.release()

        job = asyncio.create_task(self._run(source, body, style))
        self._jobs.add(job)
        job.add_done_callback(finish)
        try:
            outcome = await asyncio.shield(job)
        except asyncio.CancelledError:
            job.get_loop().call_later(_GRACE_SECS, job.cancel)
            raise
        if isinstance(outcome, FetchError):
            raise outcome
        return outcome

    async def _run(self, source: Source, body: Body | None, style: Style) -> Page | FetchError:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        try:
            worker = self._idle.pop() if self._idle else await self._spawn()
        except OSError as error:
            return InternalError(f"Could not start a conversion worker: {error.strerror}. Try again.")
        assert worker.stdin and worker.stdout
        outcome: Page | FetchError
        retire = True
        try:
            worker.stdin.write(frame((source, body.size if body else 0, style)))
            for chunk in body.chunks() if body else ():  # copying 50 MB at once would hold up every other call
                worker.stdin.write(chunk)
                await worker.stdin.drain()
            (size,) = HEADER.unpack(await worker.stdout.readexactly(HEADER.size))
            outcome, retire = pickle.loads(await worker.stdout.readexactly(size))
        except (asyncio.IncompleteReadError, OSError, RuntimeError, ValueError):
            outcome = InternalError("The converter crashed or ran out of memory on this content.")
        finally:
            if retire:
                await _end(worker)
            else:
                self._idle.append(worker)
        return outcome

    async def _spawn(self) -> Process:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "fetchwell.workers.child", str(self._niceness)),
            stdin=PIPE,
            stdout=PIPE,
            limit=MB,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the parent, which may want to finish its calls first. A new session would do that too, but
            # Linux shares the CPU evenly among sessions, whatever their niceness.
            process_group=None if sys.platform == "win32" else 0,
        )


async def _end(worker: Process) -> None:
    if worker.returncode is None:
        with suppress(OSError):  # not `worker.kill()`, which reaps a dead child behind asyncio's back
            os.kill(worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    await worker.communicate()  # reads its pipe to the end, which closes it
