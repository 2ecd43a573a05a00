"""The jobs that convert one document in time. A long PDF is spread over the workers that have nothing to do.

The plan is a generator, so that an event loop and a blocking caller follow the same one. It yields jobs and is sent
their results, until it yields the Page.
"""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any

from fetchwell.convert.sniffing import sniff
from fetchwell.core.limits import MAX_DOCUMENT_BYTES
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.conversion import convert_source
from fetchwell.engine.workers.jobs import Job, Lane
from fetchwell.engine.workers.pool import WorkerPool
from fetchwell.engine.workers.protocol import Stream

Steps = Generator[list[Job[Any]] | Page, list[Any], None]

_FEWEST_PAGES = 20  # a share. Fewer would not pay for the start of a worker.
_MOST_SHARES = 8
_WRITING = 0.15  # writing pages takes about half this part of the time to read them
_DELIVERY_SECS = 0.1


@dataclass(frozen=True)
class Budget:
    """The workers that a call may use, and its time."""

    pool: WorkerPool
    lane: Lane
    seconds_left: Callable[[], float]
    caller: str = ""

    @property
    def free(self) -> int:
        return min(self.pool.room(self.lane, self.caller), _MOST_SHARES)


def document_steps(source: Source, body: Stream | None, style: Style, budget: Budget) -> Steps:
    """`body`, if given, stands for `source.data`."""
    bare, data = replace(source, data=b""), [] if body else [source.data]

    def job(function: Callable[..., Any], *arguments: object, readers: int = 1) -> Job[Any]:
        seconds = reading_secs(budget.seconds_left(), readers)
        return Job(budget.lane, function, *data, seconds, *arguments, body=body, caller=budget.caller)

    if budget.free > 1 and sniff(source.data, source.content_type, source.url).name == "pdf":
        outcome: Page | list[int] = (yield [job(_convert_unless_long, bare, style)])[0]
        if isinstance(outcome, Page):
            yield outcome
            return
        if (count := min(budget.free, len(outcome) // _FEWEST_PAGES)) > 1:
            # Pages are dealt out in turn, so that at the deadline the ones that are done have no gaps between them.
            shares = yield [job(_read_share, outcome[first::count], readers=count) for first in range(count)]
            bare = replace(bare, need=replace(bare.need, shares=tuple(shares)))
    yield (yield [job(convert_in_time, bare, style)])[0]


def reading_secs(seconds_left: float, readers: int = 1) -> float:
    """How long pages may be read, if they are to be written and delivered before the deadline."""
    return (seconds_left - _DELIVERY_SECS) / (1 + _WRITING * readers)


def convert_in_time(data: bytes | str, seconds: float, source: Source, style: Style) -> Page:
    need = replace(source.need, deadline=time.monotonic() + seconds)
    return convert_source(replace(source, data=data, need=need), style)


def _convert_unless_long(data: bytes, seconds: float, source: Source, style: Style) -> Page | list[int]:
    """The page, or the numbers of the PDF's pages to share out."""
    started = time.monotonic()
    from fetchwell.convert.pdf.selection import pages_to_share

    may_share = style.selector is None and not source.truncated and len(data) <= MAX_DOCUMENT_BYTES
    if may_share and (numbers := pages_to_share(data, style, source.need, 2 * _FEWEST_PAGES)):
        return numbers
    return convert_in_time(data, seconds - (time.monotonic() - started), source, style)


def _read_share(data: bytes, seconds: float, numbers: list[int]) -> bytes:
    deadline = time.monotonic() + seconds
    from fetchwell.convert.pdf.selection import read_share

    return read_share(data, numbers, deadline)
