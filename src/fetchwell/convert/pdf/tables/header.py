"""A table's header: where it ends, which of its lines make one cell, and which columns each cell heads."""

from itertools import pairwise

from fetchwell.convert.pdf.drawings import Drawings, Rule
from fetchwell.convert.pdf.model import Phrase, Row
from fetchwell.convert.pdf.tables.contents import holds_data, is_figure, is_value, runs_on
from fetchwell.convert.pdf.tables.model import Cell, Columns, Line

_MOST_LINES = 12


def header_length(rows: list[Row], crossed: list[bool]) -> int:
    """How many printed lines it takes, or 0 if nothing sets one off. `crossed` marks the rows under a full rule."""
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    top = rows[: _MOST_LINES + 1]
    second = min((row.phrases[1].left for row in rows[len(rows) // 2 :] if row.phrases[1:]), default=right)
    labelled = [row.phrases[0].centre < second and row.left < (left + right) / 2 for row in top]
    data = [is_labelled and holds_data(row.phrases) for row, is_labelled in zip(top, labelled, strict=True)]

    def has_one_label(end: int) -> bool:
        labels = [row.phrases[0] for row, is_labelled in zip(top[:end], labelled, strict=False) if is_labelled]
        return all(map(runs_on, labels, labels[1:]))

    cuts = [index for index in range(1, len(top)) if crossed[index]]
    if cuts:
        end = cuts[0]
        is_short = end < 3 or 2 * end <= len(rows) or any(data[end:])
        is_worded = sum(holds_data(row.phrases) for row in top[:end]) < 3
        if is_worded and (has_one_label(end) or (is_short and not any(data[:end]) and not _are_records(top[:end]))):
            for cut in cuts[1:]:  # a level of the header is parted more finely than the one above it
                finer = max(len(row.phrases) for row in top[end:cut]) > max(len(row.phrases) for row in top[:end])
                if not finer or any(data[end:cut]) or (any(labelled[end:cut]) and not any(data[cut:])):
                    break
                end = cut
            return end
    end = data.index(True) if any(data) else 0
    while end > 1 and _is_like_data(top[end - 1], top[end]):
        end -= 1
    while (
        end > 1
        and labelled[end - 1]
        and len(top[end - 1].phrases) == 1
        and not top[end - 1].y - top[end - 2].y < top[end - 1].size
    ):
        end -= 1  # the label of the first group of rows
    return end if end < 7 and has_one_label(end) else 0


def _is_like_data(row: Row, below: Row) -> bool:
    """It has a label, and then cells that open with a figure, where the first sure row of data has them."""
    label, *cells = row.phrases
    figures = sum(is_value(Phrase.of(cell.words[:1])) for cell in cells)
    is_as_full = len(row.phrases) >= max(len(below.phrases) - 1, 3)
    return is_as_full and figures == len(cells) and not is_figure(label) and not row.words[-1].face.bold


def _are_records(rows: list[Row]) -> bool:
    """Several lines that each start a new label and fill all the columns, in plain type."""
    is_full = len({len(row.phrases) for row in rows}) == 1
    is_plain = not any(row.words[-1].face.bold for row in rows)
    return (
        len(rows) > 2
        and is_full
        and is_plain
        and not any(runs_on(a.phrases[0], b.phrases[0]) for a, b in pairwise(rows))
    )


def header_cells(lines: list[Line], rules: list[list[Rule]], columns: Columns, drawings: Drawings) -> list[Cell]:
    """`rules` lie above each line. A cell takes all the rows that no other needs above or below it."""
    for line, below in pairwise(lines):
        _share_out(list(line.values()), below, len(columns))
    cells = _stacked(lines, rules)
    for cell in cells:
        _widen(cell, cells, rules, columns, drawings)
    depths = [0] * len(columns)
    owners: list[Cell | None] = [None] * len(columns)
    for cell in sorted(cells, key=lambda cell: cell.bottom):
        covered = range(cell.first, cell.last + 1)
        cell.top = max(depths[column] for column in covered)
        cell.bottom = _MOST_LINES
        for column in covered:
            if above := owners[column]:
                above.bottom = min(above.bottom, cell.top - 1)
            owners[column], depths[column] = cell, cell.top + 1
    for cell in cells:
        cell.bottom = min(cell.bottom, max(depths) - 1)
    return cells


def _share_out(cells: list[Cell], below: Line, count: int) -> None:
    """Where the next line repeats the same few headers, each cell of this one heads one round of them."""
    labels = [below[column].lines[0].text if column in below else None for column in range(count)]
    for width in range(2, count // max(len(cells), 2) + 1) if len(cells) > 1 else ():
        for start in range(max(cells[0].last - width + 1, 0), cells[0].first + 1):
            firsts = range(start, start + width * len(cells), width)
            pattern = labels[start : start + width]
            if len(set(pattern) - {None}) == width and all(
                first <= cell.first and cell.last < first + width and labels[first : first + width] == pattern
                for first, cell in zip(firsts, cells, strict=True)
            ):
                for first, cell in zip(firsts, cells, strict=True):
                    cell.first, cell.last = first, first + width - 1
                return


def _stacked(lines: list[Line], rules: list[list[Rule]]) -> list[Cell]:
    """Join the lines of each cell. For now, `top` and `bottom` count printed lines."""
    cells: list[Cell] = []
    lowest: dict[int, Cell] = {}
    for number, line in enumerate(lines):
        for part in line.values():
            covered = range(part.first, part.last + 1)
            above = {id(lowest[column]): lowest[column] for column in covered if column in lowest}
            cell = next(iter(above.values())) if len(above) == 1 else None
            if cell and _goes_on(cell, part, lines[number:], rules[cell.bottom + 1 : number + 1]):
                cell.lines += part.lines
                cell.first, cell.last, cell.bottom = min(cell.first, part.first), max(cell.last, part.last), number
            else:
                cell = Cell(part.lines[:], part.first, part.last, number, number)
                cells.append(cell)
            lowest |= dict.fromkeys(covered, cell)
    return cells


def _goes_on(cell: Cell, part: Cell, lines: list[Line], rules: list[list[Rule]]) -> bool:
    centre = part.lines[0].centre
    if any(left < centre < right for between in rules for _, left, right in between):
        return False
    if cell.first == cell.last:
        return True
    if sum(other.first <= cell.last and other.last >= cell.first for other in lines[0].values()) > 1:
        return False
    above, below = cell.lines[-1], part.lines[0]
    return part.first < part.last or min(abs(above.centre - centre), abs(above.right - below.right)) < above.size


def _widen(cell: Cell, cells: list[Cell], rules: list[list[Rule]], columns: Columns, drawings: Drawings) -> None:
    """Find the columns that a cell heads: by the rules at its sides, else the one under it, else its centre."""
    level = [other for other in cells if other is not cell and other.top <= cell.bottom and other.bottom >= cell.top]
    low = max((other.last + 1 for other in level if other.last < cell.first), default=0)
    high = min((other.first - 1 for other in level if other.first > cell.last), default=len(columns) - 1)
    if any(wall is not None for wall in columns.walls) and (uprights := drawings.uprights_at(cell.lines[0].middle)):
        first, last = columns.between_walls(cell, uprights)
        if low <= first and last <= high and (first or columns.is_walled):
            cell.first, cell.last = first, last
            return
    if not any(other.top > cell.bottom and other.first <= cell.last and other.last >= cell.first for other in cells):
        return
    centre = cell.lines[-1].centre
    under = [rule for between in rules[cell.bottom + 1 :] for rule in between if rule[1] < centre < rule[2]]
    if under and (ruled := columns.ruled_by(under[:1])):
        first, last = min(ruled), max(ruled)
        if low <= first and last <= high and first and len(ruled) > 1:
            cell.first, cell.last = first, last
            return
        if len(ruled) > 1:
            low, high = max(low, first), min(high, last)
    _centre(cell, range(max(low, min(cell.first, 1)), high + 1), columns)


def _centre(cell: Cell, free: range, columns: Columns) -> None:
    line = max(cell.lines, key=lambda line: line.right - line.left)
    firsts, lasts = range(free.start, cell.first + 1)[-20:], range(cell.last, free.stop)[:20]
    offsets = {(first, last): abs(columns.centre(first, last) - line.centre) for first in firsts for last in lasts}
    centred = [span for span, offset in offsets.items() if offset < max(1.5 * line.size, min(offsets.values()) + 1)]
    is_sole = free.start <= 1 and free.stop == len(columns) and cell.first > free.start and cell.last < free.stop - 1
    if (
        is_sole
        and abs(columns.centre(free.start, free.stop - 1) - line.centre)
        < (columns.rights[-1] - columns.lefts[free.start]) / 8
    ):
        cell.first, cell.last = free.start, free.stop - 1
    elif centred:
        cell.first, cell.last = max(centred, key=lambda span: (span[1] - span[0], -offsets[span]))
