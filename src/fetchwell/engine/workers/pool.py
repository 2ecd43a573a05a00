"""Worker processes. One that hangs, crashes or outgrows its memory is replaced, and only its own job fails.

They are plain subprocesses: `multiprocessing` would run the caller's `__main__` again, and its pools break as a whole
when one worker is killed. Each has a thread that talks to it, so the pool needs no event loop and serves any.
Workers start in the background, and a job gets whichever is ready first.
"""

import atexit
import math
import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar
from weakref import WeakSet

from fetchwell.core.errors import Closed, FetchError, queued_too_long, timed_out
from fetchwell.core.limits import MAX_QUEUE_SECS, MAX_TIMEOUT_SECS
from fetchwell.engine.workers.jobs import Job, Lane, uncancellable
from fetchwell.engine.workers.shares import FairQueue
from fetchwell.engine.workers.worker import Worker
from fetchwell.system.forks import after_fork
from fetchwell.system.processes import cores

T = TypeVar("T")

# Most abandoned jobs end sooner than a new worker would start.
_GRACE_SECS = 0.25
_WATCH_SECS = 0.05
_CHECK_UP_SECS = 1
"""Short jobs cannot take much memory each, so a worker that runs only those is looked at less often."""


@dataclass(eq=False)
class _Slot:
    """A worker's place in the pool. It is starting, then idle or busy in turns, then ending."""

    worker: Worker
    starting: bool = True
    job: Job[Any] | None = None
    charged_secs: float = 0
    busy_since: float = 0
    watched_at: float = field(default_factory=time.monotonic)
    inbox: SimpleQueue[Job[Any] | None] = field(default_factory=SimpleQueue)
    ended: Future[None] = field(default_factory=uncancellable)


class Allowance:
    """The time that a blocking caller's jobs may take in all."""

    def __init__(self, timeout_secs: float) -> None:
        self.timeout_secs = self.seconds_left = timeout_secs


