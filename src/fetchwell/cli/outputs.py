"""Where the results of a batch go: into a folder, or to standard output in the order of the list."""

import hashlib
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.cli.options import as_flag
from fetchwell.cli.pages import formatted, notes
from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.limits import MB
from fetchwell.core.models import Page
from fetchwell.core.options import CallOptions, ReadOptions
from fetchwell.net.urls import shown_url
from fetchwell.system.files import Target

_OUR_FILE = re.compile(r"(?P<stem>[a-z\d-]*-[\da-f]{12})(?:_[\da-f]{8})?\.(?P<ending>md|json)")
_WAITING_IN_MEMORY_BYTES = 8 * MB


class Folder:
    """One file for each URL, named for the URL and the options. Standard output, if it is redirected, says which."""

    def __init__(self, name: str, options: ReadOptions, in_json: bool) -> None:
        self._folder, self._fresh, self._in_json = Path(name), options.fresh, in_json
        ending = "json" if in_json else "md"
        of_the_call = CallOptions.of(options).changed()
        shaping = sorted(item for item in options.changed().items() if item[0] not in of_the_call)
        self._suffix = f"_{_digest(repr(shaping))[:8]}.{ending}" if shaping else f".{ending}"
        self._earlier: defaultdict[str, list[Path]] = defaultdict(list)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            for file in self._folder.iterdir():
                if (ours := _OUR_FILE.fullmatch(file.name)) and ours["ending"] == ending:
                    self._earlier[ours["stem"]].append(file)
        except OSError as error:
            raise InvalidRequest(f"Cannot use {name} as a folder: {error.strerror}.") from None

    def has(self, url: str) -> bool:
        path = self._folder / (_stem(url) + self._suffix)
        return not self._fresh and path.exists() and path.stat().st_size > 0

    def add(self, url: str, outcome: Page | FetchError) -> None:
        if isinstance(outcome, FetchError):
            return
        path = self._folder / (_stem(url) + self._suffix)
        # A power cut may leave it empty, and then a rerun reads it again.
        Target(path, overwrite=True).write([formatted(outcome, self._in_json)], durable=False)
        for earlier in set(self._earlier[_stem(url)]) - {path}:
            earlier.unlink(missing_ok=True)
        if not sys.stdout.isatty():  # a terminal shows the progress
            write(as_line(f"{path}\t{shown_url(url)}"))
        for note in notes(outcome, f"{shown_url(url)}: "):
            report(note)


def _stem(url: str) -> str:
    # The words are for people. The digest keeps apart URLs that differ only in what the words leave out.
    words = re.findall(r"[a-z\d]+", shown_url(url).partition("//")[2].partition("?")[0].lower(), re.ASCII)
    return f"{'-'.join(words)[:100]}-{_digest(url)[:12]}"


def _digest(text: str) -> str:
    return hashlib.sha256(as_line(text)).hexdigest()


class _Waiting(NamedTuple):
    start: int
    size: int
    notes: list[str]


class OrderedOutput:
    """Results that come before their turn wait in a temporary file."""

    def __init__(self, urls: list[str], in_json: bool) -> None:
        self._in_json = in_json
        self._due = urls[::-1]
        self._last = urls[-1]
        self._waiting: dict[str, _Waiting] = {}
        self._spool = tempfile.SpooledTemporaryFile(_WAITING_IN_MEMORY_BYTES)  # noqa: SIM115 (it lives as long as we do)

    def has(self, url: str) -> bool:
        return False

    def add(self, url: str, outcome: Page | FetchError) -> None:
        said = notes(outcome, f"{shown_url(url)}: ") if isinstance(outcome, Page) and not self._in_json else []
        self._waiting[url] = _Waiting(self._spool.seek(0, 2), self._spool.write(self._entry(url, outcome)), said)
        while self._due and self._due[-1] in self._waiting:
            result = self._waiting.pop(self._due.pop())
            self._spool.seek(result.start)
            write(self._spool.read(result.size))
            for note in result.notes:
                report(note)
        if not self._waiting:
            self._spool.truncate(0)

    def _entry(self, url: str, outcome: Page | FetchError) -> bytes:
        if isinstance(outcome, FetchError):
            return as_json({"url": shown_url(url), "error": outcome.to_dict(as_flag)}) if self._in_json else b""
        if self._in_json:
            return formatted(outcome, in_json=True)
        gap = b"" if url == self._last else b"\n"
        return as_line(f"<!-- {outcome.url} -->\n") + formatted(outcome, in_json=False) + gap
