"""Whose job runs next. Callers share the CPU by the time that they have used lately, whatever they read.

Within a lane, the caller who has used least goes first. Across lanes, the system would give a job of low priority
almost nothing while ordinary ones keep coming. So a caller who has used more than that job's owner, since
the owner arrived, is held back.
"""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any

from fetchwell.engine.workers.jobs import Job, Lane

_HALF_LIFE_SECS = 0.5
_LEEWAY_CPU_SECS = 0.1
"""A lead so small holds nobody back, so a caller with a few pages never waits for another's documents."""
_FORGOTTEN_CPU_SECS = 1e-4


class FairQueue:
    def __init__(self, cores: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._cores = cores
        self._clock = clock
        self._aged_at = clock()
        self._used: dict[str, float] = {}
        self._behind_on_arrival: dict[str, float] = {}
        """Time spent away earns no right to hold others back, or each new document would stall a busy caller."""
        self._waiting: defaultdict[Lane, dict[str, deque[Job[Any]]]] = defaultdict(dict)

    @property
    def lanes(self) -> list[Lane]:
        """Those in which a job waits."""
        return [lane for lane, callers in self._waiting.items() if callers]

    def waiting(self, lane: Lane, caller: str) -> int:
        return len(self._waiting[lane].get(caller, ()))

    def add(self, job: Job[Any]) -> None:
        if job.lane.niceness and job.caller not in self._waiting[job.lane]:
            self._age()
            self._behind_on_arrival[job.caller] = max(self._used.values(), default=0) - self._used.get(job.caller, 0)
        self._waiting[job.lane].setdefault(job.caller, deque()).append(job)

    def remove(self, job: Job[Any]) -> None:
        callers = self._waiting[job.lane]
        jobs = callers.pop(job.caller)
        jobs.remove(job)
        if jobs:
            callers[job.caller] = jobs  # now last, so that equals take turns

    def clear(self) -> list[Job[Any]]:
        jobs = [job for callers in self._waiting.values() for jobs in callers.values() for job in jobs]
        self._waiting.clear()
        return jobs

    def charge(self, caller: str, cpu_secs: float) -> None:
        self._age()
        self._used[caller] = self._used.get(caller, 0) + cpu_secs

    def next_up(self, lane: Lane, running: Sequence[Job[Any]]) -> list[Job[Any]]:
        """The jobs that may start now beside those that are `running` in any lane, best claim first."""
        self._age()
        held = Counter(job.caller for job in running if job.lane is lane)
        turns = [
            (turn, self._used.get(caller, 0), job)
            for caller, jobs in self._waiting[lane].items()
            if not self._is_held_back(caller, lane, running)
            for turn, job in zip(range(held[caller], lane.size), jobs, strict=False)
        ]
        turns.sort(key=lambda entry: entry[:2])
        return [job for _, _, job in turns[: lane.size + 1 - held.total()]]

    def room(self, lane: Lane, caller: str, running: Sequence[Job[Any]]) -> int:
        """How many jobs a caller could start now, leaving the spare worker free and nobody waiting."""
        if self._waiting[lane] or self._is_held_back(caller, lane, running):
            return 0
        return min(lane.size, self._cores) - sum(job.lane is lane for job in running)

    def _is_held_back(self, caller: str, lane: Lane, running: Sequence[Job[Any]]) -> bool:
        if len(running) + 1 < self._cores:  # a core is free, beside the one that the event loop needs
            return False
        owners = {job.caller for job in running if job.lane.niceness > lane.niceness}
        levels = (self._used.get(owner, 0) + self._behind_on_arrival.get(owner, 0) for owner in owners)
        return any(self._used.get(caller, 0) > level + _LEEWAY_CPU_SECS for level in levels)

    def _age(self) -> None:
        if (elapsed := self._clock() - self._aged_at) > _HALF_LIFE_SECS / 10:
            self._aged_at += elapsed
            left = 0.5 ** (elapsed / _HALF_LIFE_SECS)
            self._used, self._behind_on_arrival = _scaled(self._used, left), _scaled(self._behind_on_arrival, left)


def _scaled(cpu_secs: dict[str, float], factor: float) -> dict[str, float]:
    return {caller: secs * factor for caller, secs in cpu_secs.items() if secs > _FORGOTTEN_CPU_SECS}
