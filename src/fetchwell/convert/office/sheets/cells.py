"""The cells of an XLSX sheet, and the references that name them."""

import re
from functools import cache

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.xml import Element, make

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})", re.IGNORECASE | re.ASCII)


def position(reference: str) -> tuple[int, int] | None:
    """The column and row of a reference such as `B3`, counted from 1."""
    found = _REFERENCE.fullmatch(reference)
    if not found:
        return None
    return _column(found[1].upper()), int(found[2])


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def reference(column: int, row: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def region(reference: str) -> Bounds | None:
    """A range such as `B3:D9`, or one cell."""
    start, _, end = reference.partition(":")
    first, last = position(start), position(end or start)
    return Bounds(*first, *last) if first and last else None


def set_text(cell: Element, text: str) -> None:
    cell[:] = [make("s:is", make("s:t", text=text))]
    cell.set("t", "inlineStr")
    cell.attrib.pop("s", "")
