"""A merged cell belongs to every row and column that it covers, so it is repeated there, as in a web table."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import product

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.xml import too_large
from fetchwell.core.limits import MAX_SHEET_CELLS

Place = tuple[int, int]
"""A column and a row."""

LONGEST_REPEATED = 200


def covered_places(merges: Iterable[Bounds], filled: Collection[Place]) -> set[Place]:
    """Those of `filled` that lie under another cell."""
    return {place for origin, place in _spread(merges, filled, with_titles=True) if place != origin and place in filled}


def repetitions(merges: Iterable[Bounds], filled: Collection[Place]) -> Iterator[tuple[Place, Place]]:
    """Each merged cell with each place to repeat it. Lines that only make room, and titles, stay as they are."""
    pairs = _spread(merges, filled, with_titles=False)
    return ((origin, place) for origin, place in pairs if origin in filled and place not in filled)


def _spread(merges: Iterable[Bounds], filled: Collection[Place], *, with_titles: bool) -> Iterator[tuple[Place, Place]]:
    columns, per_row = sorted({column for column, _ in filled}), Counter(row for _, row in filled)
    rows, budget = sorted(per_row), 4 * MAX_SHEET_CELLS
    for merge in merges:
        origin = int(merge.left), int(merge.top)
        down = rows[bisect_left(rows, merge.top) : bisect_right(rows, merge.bottom)]
        across = columns[bisect_left(columns, merge.left) : bisect_right(columns, merge.right)]
        if (budget := budget - (len(down) + 1) * (len(across) + 1)) < 0:
            raise too_large("its merged cells span too many others")
        if with_titles or len(down) > 1 or per_row[origin[1]] > 1:
            yield from ((origin, place) for place in product(across, down))
