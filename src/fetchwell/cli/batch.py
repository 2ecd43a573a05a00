"""`fetchwell read` with many URLs: where each result goes, the progress bar, and the list of failures."""

import argparse
import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fetchwell.api.settings import Settings
from fetchwell.cli.console import as_json, as_line, read_file, report, write
from fetchwell.cli.pages import formatted, part_options, report_notices, show
from fetchwell.cli.url_list import parse_url_list
from fetchwell.core.errors import FetchError, InvalidRequest, check_range
from fetchwell.core.limits import MAX_TIMEOUT_SECS
from fetchwell.core.models import Page
from fetchwell.engine.batch import Batch
from fetchwell.excerpt import Part
from fetchwell.system.files import Target

_MAX_CONCURRENCY = 1000
_MAX_DELAY_SECS = 86_400
_CREDENTIALS = re.compile(r"(?<=//)[^/?#]*@")


async def read_many(urls: list[str], settings: Settings, options: dict[str, Any], args: argparse.Namespace) -> int:
    check_range("--concurrency", args.concurrency, _MAX_CONCURRENCY)
    check_range("--per-host", args.per_host, _MAX_CONCURRENCY)
    check_range("--timeout", args.timeout, MAX_TIMEOUT_SECS, whole=False)
    if args.delay:
        check_range("--delay", args.delay, _MAX_DELAY_SECS, whole=False)
    Part(**part_options(args))  # a bad option is one error, not one for each URL
    if args.input:
        urls = urls + parse_url_list(read_file(args.input))
    if not (urls := list(dict.fromkeys(urls))):
        raise InvalidRequest("There are no URLs to read. Give one a line.")
    output = _Folder(args) if args.out else _Stream(urls, args)
    wanted = [url for url in urls if not output.has(url)]
    failures: dict[str, FetchError] = {}

    with _progress_bar(len(wanted), shown=bool(args.out) or not sys.stdout.isatty()) as advance:

        def deliver(url: str, outcome: Page | FetchError) -> None:
            if isinstance(outcome, FetchError):
                failures[url] = outcome
            output.add(url, outcome)
            advance()

        async with settings.client() as client:
            await Batch(
                read=lambda url, caller: client.read(url, caller=caller, **options),
                crawl_delay=client.crawl_delay,
                deliver=deliver,
                concurrency=args.concurrency,
                per_host=args.per_host,
                delay=args.delay,
            ).run(wanted)

    for url in wanted:
        if error := failures.get(url):
            report(f"{_shown(url)}: {error.type}: {error}")
    if failures or args.out:
        done = len(urls) - len(wanted)
        report(f"{len(wanted) - len(failures)} read, {done} already done, {len(failures)} failed")
    return 1 if failures else 0


class _Folder:
    """A file for each URL. Standard output, if it is redirected, says which."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._folder = Path(args.out)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidRequest(f"Cannot use {args.out} as a folder: {error.strerror}.") from None

    def has(self, url: str) -> bool:
        path = self._path(url)
        return not self._args.fresh and path.exists() and path.stat().st_size > 0

    def add(self, url: str, outcome: Page | FetchError) -> None:
        if isinstance(outcome, Page):
            path = self._path(url)
            # A power cut may leave it empty, and then a rerun reads it again.
            Target(path, overwrite=True).write([formatted(outcome, self._args)], durable=False)
            if not sys.stdout.isatty():  # a terminal has the progress bar
                write(as_line(f"{path}\t{_shown(url)}"))
            report_notices(outcome, f"{_shown(url)}: ")

    def _path(self, url: str) -> Path:
        # The words are for people. The digest keeps apart URLs that differ only in what the words leave out.
        words = re.findall(r"[a-z\d]+", _shown(url).partition("//")[2].partition("?")[0].lower(), re.ASCII)
        digest = hashlib.sha256(as_line(url)).hexdigest()[:12]
        return self._folder / f"{'-'.join(words)[:100]}-{digest}.{'json' if self._args.json else 'md'}"


class _Stream:
    """Standard output, in the order of the list."""

    def __init__(self, urls: list[str], args: argparse.Namespace) -> None:
        self._args = args
        self._due = urls[::-1]
        self._ready: dict[str, Page | FetchError] = {}

    def has(self, url: str) -> bool:
        return False

    def add(self, url: str, outcome: Page | FetchError) -> None:
        self._ready[url] = outcome
        while self._due and self._due[-1] in self._ready:
            url = self._due.pop()
            outcome = self._ready.pop(url)
            if isinstance(outcome, Page):
                if not self._args.json:
                    write(as_line(f"<!-- {outcome.url} -->\n"))
                show(outcome, self._args, f"{_shown(url)}: ")
                if self._due and not self._args.json:
                    write(b"\n")
            elif self._args.json:
                write(as_json({"url": _shown(url), "error": {"type": outcome.type, "message": str(outcome)}}))


def _shown(url: str) -> str:
    return "".join(filter(str.isprintable, _CREDENTIALS.sub("", url, count=1)))


@contextmanager
def _progress_bar(total: int, shown: bool) -> Iterator[Callable[[], None]]:
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Reading", total=total)
        yield lambda: progress.advance(task)
