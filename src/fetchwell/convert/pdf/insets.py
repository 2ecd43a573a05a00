"""Grids and figures are found by what is drawn, and read apart from the text that flows round them."""

from collections.abc import Callable

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.figures import find_figures, is_label
from fetchwell.convert.pdf.lines import running_text
from fetchwell.convert.pdf.model import Block, Box, Phrase, Row
from fetchwell.convert.pdf.phrases import as_rows
from fetchwell.convert.pdf.tables.grids import find_grids, read_grid
from fetchwell.convert.pdf.tables.stacks import find_stacks, read_stack

_TableReader = Callable[[Box, list[Row], list[Phrase], Drawings], list[Block]]


def with_insets_read(phrases: list[Phrase], drawings: Drawings, paper: Box) -> list[Phrase]:
    """The phrases of each inset give way to wordless ones that keep its place. The first of those holds its blocks."""
    figures = find_figures(phrases, drawings, paper)
    phrases = _with_tables_read(phrases, find_grids(drawings), read_grid, figures, drawings)
    phrases = _with_tables_read(phrases, list(find_stacks(phrases, drawings)), read_stack, figures, drawings)
    for box in figures:
        taken = [is_label(phrase, box, before) for phrase, before in zip(phrases, phrases[:1] + phrases, strict=False)]
        if rows := _rows(phrases, taken, drawings):
            phrases = _replaced(phrases, taken, rows, [_label(row) for row in rows])
    return phrases


def _with_tables_read(
    phrases: list[Phrase], boxes: list[Box], read: _TableReader, figures: list[Box], drawings: Drawings
) -> list[Phrase]:
    for box in boxes:
        if not any(figure.grown(5).holds(box) for figure in figures):
            taken = [bool(phrase.words) and phrase.is_in(box) for phrase in phrases]
            rows = _rows(phrases, taken, drawings)
            outside = [phrase for phrase, is_taken in zip(phrases, taken, strict=True) if phrase.words and not is_taken]
            if blocks := read(box, rows, outside, drawings):
                phrases = _replaced(phrases, taken, rows, blocks)
    return phrases


def _rows(phrases: list[Phrase], taken: list[bool], drawings: Drawings) -> list[Row]:
    return as_rows([phrase for phrase, is_taken in zip(phrases, taken, strict=True) if is_taken], drawings)


def _replaced(phrases: list[Phrase], taken: list[bool], rows: list[Row], blocks: list[Block]) -> list[Phrase]:
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    stand_ins = [Phrase([], left, right, row.y, row.size) for row in rows]
    stand_ins[0].inset = blocks
    kept = [phrase for phrase, is_taken in zip(phrases, taken, strict=True) if not is_taken]
    first = taken.index(True)
    return kept[:first] + stand_ins + kept[first:]


def _label(row: Row) -> Block:
    block = Block("label", size=row.size, left=row.left, y=row.y)
    block.text = running_text([row.words], block.links)
    return block
