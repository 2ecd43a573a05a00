"""Conversion in a worker for callers with no client. They share one pool, which lasts as long as the process."""

from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import convert_source
from fetchwell.engine.workers.jobs import Job, Lane
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.system.processes import cores

_pool = WorkerPool()
_lanes: dict[int, Lane] = {}


def convert_in_worker(source: Source, style: Style, workers: int | None, timeout_secs: float) -> Page:
    size = workers or cores()
    lane = _lanes.setdefault(size, Lane(size))
    return _pool.run(Job(lane, convert_source, source, style), timeout_secs)
