"""Tables, ruled or not: runs of rows whose phrases line up in columns."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from fetchwell.convert.pdf.bidi import is_right_to_left
from fetchwell.convert.pdf.columns import MOST_COLUMNS, Line
from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.lines import running_text
from fetchwell.convert.pdf.model import Block, Phrase, Row, Word
from fetchwell.convert.pdf.paragraphs import is_code, list_marker

FIGURE = re.compile(r"[\W\d]*\d[\W\d]*\w{0,2}\W*")
_RELATIONS = frozenset("=⇒⇔→")


def table_spans(rows: list[Row], drawings: Drawings) -> Iterator[tuple[int, int]]:
    """The start and end of each run of rows that may be a table."""
    divided = [_is_divided(row) for row in rows]
    index = floor = 0
    while index < len(rows):
        if not divided[index]:
            index += 1
            continue
        end = _run_end(rows, divided, index, drawings)
        if sum(divided[index:end]) > 1:
            start = index
            while start > floor and _hangs_on(rows[start - 1], rows[start], rows[index], drawings):
                start -= 1
            for first, stop in _split_at_breaks(rows, start, end, drawings):
                is_lead_in = not divided[first] and rows[first].words[-1].text.endswith(":")
                yield first + is_lead_in, stop
            floor = end
        index = end


def _is_divided(row: Row) -> bool:
    return len(row.phrases) > 2 or (len(row.phrases) == 2 and not list_marker(row, alone=True))


def _run_end(rows: list[Row], divided: list[bool], start: int, drawings: Drawings) -> int:
    last, left, right = start, rows[start].left, rows[start].right
    end = start + 1
    for index in range(start + 1, len(rows)):
        row, above = rows[index], rows[index - 1]
        size = max(row.size, above.size)
        if row.y - above.y > 4 * size or index - end > 2:
            break
        if divided[index]:
            if (row.right < left or row.left > right) and row.y - above.y > size:
                break
            last, left, right, end = index, min(left, row.left), max(right, row.right), index + 1
        elif end == index and (_in_grid(row, above, drawings) or _hangs_on(row, above, rows[last], drawings)):
            end = index + 1
        elif row.size > 1.15 * rows[last].size:
            break
        elif _crosses_cells(row, rows[last]) and (row.phrases[-1].is_prose or row.left < left - size):
            if not _between_rules(row, drawings) or row.right - row.left > 0.8 * (right - left):
                break
        elif _is_remark(row, left, drawings):
            break
    return end


def _is_remark(row: Row, left: float, drawings: Drawings) -> bool:
    """A short sentence between two tables, unlike the label of a group of rows within one."""
    is_sentence = row.words[-1].text.endswith((".", ":")) and len(row.words) > 1
    return is_sentence and row.left < left + row.size and not drawings.count_uprights(row.y - row.size / 4)


def _crosses_cells(row: Row, model: Row) -> bool:
    return sum(phrase.left < row.right and phrase.right > row.left for phrase in model.phrases) > 1


def _between_rules(row: Row, drawings: Drawings) -> bool:
    return bool(drawings.rules_between(row.y - 2 * row.size, row.y + 1.2 * row.size, row.left, row.right))


def _hangs_on(row: Row, neighbour: Row, model: Row, drawings: Drawings) -> bool:
    """Is this lone phrase a further line of a cell, in a row at the table's edge?"""
    top, bottom = sorted((row.y, neighbour.y))
    if bottom - top > 1.7 * row.size or _crosses_cells(row, model) or row.size > 1.1 * model.size:
        return False
    if drawings.rules_between(top, bottom - row.size / 2, row.left, row.right) or row.left < model.left - row.size:
        return False
    if row.left > model.phrases[0].right or bottom - top < 0.9 * row.size or _in_grid(row, neighbour, drawings):
        return True
    return row.y > neighbour.y and bool(drawings.rules_between(row.y, row.y + 1.2 * row.size, row.left, row.right))


def _in_grid(row: Row, neighbour: Row, drawings: Drawings) -> bool:
    """Vertical rules pass both rows: the two sides of a table and at least one between, which a mere frame lacks."""
    return all(drawings.count_uprights(line.y - line.size / 4) > 2 for line in (row, neighbour))


def _split_at_breaks(rows: list[Row], start: int, end: int, drawings: Drawings) -> Iterator[tuple[int, int]]:
    """One table ends and the next begins at a closing and an opening rule, or at an unusual gap."""
    usual = median(below.y - above.y for above, below in pairwise(rows[start:end]))
    for index in range(start + 1, end):
        above, below = rows[index - 1], rows[index]
        rules = drawings.rules_between(above.y, below.y - below.size / 2, below.left, below.right)
        two_rules = len(rules) > 1 and rules[-1] - rules[0] > 0.6 * below.size
        if (
            two_rules
            or _leaves_grid(above, rows[index : min(index + 3, end)], drawings)
            or (below.y - above.y > max(2 * usual, 2.8 * below.size) and not rules)
        ):
            yield start, index
            start = index
    yield start, end


def _leaves_grid(above: Row, following: list[Row], drawings: Drawings) -> bool:
    """Or enters one. Without a wide gap, a single row that lacks vertical rules may only span the columns."""
    before, *after = (drawings.count_uprights(row.y - row.size / 4) for row in (above, *following))
    if following[0].y - above.y > 2.5 * following[0].size:
        return min(before, after[0]) == 0 and max(before, after[0]) > 2
    is_unlike = len(following[0].phrases) != len(above.phrases) and following[0].y - above.y > 1.5 * above.size
    is_own = any(drawings.divides(a.right, b.left, above.y - above.size / 4) for a, b in pairwise(above.phrases))
    return before > 2 and not any(after) and is_unlike and is_own


