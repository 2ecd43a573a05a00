"""Text that lines up like a table and is none: columns of prose, code, formulas, notes, contents and labels."""

import re
from itertools import pairwise

from fetchwell.convert.pdf.model import Phrase, Row
from fetchwell.convert.pdf.paragraphs import is_code, is_marker
from fetchwell.convert.pdf.tables.contents import has_leader, holds_data, is_figure, is_typed_rule
from fetchwell.convert.pdf.tables.model import Line

_RELATIONS = frozenset("=⇒⇔→")
_MATHS_FONT = re.compile(r"math|(?:cm|[pt]x|ntx)(?:mi|sy|ex)|symbol", re.IGNORECASE)
_EQUATION_NUMBER = re.compile(r"\([A-Z]?[\d.]+[a-z]?\)")
_LONGEST_CELL = 400  # characters, where no rule shows a table
_SECTION_NUMBER = re.compile(r"[A-Z]?\d{0,3}(?:\.\d{1,2})*\.?")


def column_of(lines: list[Line], column: int) -> list[Phrase]:
    return [line[column].lines[0] for line in lines if column in line]


def is_text_in_columns(lines: list[Line], count: int) -> bool:
    """Some programs draw columns of prose line by line across the page, like the rows of a table."""
    if count == 2 < len(lines) and any(_ignores_rows(lines, column) for column in range(count)):
        return True
    for column in range(count):
        phrases = column_of(lines, column)
        running_on = sum(phrase.is_prose and phrase.words[0].text[0].islower() for phrase in phrases)
        if len(phrases) < 4 or running_on < 0.4 * len(phrases):
            return False
    return True


def _ignores_rows(lines: list[Line], column: int) -> bool:
    """A paragraph runs on through the lines on which something else starts beside it."""
    shared = [line for line in lines if len(line) > 1]
    phrases = column_of(lines, column)
    widest = max((phrase.right - phrase.left for phrase in phrases), default=0)
    within = 0
    for above, line in pairwise(line for line in lines if column in line):
        before, phrase = above[column].lines[0], line[column].lines[0]
        is_full = before.is_prose and before.right - before.left > 0.85 * widest
        within += len(line) > 1 and is_full and phrase.words[0].text[0].islower()
    others = column_of(shared, 1 - column)
    return within > 0 and within >= 0.6 * (len(shared) - 1) and 2 * sum(map(is_figure, others)) < len(others)


def is_lookalike(rows: list[Row], lines: list[Line], count: int) -> bool:
    """For rows that no rule parts."""
    if all(map(is_code, rows)) and not _is_typed_table(rows):
        return True
    if (
        sum(len(line) > 1 for line in lines) < 3
        and count < 4
        and not any(is_figure(p) for row in rows for p in row.phrases)
    ):
        return not all(word.face.bold for word in rows[0].words) or all(word.face.bold for word in rows[-1].words)
    return (
        _is_formula(rows)
        or _are_notes(lines, count)
        or _are_contents(rows, lines, count)
        or _is_scattered(lines, count)
    )


def is_annotated_text(rows: list[Row], cells: list[list[str]]) -> bool:
    """Paragraphs or listings with a word or two in their margin."""
    listing = sum(is_code(a) and is_code(b) and len(a.phrases) == len(b.phrases) == 1 for a, b in pairwise(rows))
    return len(cells[0]) < 4 and (listing > 1 or any(len(text) > _LONGEST_CELL for row in cells for text in row))


def is_displayed_maths(rows: list[Row], cells: list[list[str]]) -> bool:
    """Equations with their numbers, or one formula whose bars and brackets look like rules."""
    words = [word for row in rows for word in row.words]
    if 4 * sum(bool(_MATHS_FONT.search(word.face.font)) for word in words) < len(words):
        return False
    is_numbered = all(_EQUATION_NUMBER.fullmatch(row[-1]) for row in cells if row[-1])
    return is_numbered or sum(bool(text) for row in cells for text in row) < 0.5 * len(cells) * len(cells[0])


def _is_typed_table(rows: list[Row]) -> bool:
    return any(is_typed_rule(row) or has_leader(row) for row in rows) and sum(
        holds_data(row.phrases) for row in rows
    ) > max(2, len(rows) / 2)


def _is_formula(rows: list[Row]) -> bool:
    """Fractions, limits and the labels of a figure stand at all heights, with a symbol or two in each place."""
    if len(rows) > 5 and all(len(row.phrases) > 2 and holds_data(row.phrases) for row in rows[-4:]):
        return False  # only its header is ragged
    phrases = [phrase for row in rows for phrase in row.phrases]
    tiny = sum(phrase.right - phrase.left < 1.5 * phrase.size for phrase in phrases)
    overlapping = sum(below.y - above.y < 0.95 * max(above.size, below.size) for above, below in pairwise(rows))
    relations = sum(any(word.text in _RELATIONS for word in row.words) for row in rows)
    return (3 * tiny > len(phrases) or relations > 0) and 3 * overlapping >= len(rows) - 1


def _are_notes(lines: list[Line], count: int) -> bool:
    """Footnotes, list items or headings, each with a hanging number or sign, and no header."""
    labels, texts = column_of(lines, 0), column_of(lines, count - 1)
    if count > 2 or 2 * sum(map(is_figure, texts)) >= len(texts):
        return False
    return all(is_marker(label) or _SECTION_NUMBER.fullmatch(label.text) for label in labels)


def _are_contents(rows: list[Row], lines: list[Line], count: int) -> bool:
    """Titles, and page numbers that never fall."""
    last = [phrase.text for phrase in column_of(lines, count - 1)]
    if count > 4 or not all(len(text) < 5 and (text.isdecimal() or not text.strip("ivx")) for text in last):
        return False
    if (
        sum(
            2 * sum(map(is_figure, column_of(lines, column))) < len(column_of(lines, column)) for column in range(count)
        )
        == 0
    ):
        return False
    pages = [int(text) for text in last if text.isdecimal()]
    return pages == sorted(pages) and (len(pages) > 4 or any(map(has_leader, rows)))


def _is_scattered(lines: list[Line], count: int) -> bool:
    """The cells of a column share their left, right or centre. The words of a loose line or a diagram do not."""
    aligned = total = 0
    for column in range(count):
        phrases = column_of(lines, column)
        total += len(phrases)
        is_flush = [False, *map(_line_up, phrases, phrases[1:]), False]
        aligned += sum(map(any, pairwise(is_flush))) if phrases else 0
    return aligned < 0.55 * total


def _line_up(one: Phrase, other: Phrase) -> bool:
    offset = min(abs(one.left - other.left), abs(one.right - other.right), abs(one.centre - other.centre))
    return offset < (1 if is_figure(one) and is_figure(other) else 0.3) * one.size
