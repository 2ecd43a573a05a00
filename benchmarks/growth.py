"""Time and memory at ten times the input. Each conversion runs in a new process, for a true peak."""

import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import fetchwell
from benchmarks import inputs
from benchmarks.support import print_table

# A maker, and the smaller of its two sizes.
KINDS = {
    "HTML, 0.5 to 5 MB": (inputs.html, inputs.MB // 2),
    "Nested elements, 20,000 to 200,000": (lambda depth: b"<div>word " * depth, 20_000),
    "Table, 5,000 to 50,000 rows": (lambda rows: b"<table>" + b"<tr><td>high<td colspan=2>4.2 m" * rows, 5000),
    "PDF, 30 to 300 pages": (inputs.pdf, 30),
    "Workbook, 2,000 to 20,000 rows": (inputs.workbook, 2000),
}


def peak_mb() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def cost(warm_up: bytes, data: bytes) -> tuple[float, float]:
    """The best CPU time of three, and the memory beyond what a tiny input of the kind needs."""
    with suppress(fetchwell.FetchError):
        fetchwell.extract(warm_up, workers=0)
    before, times, peaks = peak_mb(), [], []
    for _ in range(3):
        start = time.process_time()
        with suppress(fetchwell.FetchError):
            fetchwell.extract(data, workers=0)
        times.append(time.process_time() - start)
        peaks.append(peak_mb())
    return 1000 * min(times), peaks[0] - before


def main() -> None:
    rows = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as processes:
        for name, (make, size) in KINDS.items():
            warm_up = make(max(1, size // 100))
            small, large = (processes.submit(cost, warm_up, make(each)).result() for each in (size, 10 * size))
            rows.append([name, large[0], large[0] / small[0], large[1], large[1] / max(small[1], 1)])
    print_table(["Ten times the input", "CPU ms", "times the smaller", "MB", "times the smaller"], rows)


if __name__ == "__main__":
    main()