class WorkerPool:
    """Safe from any thread. After a fork it is empty, and starts workers of its own."""

    def __init__(self) -> None:
        self._closed = False
        self._reset()
        _pools.add(self)

    def _reset(self) -> None:
        self._lock = threading.RLock()  # the garbage collector may call `close` on a thread that holds it
        self._queue = FairQueue(cores())
        self._slots: list[_Slot] = []
        self._idle: list[_Slot] = []
        self._needs_watching = threading.Event()
        self._has_watcher = False

    def warm(self, lane: Lane, count: int) -> None:
        """Have this many of the lane's workers started, or starting."""
        with self._lock:
            self._start(lane, count - sum(slot.worker.lane is lane for slot in self._slots))

    def room(self, lane: Lane, caller: str) -> int:
        """How many jobs of this caller's could run at once, without another having to wait."""
        with self._lock:
            return self._queue.room(lane, caller, self._running())

    def waiting(self, lane: Lane, caller: str) -> int:
        """How many of this caller's jobs have no worker yet."""
        with self._lock:
            return self._queue.waiting(lane, caller)

    def submit(self, *jobs: Job[Any]) -> None:
        """Whoever stops waiting for a job must `abandon` it."""
        with self._lock:
            if self._closed:
                raise Closed
            for job in jobs:
                self._queue.add(job)
            self._dispatch()

    def abandon(self, job: Job[Any]) -> None:
        """Does nothing to a job that has ended."""
        with self._lock:
            if not job.dequeued.done():
                self._queue.remove(job)
            for slot in self._slots:
                if slot.job is job:
                    slot.worker.kill_at = time.monotonic() + _GRACE_SECS

    def run(self, job: Job[T], timeout_secs: float) -> T:
        """Block until the job ends. Its time starts when it has a worker."""
        result: T = self.run_all([job], Allowance(timeout_secs))[0]
        return result

    def run_all(self, jobs: list[Job[Any]], allowance: Allowance) -> list[Any]:
        """Block until they all end. Their time starts when each has a worker."""
        self.submit(*jobs)
        try:
            if wait([job.dequeued for job in jobs], MAX_QUEUE_SECS).not_done:
                raise queued_too_long()
            deadline = time.monotonic() + allowance.seconds_left
            results = [job.outcome.result(deadline - time.monotonic()) for job in jobs]
            allowance.seconds_left = deadline - time.monotonic()
            return results
        except TimeoutError:
            raise timed_out(allowance.timeout_secs) from None
        finally:
            for job in jobs:
                self.abandon(job)

    def close(self) -> list[Future[None]]:
        """Fail every job and kill every worker. Each future is done when one of the processes is gone."""
        with self._lock:
            self._closed = True
            self._needs_watching.set()
            for job in self._queue.clear():
                job.refuse(Closed())
            for slot in self._slots:
                slot.worker.kill()
                slot.inbox.put(None)
            return [slot.ended for slot in self._slots]

    def _running(self) -> list[Job[Any]]:
        return [slot.job for slot in self._slots if slot.job]

    def _dispatch(self) -> None:
        for lane in self._queue.lanes:
            for job in self._queue.next_up(lane, self._running()):
                if not (slot := self._take_idle(lane)):
                    self._start(lane, len(self._unprovided(lane)))
                    break
                self._queue.remove(job)
                slot.job, slot.busy_since = job, time.monotonic()
                job.dequeued.set_result(None)
                slot.inbox.put(job)
                self._needs_watching.set()

    def _take_idle(self, lane: Lane) -> _Slot | None:
        """The one that worked last, whose caches are warm."""
        for slot in self._idle[::-1]:
            if slot.worker.lane is lane:
                self._idle.remove(slot)
                if slot.worker.is_fit:
                    return slot
                slot.inbox.put(None)
        return None

    def _unprovided(self, lane: Lane) -> list[Job[Any]]:
        """The jobs that could start, and for which no worker is starting."""
        starting = sum(slot.starting and slot.worker.lane is lane for slot in self._slots)
        return self._queue.next_up(lane, self._running())[starting:]

    def _start(self, lane: Lane, count: int) -> None:
        for _ in range(0 if self._closed else count):
            if not self._has_watcher:
                threading.Thread(target=self._watch, name="fetchwell-watcher", daemon=True).start()
                self._has_watcher = True
            slot = _Slot(Worker(lane))
            slot.worker.kill_at = time.monotonic() + MAX_TIMEOUT_SECS
            threading.Thread(target=self._serve, args=(slot,), name="fetchwell-worker", daemon=True).start()
            self._slots.append(slot)
            self._needs_watching.set()

    def _serve(self, slot: _Slot) -> None:
        try:
            slot.worker.start()
            self._free(slot)
            while self._run_next(slot):
                pass
        except FetchError as error:
            with self._lock:  # a failure to start concerns only a job that would be left waiting
                slot.starting = False
                for job in self._unprovided(slot.worker.lane)[:1]:
                    self._queue.remove(job)
                    job.refuse(error)
        finally:
            slot.worker.end()
            with self._lock:
                self._slots.remove(slot)
                slot.ended.set_result(None)
                self._dispatch()

    def _run_next(self, slot: _Slot) -> bool:
        if not (job := slot.inbox.get()):
            return False
        try:
            result = slot.worker.run(job.function, job.arguments, job.body)
        except Exception as error:  # noqa: BLE001 (raised again in the caller)
            self._free(slot)
            job.outcome.set_exception(Closed() if self._closed else error)
        else:
            self._free(slot)  # first, or the caller's next job would find no idle worker and start another
            job.outcome.set_result(result)
        return True

    def _free(self, slot: _Slot) -> None:
        with self._lock:
            self._charge(slot)
            slot.starting, slot.job, slot.worker.kill_at = False, None, math.inf
            if slot.worker.is_fit:
                self._idle.append(slot)
            else:
                slot.inbox.put(None)
            self._dispatch()

    def _charge(self, slot: _Slot) -> None:
        used = max(slot.worker.cpu_secs - slot.charged_secs, 0)
        slot.charged_secs += used
        if slot.job:
            self._queue.charge(slot.job.caller, used)

    def _watch(self) -> None:
        while self._needs_watching.wait() and not self._closed:
            time.sleep(_WATCH_SECS)
            now = time.monotonic()
            for slot in self._slots.copy():
                if slot.job and (now - slot.busy_since > _WATCH_SECS or now - slot.watched_at > _CHECK_UP_SECS):
                    slot.watched_at = now
                    slot.worker.watch()
            with self._lock:
                for slot in self._slots:
                    self._charge(slot)
                    if slot.worker.kill_at < time.monotonic():
                        slot.worker.kill()
                self._dispatch()  # the shares have moved
                if not (self._closed or any(slot.job or slot.starting for slot in self._slots)):
                    self._needs_watching.clear()

    def _disown(self) -> None:
        for slot in self._slots:
            slot.worker.disown()
        self._reset()


_pools: WeakSet[WorkerPool] = WeakSet()


@after_fork
def _disown_all() -> None:
    for pool in _pools:
        pool._disown()


@atexit.register
def _close_all() -> None:
    for pool in list(_pools):
        wait(pool.close())