def is_text_in_columns(lines: list[Line], count: int) -> bool:
    """Some programs draw columns of prose line by line across the page, like the rows of a table."""
    for column in range(count):
        phrases = [Phrase.of(line[column]) for line in lines if column in line]
        running_on = sum(phrase.is_prose and phrase.words[0].text[0].islower() for phrase in phrases)
        if count == 2 and running_on == len(lines) and column == 0 and len(lines[0].get(1, ())) > 3:
            return True  # a paragraph that flows round a note
        if len(phrases) < 4 or running_on < 0.4 * len(phrases):
            return False
    return True


def as_table(rows: list[Row], lines: list[Line], count: int, drawings: Drawings) -> Block | None:
    """None if the rows turn out to be code, a formula, footnotes or scattered labels."""
    shared = sum(sum(column in line for line in lines) > 1 for column in range(count))
    if not 1 < count <= MOST_COLUMNS or shared < 2 or 2 * shared < count:
        return None
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    ruled = [
        bool(drawings.rules_between(above.y + above.size / 10, below.y - below.size / 2, left, right))
        for above, below in pairwise(rows)
    ]
    if not any(ruled) and (all(map(is_code, rows)) or _is_formula(rows) or (count == 2 and _are_notes(lines))):
        return None
    block = Block("table", size=rows[0].size)
    order = range(count)[:: -1 if is_right_to_left("".join(word.text for word in rows[0].words)) else 1]
    for group in _logical_rows(rows, lines, ruled):
        cells = ([line[column] for line in group if column in line] for column in order)
        block.cells.append([running_text(cell, block.links) if cell else "" for cell in cells])
    return block if len(block.cells) > 1 or any(ruled) or _between_rules(rows[0], drawings) else None


def _are_notes(lines: list[Line]) -> bool:
    """Sentences, numbered in order, with no header."""
    labels = [" ".join(word.text for word in line[0]) for line in lines if 0 in line]
    if not (
        labels
        and labels[0].isdecimal()
        and len(labels[0]) < 4
        and lines[-1].get(1)
        and lines[-1][1][-1].text.endswith(".")
    ):
        return False
    return labels == [str(int(labels[0]) + offset) for offset in range(len(labels))]


def _is_formula(rows: list[Row]) -> bool:
    """Fractions, limits and the labels of a figure stand at all heights, with a symbol or two in each place."""
    phrases = [phrase for row in rows for phrase in row.phrases]
    tiny = sum(phrase.right - phrase.left < 1.5 * phrase.size for phrase in phrases)
    overlapping = sum(below.y - above.y < 0.95 * max(above.size, below.size) for above, below in pairwise(rows))
    relations = sum(any(word.text in _RELATIONS for word in row.words) for row in rows)
    return (3 * tiny > len(phrases) or relations > 0) and 3 * overlapping >= len(rows) - 1


def _logical_rows(rows: list[Row], lines: list[Line], ruled: list[bool]) -> Iterator[list[Line]]:
    """Gather the printed lines of wrapped cells into one row."""
    pitches = [below.y - above.y for above, below in pairwise(rows)]
    roomy = sorted(pitches)[-1 - len(pitches) // 8]
    # Lines that are as far apart as two rows of figures are rows too, however wide the gaps elsewhere.
    row_pitch = min([roomy, *(p for p, pair in zip(pitches, pairwise(lines), strict=True) if _stacks_figures(*pair))])
    edges = [0, *(index for index, rule in enumerate(ruled, 1) if rule), len(rows)]
    for start, end in pairwise(edges):
        band = lines[start:end]
        one_row = _is_one_row(band, len(edges) - 1)
        group, filled = [band[0]], dict(band[0])
        for index in range(start + 1, end):
            line, pitch, size = lines[index], pitches[index - 1], rows[index].size
            # A header's second line belongs to it if each of its words stands under one of the first line.
            in_header = group[0] is lines[0] and 0 not in line and line.keys() <= filled.keys()
            if _continues(
                filled, line, close=pitch < min(0.8 * (roomy if in_header else row_pitch), 1.7 * size), boxed=one_row
            ):
                group.append(line)
                filled |= line
            else:
                yield group
                group, filled = [line], dict(line)
        yield group


def _is_one_row(band: list[Line], bands: int) -> bool:
    """The lines between two rules are one row, unless each of them has a label of its own."""
    first = min(min(line) for line in band)
    initials = [line[first][0].text[0] for line in band if first in line]
    wraps = initials[0].isupper() and 2 * sum(map(str.islower, initials)) >= len(initials)
    return (bands > 1 and wraps) or (bands > 2 and len(initials) < len(band))


def _continues(filled: Line, line: Line, *, close: bool, boxed: bool) -> bool:
    stacked = [(filled[column], words) for column, words in line.items() if column in filled]
    if _stacks_figures(filled, line):
        return False
    if close or (boxed and stacked):
        return True
    if len(stacked) == len(line) == 1 < len(stacked[0][0]) and min(line) > min(filled) and len(filled) > 2:
        return abs(stacked[0][0][0].left - stacked[0][1][0].left) < 1  # alone on its line, flush with words above it
    runs_on = all(len(above) > 1 and below[0].text[0].islower() for above, below in stacked)
    return bool(stacked) and runs_on and len(line) < len(filled)


def _stacks_figures(above: Line, below: Line) -> bool:
    return any(column in above and _is_figure(words) and _is_figure(above[column]) for column, words in below.items())


def _is_figure(words: list[Word]) -> bool:
    return len(words) < 4 and len(words[0].text) < 40 and bool(FIGURE.fullmatch(words[0].text))
