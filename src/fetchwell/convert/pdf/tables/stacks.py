"""Tables of wrapped text between level rules of one length. Line by line, they would pass for prose."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from operator import attrgetter

from fetchwell.convert.pdf.drawings import Drawings, Rule
from fetchwell.convert.pdf.model import Block, Box, Phrase, Row
from fetchwell.convert.pdf.paragraphs import is_caption, is_code, is_marker
from fetchwell.convert.pdf.phrases import as_rows
from fetchwell.convert.pdf.tables import read_table
from fetchwell.convert.pdf.tables.grids import is_open

_SHORTEST_RULE, _MOST_RULES, _MOST_STACKS = 80, 200, 10


class _Band(Enum):
    """What lies between two rules."""

    CELLS, LABEL, OTHER = auto(), auto(), auto()


def find_stacks(phrases: list[Phrase], drawings: Drawings) -> Iterator[Box]:
    groups: defaultdict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in drawings.level[:_MOST_RULES]:
        if rule[2] - rule[1] > _SHORTEST_RULE:
            near = (key for key in groups if abs(key[0] - rule[1]) + abs(key[1] - rule[2]) < 4)
            groups[next(near, (round(rule[1]), round(rule[2])))].append(rule)
    for rules in [rules for rules in groups.values() if len(rules) > 2][:_MOST_STACKS]:
        _, left, right = rules[0]
        inside = sorted((p for p in phrases if p.words and p.left < right and p.right > left), key=attrgetter("middle"))
        heights = [phrase.middle for phrase in inside]
        bands = []
        for (top, *_), (bottom, *_) in pairwise(rules):
            box = Box(left, top, right, bottom)
            bands.append((box, _band(box, inside[bisect_left(heights, top) : bisect_left(heights, bottom)], drawings)))
        for is_other, run in groupby(bands, lambda band: band[1] is _Band.OTHER):
            if not is_other and len(cells := [box for box, kind in run if kind is _Band.CELLS]) > 1:
                yield cells[0].union(cells[-1])


def _band(box: Box, phrases: list[Phrase], drawings: Drawings) -> _Band:
    if not phrases:
        return _Band.LABEL if box.height < 5 else _Band.OTHER
    rows, size = as_rows(phrases, drawings), phrases[0].size
    is_inside = all(box.left - size < row.left and row.right < box.right + size for row in rows)
    is_close = rows[0].y - box.top < 3 * size and box.bottom - rows[-1].y < 3 * size
    if not (is_inside and is_close) or any(map(is_caption, rows)) or all(map(is_code, rows)):
        return _Band.OTHER
    if _has_gutter([phrase for phrase in phrases if not (is_marker(phrase) and phrase.left < box.left + 3 * size)]):
        return _Band.CELLS
    return (
        _Band.LABEL
        if len(rows) == 1
        else _Band.CELLS
        if 2 * sum(bool(r.phrases[1:]) for r in rows) > len(rows)
        else _Band.OTHER
    )


def _has_gutter(phrases: list[Phrase]) -> bool:
    reached = None
    for phrase in sorted(phrases, key=attrgetter("left")):
        if reached is not None and phrase.left > reached:
            return True
        reached = phrase.right if reached is None else max(reached, phrase.right)
    return False


def read_stack(box: Box, rows: list[Row], outside: list[Phrase], drawings: Drawings) -> list[Block]:
    """Nothing for a table whose lines nearly all have several cells, since `runs` finds the ends of those better."""
    wordy = sum(len(row.phrases) == 1 or any(phrase.is_prose for phrase in row.phrases) for row in rows)
    if len(rows) < 2 or 3 * wordy < len(rows) or is_open(box, rows, outside, drawings):
        return []
    blocks = read_table(rows, drawings, in_grid=True)
    return blocks if blocks and blocks[0].cells else []
