"""Word processors and browsers draw a table cell by cell, which tells its rows however their lines wrap."""

from itertools import pairwise

from fetchwell.convert.pdf.model import Phrase
from fetchwell.convert.pdf.tables.model import Line


def is_drawn_by_cell(lines: list[Line]) -> bool:
    """Somewhere the drawing goes up and to the right: from the last line of a cell to the first of the next."""
    return any(after[0] < before[0] and after[1] > before[1] for before, after in pairwise(_in_turn(lines)))


def drawn_rows(lines: list[Line], band: list[int]) -> list[list[int]] | None:
    """A row starts where the drawing goes back to the left. None if such rows would overlap."""
    parts = _in_turn([lines[number] for number in band])
    rows = [{parts[0][0]}]
    for before, after in pairwise(parts):
        if after[1] < before[1]:
            rows.append(set())
        rows[-1].add(after[0])
    if any(max(above) >= min(below) for above, below in pairwise(rows)):
        return None
    return [part for row in rows for part in _label_apart(lines, [band[index] for index in sorted(row)])]


def _in_turn(lines: list[Line]) -> list[tuple[int, int]]:
    """The line and column of each phrase, in the order of drawing."""
    parts = [
        (cell.lines[0].words[0].turn, number, first)
        for number, line in enumerate(lines)
        for first, cell in line.items()
    ]
    return [part[1:] for part in sorted(parts)]


def _label_apart(lines: list[Line], row: list[int]) -> list[list[int]]:
    """A row with only its first cell filled runs straight on into the next."""
    column = min(lines[row[0]])
    own = [number for number in row if column in lines[number]]
    for above, below in pairwise(own):
        if any(len(lines[number]) > (column in lines[number]) for number in row if number <= above):
            break
        if not _wraps(lines[above][column].lines[0], lines[below][column].lines[0]):
            return [row[: row.index(above) + 1], row[row.index(above) + 1 :]]
    return [row]


def _wraps(above: Phrase, below: Phrase) -> bool:
    is_alike = above.words[-1].face == below.words[0].face and not above.text.endswith(":")
    is_flush = min(abs(above.left - below.left), abs(above.centre - below.centre), abs(above.right - below.right)) < 1
    return is_alike and is_flush and below.y - above.y < 1.3 * below.size
