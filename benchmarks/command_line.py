"""The command line from a cold start, and batch reading, beside trafilatura's command."""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.commands import run, trafilatura_config
from benchmarks.support import as_files, corpus_argument, corpus_pages, print_table, serve
from benchmarks.timing import median_ms

MARKDOWN = ("--markdown", "--links", "--images")
SCRIPT = """
import sys, trafilatura
page = trafilatura.fetch_url(sys.argv[1], config=trafilatura.settings.use_config(sys.argv[2]))
print(trafilatura.extract(page, output_format="markdown", include_links=True, include_images=True))
"""


async def cold_starts(config: Path) -> None:
    with serve({"/": ("text/html", inputs.html(100 * inputs.KB))}) as url:
        pairs = {
            "`import`": [(sys.executable, "-c", f"import {name}") for name in ("fetchwell", "trafilatura")],
            "`--help`": [("fetchwell", "--help"), ("trafilatura", "--help")],
            "A 100 KB page": [("fetchwell", url), ("trafilatura", "-u", url, *MARKDOWN, "--config-file", config)],
            "The same, against a script": [("fetchwell", url), (sys.executable, "-c", SCRIPT, url, config)],
        }
        rows = [[name, *[await median_ms(partial(run, *command)) for command in pair]] for name, pair in pairs.items()]
    print_table(["A new process, ms", "fetchwell", "trafilatura"], rows)


def pages_a_second(out: Path, *command: object) -> float:
    start = time.perf_counter()
    run(*command, check=False)  # some pages have no content
    rate = sum(path.is_file() for path in out.rglob("*")) / (time.perf_counter() - start)
    shutil.rmtree(out)
    return rate


def batches(corpus: Path, folder: Path, config: Path) -> None:
    files, listed, out = as_files(corpus_pages(corpus, every=3)), folder / "urls.txt", folder / "out"
    cores, rows = sorted(os.sched_getaffinity(0)), []
    with serve(files) as base:
        listed.write_text("".join(f"{base}{path}\n" for path in files))
        for count in (1, 2):
            os.sched_setaffinity(0, cores[:count])
            ours = pages_a_second(out, "fetchwell", "-i", listed, "--out", out, "--render", "never")
            theirs = pages_a_second(
                out, "trafilatura", "-i", listed, "-o", out, *MARKDOWN, "--config-file", config, "--parallel", count
            )
            rows.append([f"{len(files):,} corpus pages on {count} core{'s' * (count - 1)}", ours, theirs])
    print_table(["Batch, pages written a second", "fetchwell", "trafilatura"], rows)


def main(corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        config = trafilatura_config(Path(name))
        asyncio.run(cold_starts(config))
        batches(corpus, Path(name), config)


if __name__ == "__main__":
    main(corpus_argument(__doc__))
