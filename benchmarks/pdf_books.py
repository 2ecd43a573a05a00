"""Seconds to read parts of a long PDF, and all of it, with workers that have started."""

import argparse
import time
from pathlib import Path

from pypdfium2 import PdfDocument

import fetchwell
from benchmarks.support import print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a PDF of some hundreds of pages, or more")
    data = parser.parse_args().book.read_bytes()
    late = len(PdfDocument(data)) - 100
    calls = {
        f"pages {late}-{late + 1}": {"pages": f"{late}-{late + 1}"},
        "the first 20,000 characters": {"max_chars": 20_000},
        "200 pages, one worker": {"pages": "1-200", "workers": 1},
        "200 pages": {"pages": "1-200"},
        "all, with a deadline of 5 s": {"timeout_secs": 5},
    }
    rows = []
    for name, options in calls.items():
        fetchwell.extract(data, pages="1-60", workers=options.get("workers"))
        start = time.perf_counter()
        page = fetchwell.extract(data, **options)
        rows.append((name, time.perf_counter() - start, page.markdown.count("--- Page ")))
    print_table(("call", "seconds", "pages returned"), rows)


if __name__ == "__main__":
    main()
