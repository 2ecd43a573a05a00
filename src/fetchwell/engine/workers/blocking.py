"""Jobs for callers with no client. They share one pool, which lasts as long as the process."""

from collections.abc import Callable

from fetchwell.engine.workers.jobs import Job, Lane, T
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.system.processes import cores

_pool = WorkerPool()
_lanes: dict[int, Lane] = {}


def run_in_worker(function: Callable[..., T], *arguments: object, workers: int | None, timeout_secs: float) -> T:
    size = workers or cores()
    lane = _lanes.setdefault(size, Lane(size))
    return _pool.run(Job(lane, function, *arguments), timeout_secs)
