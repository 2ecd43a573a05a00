"""Lists of pages or slides as a print dialog takes them: `3-7,12,20-`. Numbers count from 1."""

import sys
from collections.abc import Iterable
from itertools import groupby

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.patterns import lazy_pattern

_DASHES = lazy_pattern(r"\s*[-–—]\s*")
_SEPARATOR = lazy_pattern(r"[,;\s]+")
_RANGE = lazy_pattern(r"([0-9]{1,9})(?:(-)([0-9]{1,9})?)?")
_LONGEST = 1000


def parse_ranges(text: str) -> list[range]:
    """A range with no end, such as `20-`, runs to the last page."""
    parts = _SEPARATOR.split(_DASHES.sub("-", text).strip(",; \t\r\n")) if len(text) <= _LONGEST else [""]
    ranges = []
    for part in parts:
        found = _RANGE.fullmatch(part)
        first, last = (int(found[1]), int(found[3] or (sys.maxsize if found[2] else found[1]))) if found else (0, 0)
        if not 0 < first <= last:
            raise InvalidRequest(
                f"pages must be numbers from 1 and rising ranges, as in 3-7,12, not {quoted(text, 40)}."
            )
        ranges.append(range(first, last + 1))
    return ranges


def chosen_numbers(text: str | None, total: int, unit: str = "page") -> list[int]:
    """The numbers up to `total` that `text` names, in order and once each. None names them all."""
    if text is None:
        return list(range(1, total + 1))
    numbers: list[int] = []
    for span in sorted(parse_ranges(text), key=lambda span: span.start):
        numbers += range(max(span.start, numbers[-1] + 1 if numbers else 1), min(span.stop, total + 1))
    if not numbers:
        raise InvalidRequest(f"There is no {unit} {quoted(text, 40)}: the last {unit} is {total}.")
    return numbers


def format_ranges(numbers: Iterable[int]) -> str:
    """Rising numbers as `parse_ranges` reads them."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
