"""Worker processes. One that hangs or crashes is replaced, and only its own call fails.

They are plain subprocesses: `multiprocessing` would run the caller's `__main__` again, and its pools break as a whole
when one worker is killed.
"""

import asyncio
import pickle
from asyncio.subprocess import Process
from weakref import WeakValueDictionary

from fetchwell.core.errors import Closed, FetchError, InternalError
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.frames import HEADER, frame
from fetchwell.engine.workers.processes import Processes
from fetchwell.net.body import Body

# Most abandoned jobs end sooner than a new worker would start.
_GRACE_SECS = 0.25
_HEAVY_NICENESS = 10
_CRASHED = "The converter crashed or ran out of memory on this content."


class WorkerPool:
    """Heavy jobs have workers of their own, so that ordinary pages never wait behind them."""

    def __init__(self, count: int, *, shared: bool = False, one_lane: bool = False) -> None:
        """A `shared` pool serves strangers. It starts warm, and their heavy jobs yield the CPU to ordinary ones.

        With one user, a low priority would only let that user's other work starve a document past its deadline.
        """
        self._light = _Lane(count, warm=count if shared else 1, niceness=0)
        heavy = _Lane(count, warm=1, niceness=_HEAVY_NICENESS) if shared else _Lane(count, warm=0, niceness=0)
        self._heavy = self._light if one_lane else heavy

    async def convert(self, source: Source, body: Body | None, style: Style, *, heavy: bool, caller: str) -> Page:
        return await (self._heavy if heavy else self._light).convert(source, body, style, caller)

    async def start(self) -> None:
        await self._light.start()
        await self._heavy.start()

    async def close(self) -> None:
        await self._light.close()
        await self._heavy.close()


class _Lane:
    def __init__(self, count: int, warm: int, niceness: int) -> None:
        self._count = count
        self._warm = warm
        self._processes = Processes(niceness)
        # One caller may use `count` workers. One more, started only if needed, is there for everyone else.
        self._slots = asyncio.Semaphore(count + 1)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._jobs: set[asyncio.Task[Page | FetchError]] = set()

    async def start(self) -> None:
        await self._processes.start(self._warm)

    async def close(self) -> None:
        await self._processes.close()
        await asyncio.gather(*self._jobs, return_exceptions=True)

    async def convert(self, source: Source, body: Body | None, style: Style, caller: str) -> Page:
        share = self._shares.setdefault(caller, asyncio.Semaphore(self._count))
        await share.acquire()
        try:
            await self._slots.acquire()
        except asyncio.CancelledError:
            share.release()
            raise

        def release() -> None:
            self._slots.release()
            share.release()

        def finish(job: asyncio.Task[Page | FetchError]) -> None:
            self._jobs.discard(job)
            release()

        try:
            worker = await self._processes.take()
        except BaseException:
            release()
            raise
        job = asyncio.create_task(self._run(worker, source, body, style))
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

    async def _run(self, worker: Process, source: Source, body: Body | None, style: Style) -> Page | FetchError:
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
            outcome = Closed() if self._processes.closed else InternalError(_CRASHED)
        finally:
            await self._processes.give_back(worker, retire=retire)
        return outcome
