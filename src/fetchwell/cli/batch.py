"""`fetchwell read` with many URLs: its progress, and the list of failures."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from fetchwell.api.settings import Settings
from fetchwell.cli.console import read_file, report
from fetchwell.cli.options import as_flag, given_options
from fetchwell.cli.outputs import Folder, OrderedOutput
from fetchwell.cli.url_list import parse_url_list
from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.models import Page
from fetchwell.core.options import BatchOptions, ReadOptions
from fetchwell.net.urls import shown_url
from fetchwell.system.threads import on_own_thread


async def read_many(urls: list[str], settings: Settings, options: dict[str, Any], args: argparse.Namespace) -> int:
    pace = BatchOptions(**given_options(args, BatchOptions))
    asked = ReadOptions(**options)  # a bad option is one error, not one for each URL
    if args.input:
        urls = urls + parse_url_list(read_file(args.input))
    if not (urls := list(dict.fromkeys(urls))):
        raise InvalidRequest("There are no URLs to read. Give one a line.")
    output = Folder(args.out, asked, args.json) if args.out else OrderedOutput(urls, args.json)
    wanted = [url for url in urls if not output.has(url)]
    failures: dict[str, FetchError] = {}
    writing = asyncio.Lock()

    with _progress(len(wanted), shown=bool(args.out) or not sys.stdout.isatty()) as advance:

        async def deliver(url: str, outcome: Page | FetchError) -> None:
            if isinstance(outcome, FetchError):
                failures[url] = outcome
            async with writing:  # on a thread, so that a slow pipe spends no read's deadline
                await on_own_thread(lambda: output.add(url, outcome))
            advance()

        async with settings.client() as client:
            await client.read_each(wanted, deliver, asked, pace)

    for url in wanted:
        if error := failures.get(url):
            report(f"{shown_url(url)}: {error.type}: {error.notice.worded(as_flag)}")
    if failures or args.out:
        done = len(urls) - len(wanted)
        report(f"{len(wanted) - len(failures)} read, {done} already done, {len(failures)} failed")
    return 1 if failures else 0


@contextmanager
def _progress(total: int, shown: bool) -> Iterator[Callable[[], None]]:
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    done = count(1)
    try:
        yield lambda: print(f"\rReading {next(done)}/{total}", end="", file=sys.stderr, flush=True)
    finally:
        print("\r" + " " * len(f"Reading {total}/{total}") + "\r", end="", file=sys.stderr, flush=True)
