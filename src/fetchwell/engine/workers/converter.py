"""Where a download is converted: on a thread, or in a worker. Waiting for either does not spend the call's time."""

import asyncio
import weakref
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import (
    check_workers,
    convert_body,
    convert_source,
    is_long,
    needs_worker,
)
from fetchwell.engine.workers.handover import Handover
from fetchwell.engine.workers.jobs import Job, Lane
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.engine.workers.spawning import LOAD_HTML_CONVERTER
from fetchwell.engine.workers.spreading import Budget, Steps, convert_in_time, document_steps, reading_secs
from fetchwell.system.processes import cores
from fetchwell.system.threads import on_own_thread

if TYPE_CHECKING:  # a door may start the workers first, and load the network's libraries while they load theirs
    from fetchwell.net.body import Body
    from fetchwell.net.call import Call

T = TypeVar("T")

_MAX_THREADS = 8
_LOW_PRIORITY = 10
_BACKLOG_A_WORKER = 4
"""A burst at half load seldom queues this many, so its calls are not held back."""


class Converter:
    """Documents and very long pages have a lane of their own, so that ordinary pages never wait behind them.

    Args:
        workers: The size of each lane. None sends only documents to workers, up to one a core, and 0 nothing.
        shared: It serves strangers, so it starts warm, and heavy jobs yield the CPU to ordinary ones. With one user,
            a low priority would only let that user's other programs starve a document past its deadline.
        one_lane: It converts one thing at a time, so one kind of worker does for all.
    """

    def __init__(self, workers: int | None = None, *, shared: bool = False, one_lane: bool = False) -> None:
        check_workers(workers)
        self._pool = WorkerPool()
        weakref.finalize(self, self._pool.close)
        self._threads = asyncio.Semaphore(_MAX_THREADS)
        self._document_thread = asyncio.Semaphore(1)  # more would spend their deadlines waiting for PDFium's lock
        self._shared = shared
        self._light = Lane(workers, warm_up=LOAD_HTML_CONVERTER) if workers else None
        heavy = Lane(workers or cores(), niceness=_LOW_PRIORITY if shared else 0)
        self._heavy = self._light if one_lane or workers == 0 else heavy
        self._handover = Handover(partial(_has_backlog, self._pool, self._light))

    def start(self) -> None:
        if self._light:
            self._pool.warm(self._light, self._light.size if self._shared else 1)
        if self._heavy and self._shared:
            self._pool.warm(self._heavy, 1)

    async def close(self) -> None:
        await asyncio.gather(*map(asyncio.wrap_future, self._pool.close()))

    async def convert(self, source: Source, body: "Body | None", style: Style, call: "Call") -> Page:
        """`body`, if given, stands for `source.data`."""
        if body:
            source = replace(source, data=body.head)
        if not (is_document := needs_worker(source, style)):
            lane = self._heavy if self._light and is_long(source, body) else self._light
        elif source.truncated:  # it will be refused unopened, for which its start is enough
            lane, body = self._light or self._heavy, None
        else:
            lane = self._heavy
        if not lane:
            return await self._convert_on_thread(source, body, style, call)
        if is_document:
            return await self._follow(document_steps(source, body, style, self._budget(lane, call)), call)
        function = convert_body if body else convert_source
        return await self.run(Job(lane, function, source, style, body=body, caller=call.caller), call)

    async def run_killably(self, function: Callable[..., T], *arguments: object, call: "Call") -> T:
        """For work that the caller's options can make endless. With no workers, it runs on unseen at the deadline."""
        if not self._heavy:
            return await on_own_thread(lambda: function(*arguments))
        return await self.run(Job(self._heavy, function, *arguments, caller=call.caller), call)

    async def parse(self, function: Callable[[bytes, Source], T], body: "Body", source: Source, call: "Call") -> T:
        """For text that becomes something other than a page."""
        if lane := self._heavy if self._light and is_long(source, body) else self._light:
            return await self.run(Job(lane, function, source, body=body, caller=call.caller), call)
        return await on_own_thread(lambda: function(body.read(), source))

    async def run(self, job: Job[T], call: "Call") -> T:
        """Run any job. If the call ends first, its worker is killed."""
        return (await self._run_all([job], call))[0]

    def _budget(self, lane: Lane, call: "Call") -> Budget:
        return Budget(self._pool, lane, lambda: call.seconds_left, call.caller)

    async def _follow(self, steps: Steps, call: "Call") -> Page:
        step = next(steps)
        while not isinstance(step, Page):
            step = steps.send(await self._run_all(step, call))
        return step

    async def _run_all(self, jobs: list[Job[T]], call: "Call") -> list[T]:
        self._pool.submit(*jobs)
        try:
            for job in jobs:
                if not job.dequeued.done():
                    async with call.queued():
                        await self._handover.result(job.dequeued, job.caller)
            return [await self._handover.result(job.outcome, job.caller) for job in jobs]
        finally:
            for job in jobs:
                self._pool.abandon(job)

    async def _convert_on_thread(self, source: Source, body: "Body | None", style: Style, call: "Call") -> Page:
        """At the deadline the call ends, and its conversion runs on unseen."""
        threads = self._document_thread if needs_worker(source, style) else self._threads
        async with call.queued():
            await threads.acquire()
        try:
            seconds = reading_secs(call.seconds_left)
            return await on_own_thread(
                lambda: convert_in_time(body.read() if body else source.data, seconds, source, style)
            )
        finally:
            threads.release()


def _has_backlog(pool: WorkerPool, lane: Lane | None, caller: str) -> bool:
    """Whether enough of its jobs wait to keep the workers busy until it has been answered and has sent more."""
    return lane is not None and pool.waiting(lane, caller) >= _BACKLOG_A_WORKER * lane.size
