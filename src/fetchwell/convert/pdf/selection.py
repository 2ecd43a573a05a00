"""Which pages a call needs, and reading them until it has enough or its time is up."""

import pickle
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pypdfium2 import PdfDocument

from fetchwell.convert.pdf.document import opened
from fetchwell.convert.pdf.outline import read_bookmarks
from fetchwell.convert.pdf.sheets import PdfSheet, read_sheet
from fetchwell.convert.pdf.streams import check_streams
from fetchwell.core.limits import LONG_PDF_PAGES, MAX_PDF_PAGES, MAX_TEXT_BYTES
from fetchwell.core.models import Need
from fetchwell.core.options import Style
from fetchwell.core.ranges import chosen_numbers

_OPENING_PAGES, _SPREAD_PAGES = 8, 8


class PageSelection(NamedTuple):
    total: int
    chosen: list[int]
    sample: list[int]
    """The pages that show how the document is set. They are the same for any call, so a page always reads the same."""

    @classmethod
    def of(cls, total: int, style: Style, need: Need) -> "PageSelection":
        is_linked = need.page and style.pages is None and max(need.page, LONG_PDF_PAGES + 1) <= total
        chosen = chosen_numbers(str(need.page) if is_linked else style.pages, min(total, 1000 * MAX_PDF_PAGES))
        rest = max(total - _OPENING_PAGES, 0)
        spread = {_OPENING_PAGES + 1 + rest * step // _SPREAD_PAGES for step in range(_SPREAD_PAGES) if rest}
        return cls(total, chosen, sorted({*range(1, min(total, _OPENING_PAGES) + 1), *spread}))

    @property
    def in_turn(self) -> list[int]:
        """The order of reading. Should time run out, a few chosen pages are worth more than the sample."""
        return list(dict.fromkeys([*self.chosen[:_OPENING_PAGES], *self.sample, *self.chosen[:MAX_PDF_PAGES]]))

    def enough(self, need: Need) -> int:
        """After how many characters reading can stop. With twice the need, paging through a book stays linear."""
        return (
            min(2 * need.chars, MAX_TEXT_BYTES) if need.chars and len(self.chosen) > LONG_PDF_PAGES else MAX_TEXT_BYTES
        )


def read_needed(document: PdfDocument, selection: PageSelection, need: Need) -> dict[int, PdfSheet]:
    if need.shares:
        return {sheet.number: sheet for share in need.shares for sheet in pickle.loads(share)}
    sheets: dict[int, PdfSheet] = {}
    chosen, required = iter(selection.chosen), set(selection.sample)
    upcoming, room = next(chosen), selection.enough(need)
    for sheet in _read_in_time(document, selection.in_turn, need.deadline):
        sheets[sheet.number] = sheet
        required.discard(sheet.number)
        while upcoming in sheets:
            room -= sheets[upcoming].characters
            upcoming = next(chosen, 0)
        if room < 0 and not required:
            break
    return sheets


def _read_in_time(document: PdfDocument, numbers: Iterable[int], deadline: float) -> Iterator[PdfSheet]:
    """At least one page. It stops when another as slow as the last would be late."""
    started = time.monotonic()
    bookmarks = read_bookmarks(document)
    for number in numbers:
        yield read_sheet(document, number, bookmarks.get(number, []))
        before, started = started, time.monotonic()
        if started + (started - before) > deadline:
            return


def pages_to_share(data: bytes, style: Style, need: Need, fewest: int) -> list[int]:
    """The pages to read, in turn, if there are so many that several processes should."""
    with opened(data) as document:
        selection = PageSelection.of(len(document), style, need)
    if len(selection.chosen) < fewest or selection.enough(need) < MAX_TEXT_BYTES:
        return []
    check_streams(data)
    return selection.in_turn


def read_share(data: bytes, numbers: list[int], deadline: float) -> bytes:
    """Some pages, for `Need.shares`. The process in between need not load this package."""
    sheets, characters = [], 0
    with opened(data) as document:
        for sheet in _read_in_time(document, numbers, deadline):
            sheets.append(sheet)
            if (characters := characters + sheet.characters) > MAX_TEXT_BYTES:
                break
    return pickle.dumps(sheets, pickle.HIGHEST_PROTOCOL)
