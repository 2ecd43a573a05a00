"""Jobs for callers with no client. They share one pool, which lasts as long as the process."""

from collections.abc import Callable

from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.jobs import Job, Lane, T
from fetchwell.engine.workers.pool import Allowance, WorkerPool
from fetchwell.engine.workers.spreading import Budget, document_steps
from fetchwell.system.processes import cores

_pool = WorkerPool()
_lanes: dict[int, Lane] = {}


def run_in_worker(function: Callable[..., T], *arguments: object, workers: int | None, timeout_secs: float) -> T:
    return _pool.run(Job(_lane(workers), function, *arguments), timeout_secs)


def convert_in_workers(source: Source, style: Style, workers: int | None, timeout_secs: float) -> Page:
    allowance = Allowance(timeout_secs)
    steps = document_steps(source, None, style, Budget(_pool, _lane(workers), lambda: allowance.seconds_left))
    step = next(steps)
    while not isinstance(step, Page):
        step = steps.send(_pool.run_all(step, allowance))
    return step


def _lane(workers: int | None) -> Lane:
    size = workers or cores()
    return _lanes.setdefault(size, Lane(size))
