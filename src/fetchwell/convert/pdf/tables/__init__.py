"""Tables, ruled or not. `grids` and `runs` find where one may be, and this module reads its cells.

columns -> header and body -> the text of each cell
"""

import itertools
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from fetchwell.convert.pdf.bidi import is_right_to_left
from fetchwell.convert.pdf.drawings import Drawings, Rule, rules_within
from fetchwell.convert.pdf.lines import running_text
from fetchwell.convert.pdf.model import Block, Row
from fetchwell.convert.pdf.paragraphs import read_paragraphs
from fetchwell.convert.pdf.phrases import as_rows
from fetchwell.convert.pdf.tables.body import body_cells
from fetchwell.convert.pdf.tables.columns import MOST_COLUMNS, by_column, find_columns
from fetchwell.convert.pdf.tables.contents import as_cell_lines, typed_rules
from fetchwell.convert.pdf.tables.header import header_cells, header_length
from fetchwell.convert.pdf.tables.lookalikes import (
    column_of,
    is_annotated_text,
    is_displayed_maths,
    is_lookalike,
    is_text_in_columns,
)
from fetchwell.convert.pdf.tables.model import Cell, Columns, Line

_LONGEST_REPEATED = 200  # characters, as in the tables of web pages


def read_table(printed: list[Row], drawings: Drawings, *, in_grid: bool = False) -> list[Block]:
    """The table, or the paragraphs if the rows turn out to be columns of prose, or nothing if they are neither."""
    rows = as_cell_lines(printed)
    if len(rows) < 2:
        return []
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    drawn = _rules_above(rows, _rules_among(rows, drawings.level, left, right))
    rules = [a + b for a, b in zip(drawn, _rules_above(rows, typed_rules(printed)), strict=True)]
    crossed = [_runs_across(between, left, right) for between in rules]
    header = header_length(rows, crossed)
    columns = find_columns(rows, header or 1, drawings, row_ruled=sum(crossed) > max(2, len(rows) / 4))
    if not 1 < len(columns) <= MOST_COLUMNS:
        return []
    lines = [by_column(row, columns, in_header=number < header) for number, row in enumerate(rows)]
    is_ruled = any(len(columns.ruled_by(between)) > 1 for between in drawn)
    if not is_ruled and is_text_in_columns(lines, len(columns)):
        return list(_prose(lines, columns, drawings))
    shared = sum(len(column_of(lines, column)) > 1 for column in range(len(columns)))
    if not in_grid and (shared < 2 or 2 * shared < len(columns)):
        return []
    if not is_ruled and not columns.is_walled and is_lookalike(printed, lines, len(columns)):
        return []
    cells = header_cells(lines[:header], rules[:header], columns, drawings)
    depth = max((cell.bottom + 1 for cell in cells), default=0)
    for cell in body_cells(lines[header:], rules[header:], columns, drawings):
        cell.top, cell.bottom = cell.top + depth, cell.bottom + depth
        cells.append(cell)
    if not (columns.is_walled and 3 * sum(crossed) > len(rows)):
        _shrink_spans(cells, depth)
    block = _written(cells, len(columns), rows[0])
    if not in_grid and (
        is_displayed_maths(rows, block.cells) or (not is_ruled and is_annotated_text(rows, block.cells))
    ):
        return []
    return [block] if len(block.cells) > 1 else []


def _rules_among(rows: list[Row], level: list[Rule], left: float, right: float) -> list[Rule]:
    found = []
    for above, below in itertools.pairwise(rows):
        for rule in rules_within(level, above.middle, below.middle):
            if rule[1] < right and rule[2] > left and not _underlines(rule, above):
                found.append(rule)
    return found


def _underlines(rule: Rule, row: Row) -> bool:
    """It lies close under some words, and is no longer than they are."""
    y, left, right = rule
    slack = 0.3 * row.size
    return y - row.y < slack and any(p.left - slack < left and right < p.right + slack for p in row.phrases)


def _rules_above(rows: list[Row], rules: list[Rule]) -> list[list[Rule]]:
    """For each row, the rules between it and the row before."""
    middles = [row.middle for row in rows]
    above: list[list[Rule]] = [[] for _ in rows]
    for rule in rules:
        if 0 < (index := bisect_left(middles, rule[0])) < len(rows):
            above[index].append(rule)
    return above


def _runs_across(rules: list[Rule], left: float, right: float) -> bool:
    covered, reached = 0.0, left
    for _, start, end in sorted(rules, key=lambda rule: rule[1]):
        covered += max(min(end, right) - max(start, reached), 0)
        reached = max(reached, end)
    return covered > 0.8 * (right - left) and min(rule[1] for rule in rules) < left + 10


def _prose(lines: list[Line], columns: Columns, drawings: Drawings) -> Iterator[Block]:
    for column, (left, right) in enumerate(zip(columns.lefts, columns.rights, strict=True)):
        yield from read_paragraphs(as_rows(column_of(lines, column), drawings), right - left)


def _shrink_spans(cells: list[Cell], depth: int) -> None:
    """Outside a full grid a span is a guess, so only the headers that part the columns into groups are repeated."""
    groups = Counter(cell.top for cell in cells if cell.first)
    for cell in cells:
        cell.bottom = cell.top
        if cell.top >= depth or groups[cell.top] == 1:
            cell.last = cell.first


def _written(cells: list[Cell], count: int, first: Row) -> Block:
    grid: list[list[Cell | None]] = [[None] * count for _ in range(max(cell.bottom for cell in cells) + 1)]
    for cell in cells:
        places = [
            (row, column) for row in grid[cell.top : cell.bottom + 1] for column in range(cell.first, cell.last + 1)
        ]
        if len(places) > 1 and sum(len(line.text) for line in cell.lines) > _LONGEST_REPEATED:
            places = places[:1]
        free = [(row, column) for row, column in places if row[column] is None]
        for row, column in free:
            row[column] = cell
        if not free and (owner := grid[min(cell.top, len(grid) - 1)][cell.first]):
            owner.lines += cell.lines  # no text may be lost, however the spans collide
    block = Block("table", size=first.size, left=first.left, y=first.y)
    step = -1 if is_right_to_left("".join(word.text for word in first.words)) else 1
    block.cells = [
        [running_text([line.words for line in cell.lines], block.links) if cell else "" for cell in row[::step]]
        for row in grid
    ]
    return block
