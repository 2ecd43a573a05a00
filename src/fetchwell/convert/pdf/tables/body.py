"""A table's body: which printed lines make one row, and which cells span several rows or columns."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from fetchwell.convert.pdf.drawings import Drawings, Rule
from fetchwell.convert.pdf.model import Phrase
from fetchwell.convert.pdf.paragraphs import TICKED, UNTICKED
from fetchwell.convert.pdf.tables.contents import is_figure, is_value, runs_on
from fetchwell.convert.pdf.tables.drawn_order import drawn_rows, is_drawn_by_cell
from fetchwell.convert.pdf.tables.model import Cell, Columns, Line

_LABEL_COLUMNS = 3


def body_cells(lines: list[Line], rules: list[list[Rule]], columns: Columns, drawings: Drawings) -> list[Cell]:
    """`rules` lie above each line. Rows count from 0."""
    _widen_to_walls(lines, columns, drawings)
    ruled = [set(), *(columns.ruled_by(between) for between in rules[1:])]
    tall = [cell for column in range(len(columns)) for cell in _take_tall_cells(column, lines, ruled, columns)]
    edges = [0, *(number for number, crossed in enumerate(ruled) if crossed), len(lines)]
    bands = [band for start, end in pairwise(edges) if (band := [n for n in range(start, end) if lines[n]])]
    cells: list[Cell] = []
    starts = []
    for row, numbers in enumerate(_RowFinder(lines, columns).rows(bands)):
        starts.append(numbers[0])
        merged: Line = {}
        for part in (part for number in numbers for part in lines[number].values()):
            cell = next((merged[column] for column in range(part.first, part.last + 1) if column in merged), None)
            if cell:
                cell.lines += part.lines
            else:
                cells.append(cell := Cell(part.lines[:], part.first, part.last, row, row))
                merged |= dict.fromkeys(range(part.first, part.last + 1), cell)
    for cell in tall:
        cell.top, cell.bottom = bisect_left(starts, cell.top), bisect_left(starts, cell.bottom + 1) - 1
    return cells + tall


def _widen_to_walls(lines: list[Line], columns: Columns, drawings: Drawings) -> None:
    """Where a rule that parts most rows is left out, one cell takes both sides. Other text stays where it starts."""
    uprights = [drawings.uprights_at(_first(line).middle) for line in lines]
    parted = [
        wall is not None
        and 2 * sum(drawings.divides(wall - 3, wall + 3, _first(line).middle) for line in lines) > len(lines)
        for wall in columns.walls
    ]
    for number, (line, places) in enumerate(zip(lines, uprights, strict=True)):
        for cell in line.values() if len(line) < len(columns) else ():
            first, last = columns.between_walls(cell, places)
            is_alone = sum(first <= column <= last for column in line) == 1
            if is_alone and places and all(parted[first:last]):
                cell.first, cell.last = first, last
            elif cell.first == 0 or len(line) == 1:
                cell.last = cell.first
        lines[number] = {cell.first: cell for cell in line.values()}


def _first(line: Line) -> Phrase:
    return next(iter(line.values())).lines[0]


def _take_tall_cells(column: int, lines: list[Line], ruled: list[set[int]], columns: Columns) -> Iterator[Cell]:
    """Take out of `lines` the cells that stand beside several rows. Their `top` and `bottom` count printed lines."""
    if column >= _LABEL_COLUMNS and not columns.is_walled:
        return
    edges = [0, *(number for number, crossed in enumerate(ruled) if column in crossed), len(lines)]
    for start, end in pairwise(edges):
        own = [number for number in range(start, end) if column in lines[number]]
        others = [number for number in range(start, end) if len(lines[number]) > (column in lines[number])]
        if not own or len(others) < 2:
            continue
        parts = [lines[number][column].lines[0] for number in own]
        cuts = [number for number in range(others[0] + 1, others[-1] + 1) if ruled[number]]
        if cuts and columns.is_walled:
            heads = {others[0], *(others[bisect_left(others, cut)] for cut in cuts)}
            is_tall = _count_labels(parts, [number in heads for number in own]) < 2
        elif column >= _LABEL_COLUMNS or any(below.y - above.y > 1.9 * below.size for above, below in pairwise(parts)):
            is_tall = False
        elif cuts:
            is_tall = _count_labels(parts, [len(lines[number]) > 1 for number in own]) < 2 and not (
                column and is_figure(parts[0])
            )
        else:
            is_tall = len(parts) < 4 and _is_centred_label(parts, [lines[number] for number in others], column)
        if is_tall:
            cell, *_ = [lines[number].pop(column) for number in own]
            yield Cell(parts, cell.first, cell.last, start, end - 1)


def _count_labels(parts: list[Phrase], is_level: list[bool]) -> int:
    """How many of these lines start something new, level with a row."""
    is_new = [True, *(not runs_on(above, below) for above, below in pairwise(parts))]
    return sum(new and level for new, level in zip(is_new, is_level, strict=True))


def _is_centred_label(parts: list[Phrase], rows: list[Line], column: int) -> bool:
    """A label at half the height of several rows of figures, with only labels to its left."""
    if any(first < column and is_figure(cell.lines[0]) for row in rows for first, cell in row.items()):
        return False
    if column and is_figure(parts[0]) and (len(rows) < 3 or any(min(row) < column for row in rows)):
        return False
    if not any(map(_stacks_values, rows, rows[1:])) or len(rows) < 2 * len(parts) - (len(parts) > 2):
        return False
    heights = [max(row.values(), key=lambda cell: cell.first).lines[0].y for row in (rows[0], rows[-1])]
    return abs(parts[0].y + parts[-1].y - sum(heights)) / 2 < 0.45 * parts[0].size


def _stacks_values(above: Line, below: Line) -> bool:
    return any(
        column and column in above and is_value(cell.lines[0]) and is_value(above[column].lines[0])
        for column, cell in below.items()
    )


def _stacks_ticks(above: Line, below: Line) -> bool:
    """Two in one cell would not say which label has which."""
    return any(
        column in above and {cell.lines[0].text, above[column].lines[0].text} <= {TICKED, UNTICKED}
        for column, cell in below.items()
    )


def _stacks_figures(above: Line, below: Line) -> bool:
    return any(
        column in above and is_figure(cell.lines[0]) and is_figure(above[column].lines[0])
        for column, cell in below.items()
    )


class _RowFinder:
    def __init__(self, lines: list[Line], columns: Columns) -> None:
        self.lines, self.columns = lines, columns
        printed = [line for line in lines if line]
        pitches = [_first(below).y - _first(above).y for above, below in pairwise(printed)]
        roomy = sorted(pitches)[-1 - len(pitches) // 8] if pitches else 0
        # Lines that are as far apart as two rows of figures are rows too, however wide the gaps elsewhere.
        stacked = (pitch for pitch, pair in zip(pitches, pairwise(printed), strict=True) if _stacks_figures(*pair))
        self.row_pitch = min([roomy, *stacked])

    def rows(self, bands: list[list[int]]) -> Iterator[list[int]]:
        """`bands` are the numbers of the lines between each two rules."""
        records = [self._records(band) for band in bands]
        counts = [len(found) for found in records if found]
        is_row_ruled = (
            len(bands) > 1 or all(_first(line).is_prose for line in self.lines[:-1] if line)
        ) and counts.count(1) >= (0.5 if self.columns.is_walled else 0.7) * len(counts)
        is_full_grid = self.columns.is_walled and len(bands) > 3 and max(map(len, bands)) < 5
        is_row_ruled = is_row_ruled or is_full_grid
        by_cell = is_drawn_by_cell(self.lines)
        for band, found in zip(bands, records, strict=True):
            if len(band) == 1 or (is_row_ruled and not self._holds_rows(band, found, len(bands))):
                yield band
            elif by_cell and (drawn := drawn_rows(self.lines, band)):
                for row in drawn:  # a typist may have put several rows in one
                    yield from self._split(row) if self._holds_rows(row, self._records(row), len(drawn)) else [row]
            else:
                yield from self._split(band)

    def _records(self, band: list[int]) -> list[Line]:
        """The lines that could each be a row: they have a new label, and more beside it."""
        label = min(min(self.lines[number]) for number in band)
        found: list[Line] = []
        above = None
        for line in (self.lines[number] for number in band if label in self.lines[number]):
            below = line[label].lines[0]
            goes_on = False
            if found and above and runs_on(above, below) and not _stacks_values(found[-1], line):
                # Where all the labels are in lower case, that is no sign of a wrapped one.
                goes_on = not found[-1][label].lines[0].words[0].text[0].islower() or self._is_full(label, above, below)
            if len(line) > 1 and not goes_on:
                found.append(line)
            above = below
        return found

    def _holds_rows(self, band: list[int], records: list[Line], bands: int) -> bool:
        lines = [self.lines[number] for number in band]
        if any(map(_stacks_values, records, records[1:])) or any(map(_stacks_ticks, lines, lines[1:])):
            return True
        if len(records) > (2 if bands < 6 or not self.columns.is_walled else 4) and len(records) >= 0.8 * len(band):
            return True
        if self.columns.is_walled:  # a cell of a grid may hold two figures, but then only one has a label
            if len(lines) == 2 and bands > 2 and 0 in lines[0] and 0 not in lines[1]:
                return False
            lines = [line for line in lines if len(line) > 2 or (len(line) > 1 and not is_figure(_first(line)))]
        return any(map(_stacks_values, lines, lines[1:]))

    def _split(self, band: list[int]) -> Iterator[list[int]]:
        row, filled = [band[0]], dict(self.lines[band[0]])
        for above, number in pairwise(band):
            line = self.lines[number]
            if self._continues(filled, line, _first(line).y - _first(self.lines[above]).y):
                row.append(number)
                filled |= line
            else:
                yield row
                row, filled = [number], dict(line)
        yield row

    def _continues(self, filled: Line, line: Line, pitch: float) -> bool:
        size = _first(line).size
        if _stacks_figures(filled, line) or _stacks_ticks(filled, line):
            return False
        if pitch < min(0.8 * self.row_pitch, 1.7 * size):
            return True
        stacked = [(column, filled[column].lines[0], line[column].lines[0]) for column in line if column in filled]
        if not stacked or pitch > max(1.1 * self.row_pitch, 1.5 * size):
            return False
        wrapped = [self._is_full(*cell) for cell in stacked]
        worded = [runs_on(above, below) for _, above, below in stacked]
        if len(filled) == 1:  # a label that wraps, with its figures beside its last line
            return wrapped[0] and worded[0]
        if len(stacked) < len(line):
            return False
        if min(line) > min(filled):
            is_flush = len(line) == 1 < len(stacked[0][1].words) and abs(stacked[0][1].left - stacked[0][2].left) < 1
            return any(worded) or all(wrapped) or (is_flush and len(filled) > 2)
        is_wrap = [full or len(above.words) > 1 for full, (_, above, _) in zip(wrapped, stacked, strict=True)]
        return len(line) < len(filled) and worded[0] and all(is_wrap)

    def _is_full(self, column: int, above: Phrase, below: Phrase) -> bool:
        """The next word would not have fitted on the line above."""
        word = below.words[0]
        room = self.columns.rights[column] - self.columns.lefts[column] - (above.right - above.left)
        return len(above.words) > 1 and room < word.right - word.left + 2 * above.size
