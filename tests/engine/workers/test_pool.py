"""Jobs of any kind, and the limits that hold them."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

import psutil
import pytest

from fetchwell.convert import convert_or_explain
from fetchwell.core.limits import MB
from fetchwell.core.models import Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.jobs import Job, Lane
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.net.body import Body
from tests.engine.workers.support import endless_pdf, hold
from tests.support import fails, wait_until


@pytest.fixture
def run():
    pool = WorkerPool()
    yield lambda *job, timeout_secs=120, **options: pool.run(Job(*job, **options), timeout_secs)
    wait(pool.close())


def test_a_job_is_any_function_and_its_body_comes_first(run):
    lane = Lane(1)
    assert run(lane, bytes.count, b"b", body=Body(b"ab" * 3 * MB, spills=True)) == 3 * MB
    assert run(lane, len, body=Body()) == 0


def test_many_threads_get_their_own_results_from_few_workers(run):
    lane = Lane(2)
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(lambda n: run(lane, abs, -n), range(200))) == list(range(200))
        assert len(set(threads.map(lambda _: run(lane, os.getpid), range(200)))) <= 2


def test_what_a_job_raises_or_prints_leaves_its_worker_in_use(run, capfd):
    lane = Lane(1)
    pid = run(lane, os.getpid)
    with fails("internal_error", "SystemExit"):
        run(lane, sys.exit)
    assert run(lane, os.write, 1, b"noise") == run(lane, os.write, 2, b"noise") == 5
    assert (run(lane, os.getpid), *capfd.readouterr()) == (pid, "", "")


@pytest.mark.parametrize("rlimit", [True, False])
@pytest.mark.parametrize("job", [(hold, 300 * MB), (convert_or_explain, Source(data=endless_pdf()), Style())])
def test_the_memory_cap_holds_with_or_without_the_kernel(run, monkeypatch, rlimit, job):
    monkeypatch.setattr("fetchwell.engine.workers.spawning.HAS_RLIMIT", rlimit)
    lane = Lane(1, memory_bytes=150 * MB)
    worker = psutil.Process(run(lane, os.getpid))
    assert (worker.rlimit(psutil.RLIMIT_DATA)[0] == 150 * MB) is rlimit
    with fails("too_large", "memory"):
        run(lane, *job)
    assert run(lane, abs, -1) == 1


def test_a_job_past_its_deadline_loses_its_worker(run):
    lane = Lane(1)
    pid = run(lane, os.getpid)
    with fails("timeout"):
        run(lane, hold, 1, timeout_secs=0.1)
    wait_until(lambda: not psutil.pid_exists(pid))


def test_a_worker_that_has_grown_is_replaced_after_its_job(run):
    lane = Lane(1, retire_bytes=MB)
    pid = run(lane, os.getpid)
    run(lane, time.sleep, 0.5)
    assert run(lane, os.getpid) != pid


def test_a_worker_that_died_while_idle_costs_no_job(run):
    lane = Lane(1)
    worker = psutil.Process(run(lane, os.getpid))
    worker.kill()
    wait_until(lambda: worker.status() == "zombie" and worker.num_threads() == 1)
    assert run(lane, os.getpid) != worker.pid
