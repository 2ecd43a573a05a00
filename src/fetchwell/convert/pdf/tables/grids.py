"""Drawn grids. A table whose rules are joined up is found by them, whatever stands beside it."""

from collections import defaultdict
from functools import reduce
from itertools import pairwise

from fetchwell.convert.pdf.drawings import Drawings, rules_within
from fetchwell.convert.pdf.model import Block, Box, Phrase, Row
from fetchwell.convert.pdf.paragraphs import is_caption, read_paragraphs
from fetchwell.convert.pdf.phrases import as_rows
from fetchwell.convert.pdf.tables import read_table
from fetchwell.convert.pdf.tables.contents import holds_data

_REACH = 3.5  # how near two rules must come to be joined
_MOST_RULES, _MOST_GRIDS = 2000, 40


def find_grids(drawings: Drawings) -> list[Box]:
    """The bounds of each set of joined rules that has a vertical one inside, the smallest first."""
    level, upright = drawings.level, drawings.upright
    if not upright or len(level) + len(upright) > _MOST_RULES:
        return []
    boxes = [Box(left, y, right, y) for y, left, right in level] + [
        Box(x, top, x, bottom) for x, top, bottom in upright
    ]
    numbers = {rule: number for number, rule in enumerate(level)}
    parents = list(range(len(boxes)))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = number = parents[parents[number]]
        return number

    for number, (x, top, bottom) in enumerate(upright, len(level)):
        for rule in rules_within(level, top - 2 * _REACH, bottom + 2 * _REACH):
            if rule[1] - _REACH < x < rule[2] + _REACH:
                parents[root(numbers[rule])] = root(number)
    groups = defaultdict(list)
    for number, box in enumerate(boxes):
        groups[root(number)].append(box)
    grids = []
    for rules in groups.values():
        bounds = reduce(Box.union, rules)
        if len(rules) > 2 and any(not rule.width and bounds.left + 8 < rule.left < bounds.right - 8 for rule in rules):
            grids.append(bounds)
    return sorted(grids, key=lambda box: box.area)[-_MOST_GRIDS:]


def read_grid(box: Box, rows: list[Row], outside: list[Phrase], drawings: Drawings) -> list[Block]:
    """Nothing if the grid is a chart's or a page's, or if the table goes on outside it."""
    if len(rows) < 2 or is_open(box, rows, outside, drawings):
        return []
    start, end = _without_captions(rows, box, drawings)
    table = rows[start:end]
    walled = [row for row in table if _is_walled(row, box, drawings)]
    if 3 * len(walled) < len(table):
        return []
    blocks = read_table(table, drawings, in_grid=True)
    if not blocks or not blocks[0].cells or _is_sparse(blocks[0].cells, box, drawings):
        return []
    return [*read_paragraphs(rows[:start], box.width), *blocks, *read_paragraphs(rows[end:], box.width)]


def _is_walled(row: Row, box: Box, drawings: Drawings) -> bool:
    return drawings.divides(box.left + 8, box.right - 8, row.middle)


def is_open(box: Box, rows: list[Row], outside: list[Phrase], drawings: Drawings) -> bool:
    """The rules frame only a part of the table."""
    size = rows[0].size
    around = Box(box.left - 8 * size, box.top, box.right + 4 * size, box.bottom)
    beside = [p for p in outside if around.meets(Box(p.left, p.middle, p.right, p.middle))]
    heights = {round(row.y) for row in rows}
    level = [phrase for phrase in beside if round(phrase.y) in heights]
    if len(level) > max(len(rows) / 2, 0.7 * len(beside)) and 2 * sum(phrase.is_prose for phrase in level) < len(level):
        return True
    above = box._replace(top=box.top - 2.5 * size, bottom=box.top - 1)
    below = box._replace(top=box.bottom + 1, bottom=box.bottom + 2.5 * size)
    return _goes_on(above, rows[0], outside, drawings) or _goes_on(below, rows[-1], outside, drawings)


def _goes_on(strip: Box, edge: Row, outside: list[Phrase], drawings: Drawings) -> bool:
    """The line next to the grid has the table's columns, or lies between two of its rules."""
    rows = as_rows([phrase for phrase in outside if phrase.is_in(strip)], drawings)
    if not rows or any(map(is_caption, rows)):
        return False
    row = min(rows, key=lambda row: abs(row.y - edge.y))
    is_parted = all(drawings.divides(a.right, b.left, edge.middle) for a, b in pairwise(row.phrases))
    is_alike = len(row.phrases) > max(2, 0.6 * len(edge.phrases))
    if len(row.phrases) > 1 and (is_parted or is_alike) and abs(row.y - edge.y) < 2.2 * edge.size:
        return row.y < edge.y or holds_data(row.phrases)
    has_sides = drawings.divides(strip.left - 1, strip.left + 3, edge.middle)
    rules = rules_within(drawings.level, strip.top, strip.bottom)
    return not has_sides and any(abs(left - strip.left) + abs(right - strip.right) < 3 for _, left, right in rules)


def _without_captions(rows: list[Row], box: Box, drawings: Drawings) -> tuple[int, int]:
    """The frame may take in the table's title and its notes."""
    walled = [index for index, row in enumerate(rows) if _is_walled(row, box, drawings)] or [0]
    start, end = walled[0], walled[-1] + 1
    while start and not is_caption(rows[0]) and not rows[start - 1].phrases[0].is_prose:
        start -= 1
    if not is_caption(rows[0]) and start == 1:
        start = 0
    while (
        end < len(rows)
        and not is_caption(rows[end])
        and (holds_data(rows[end].phrases) or not rows[end].phrases[-1].is_prose)
    ):
        end += 1
    return start, end


def _is_sparse(cells: list[list[str]], box: Box, drawings: Drawings) -> bool:
    filled = sum(bool(text) for row in cells for text in row) / (len(cells) * len(cells[0]))
    has_curves = any(box.holds(curve) and curve.area > box.area / 20 for curve in drawings.curves[:200])
    return filled < (0.7 if has_curves else 0.2)
