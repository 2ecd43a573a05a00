"""The service on corpus pages: pages a second beside a plain service, and latency while some traffic is bad.

The load and the origins run on the same cores as the service under test, so one core means one core for everything.
"""

import asyncio
import itertools
import os
import random
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import quantiles

import aiohttp
import psutil

from benchmarks.support import as_files, corpus_argument, corpus_pages, print_table, serve
from benchmarks.traffic import MODEL, faulty_origin, fetchwell_service

EVERY = 5
CLIENTS = 16
LATENCY_SECS = 20
LEAST_SECS = 6
UNSEEN = itertools.count()
"""Numbers for query strings. A page that the service has seen at the same URL would not be converted again."""


class Caller:
    def __init__(self, url: str, key: str = "") -> None:
        self._url = f"{url}/v1/tools/fetch"
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), headers={"Authorization": f"Bearer {key}"}
        )

    async def fetch(self, url: str) -> int:
        async with self.session.post(self._url, json={"model": MODEL, "url": url}) as response:
            async for _ in response.content.iter_any():
                pass
            return response.status


@contextmanager
def on_cores(cores: Sequence[int]) -> Iterator[None]:
    """For this process and those that it starts."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def plain_service(workers: int) -> Iterator[list[tuple[str, int]]]:
    """Each worker has its own port, so that none is left idle by an uneven share of the connections."""
    services, processes = [], []
    try:
        for _ in range(workers):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                command = [sys.executable, "-m", "uvicorn", "benchmarks.plain_service:app", "--log-level", "error"]
                processes.append(
                    subprocess.Popen([*command, "--fd", str(listener.fileno())], pass_fds=[listener.fileno()])
                )
                services.append((f"http://127.0.0.1:{listener.getsockname()[1]}", processes[-1].pid))
        yield services
    finally:
        for process in processes:
            process.kill()
            process.wait()


def cpu_seconds(pids: Sequence[int]) -> float:
    parents = list(map(psutil.Process, pids))
    family = [*parents, *(child for parent in parents for child in parent.children())]
    return sum(sum(process.cpu_times()[:4]) for process in family)


async def throughput(services: Sequence[tuple[str, int]], key: str, urls: Sequence[str]) -> tuple[float, float, str]:
    """Pages delivered a second, the service's CPU ms a call, and the share delivered, over whole passes of the URLs."""
    callers, pids = [Caller(url, key) for url, _ in services], [pid for _, pid in services]

    async def call_all(queue: Iterator[str]) -> list[int]:
        async def in_turn(caller: Caller) -> list[int]:
            return [await caller.fetch(url) for url in queue]

        clients = itertools.islice(itertools.cycle(callers), CLIENTS)
        return [status for statuses in await asyncio.gather(*map(in_turn, clients)) for status in statuses]

    def passes() -> Iterator[str]:
        while time.perf_counter() - started < LEAST_SECS:
            yield from (f"{url}?{next(UNSEEN)}" for url in urls)

    await call_all(iter(urls[: 2 * CLIENTS]))
    started, cpu = time.perf_counter(), cpu_seconds(pids)
    statuses = await call_all(passes())
    seconds, cpu, delivered = time.perf_counter() - started, cpu_seconds(pids) - cpu, statuses.count(200)
    for caller in callers:
        await caller.session.close()
    return delivered / seconds, 1000 * cpu / len(statuses), f"{delivered / len(statuses):.1%}"


async def latency(
    url: str, key: str, urls: Sequence[str], rate: float, draw_fault: Callable[[random.Random], tuple[str, str]] | None
) -> tuple[list[float], Counter[int], Counter[int]]:
    """Calls arrive at random, whatever is still under way, and each is timed from when it was due."""
    caller, rng, fault_rng = Caller(url, key), random.Random(1), random.Random(2)
    times: list[float] = []
    healthy: Counter[int] = Counter()
    bad: Counter[int] = Counter()

    async def call(target: str, due: float, statuses: Counter[int]) -> None:
        status = await caller.fetch(target)
        statuses[status] += 1
        if statuses is healthy:
            times.append(1000 * (time.perf_counter() - due))

    async with caller.session, asyncio.TaskGroup() as calls:
        due = time.perf_counter()
        for number in range(int(rate * LATENCY_SECS)):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            target = f"{rng.choice(urls)}?{next(UNSEEN)}"
            if draw_fault and number % 10 == 0:
                calls.create_task(call(draw_fault(fault_rng)[1], due, bad))
            else:
                calls.create_task(call(target, due, healthy))
    return quantiles(times, n=100), healthy, bad


def shown(statuses: Counter[int]) -> str:
    return ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items())) or "-"


def main() -> None:
    files = as_files(corpus_pages(corpus_argument(__doc__), EVERY))
    cores, rows = sorted(os.sched_getaffinity(0))[:2], []
    for count in range(1, len(cores) + 1):
        with on_cores(cores[:count]), serve(files) as origin:
            urls = [origin + path for path in files]
            with plain_service(count) as workers:
                plain = asyncio.run(throughput(workers, "", urls))
            with fetchwell_service() as service:
                ours = asyncio.run(throughput([(service.url, service.pid)], service.key, urls))
        rows += [("plain", count, *plain, 1.0), ("fetchwell", count, *ours, ours[0] / plain[0])]
    print(f"{len(files)} pages, {CLIENTS} clients\n")
    print_table(("service", "cores", "pages a second", "CPU ms a call", "delivered", "times plain"), rows)
    print(f"fetchwell on {len(cores)} cores against one: {rows[-1][2] / rows[1][2]:.2f} times\n")

    rate = ours[0] / 2
    with on_cores(cores), serve(files) as origin, faulty_origin() as draw_fault, fetchwell_service() as service:
        urls = [origin + path for path in files]
        asyncio.run(throughput([(service.url, service.pid)], service.key, urls))  # a warm-up
        runs = [
            asyncio.run(latency(service.url, service.key, urls, rate, draw)) for draw in (None, draw_fault, draw_fault)
        ]
    print_table(
        (f"{rate:.0f} calls a second", "p50 ms", "p99 ms", "p99 against clean", "healthy calls", "bad calls"),
        [
            (name, ms[49], ms[98], ms[98] / runs[0][0][98], shown(healthy), shown(bad))
            for name, (ms, healthy, bad) in zip(
                ("clean", "a tenth bad, its workers cold", "a tenth bad"), runs, strict=True
            )
        ],
    )


if __name__ == "__main__":
    main()
