"""A warm render of a small app, beside crawl4ai's default on the same page and the same Chromium.

    python -m benchmarks.render PYTHON_WITH_CRAWL4AI

Needs npm. Times are median wall times, since the work is spread over Chromium's processes. With no pause between
reads, opening each fresh context counts against fetchwell. With one, it happens during the pause.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import fetchwell
from benchmarks.support import print_table, serve
from fetchwell.engine.browser.finding import find_chromium
from tests.engine.browser import apps

WARM_UP = 3
PAUSES = (0, 0.4)
LAST_CELL = apps.REPORT["tides"][-1]["height"]


def time_fetchwell(chromium: str, reads: list[tuple[str, float]]) -> list[tuple[float, str]]:
    runs = []
    with fetchwell.Client(policy=fetchwell.Policy(only=["127.0.0.1"]), browser=chromium) as client:
        for url, pause in reads:
            time.sleep(pause)
            start = time.perf_counter()
            markdown = client.read(url).markdown
            runs.append((time.perf_counter() - start, markdown))
    return runs


def time_crawl4ai(python: str, chromium: str, reads: list[tuple[str, float]], home: str) -> list[tuple[float, str]]:
    command = [python, Path(__file__).with_name("render_crawl4ai.py"), chromium, json.dumps(reads)]
    variables = os.environ | {"CRAWL4_AI_BASE_DIRECTORY": home, "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"crawl4ai failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="the Python of an environment that has crawl4ai")
    parser.add_argument("--reads", type=int, default=5, help="timed reads of each app")
    options = parser.parse_args()
    chromium = find_chromium(True)
    rounds = [(name, pause) for pause in PAUSES for _ in range(options.reads) for name in apps.NAMES]
    rounds = [rounds[0]] * WARM_UP + rounds
    with tempfile.TemporaryDirectory() as folder, serve(apps.build(Path(folder))) as base:
        reads = [(f"{base}/{name}?read={number}", pause) for number, (name, pause) in enumerate(rounds)]
        both = time_fetchwell(chromium, reads), time_crawl4ai(options.python, chromium, reads, folder)

    rows = []
    for kind in dict.fromkeys(rounds):
        runs = [[side[i] for i in range(WARM_UP, len(rounds)) if rounds[i] == kind] for side in both]
        ours, theirs = (statistics.median(seconds for seconds, _ in side) * 1000 for side in runs)
        whole = (f"{sum(LAST_CELL in markdown for _, markdown in side)} of {len(side)}" for side in runs)
        rows.append((*kind, ours, theirs, ours / theirs, *whole))
    print_table(("app", "pause s", "fetchwell ms", "crawl4ai ms", "ratio", "fetchwell whole", "crawl4ai whole"), rows)


if __name__ == "__main__":
    main()
