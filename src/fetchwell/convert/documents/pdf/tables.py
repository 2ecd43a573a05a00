"""Tables, ruled or not: runs of rows whose phrases line up in columns."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from fetchwell.convert.documents.pdf.drawings import Drawings
from fetchwell.convert.documents.pdf.lines import running_text
from fetchwell.convert.documents.pdf.model import Block, Phrase, Row, Word
from fetchwell.convert.documents.pdf.paragraphs import is_code, list_marker

_MOST_COLUMNS = 100
_FIGURE = re.compile(r"[\W\d]*\d[\W\d]*\w{0,2}\W*")

Line = dict[int, list[Word]]
"""The words of one printed line of a table, by column."""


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
            yield from _split_at_breaks(rows, start, end, drawings)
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
        elif _crosses_cells(row, rows[last]) and (row.phrases[-1].is_prose or row.left < left - size):
            if not _between_rules(row, drawings) or row.right - row.left > 0.8 * (right - left):
                break
        elif row.size > 1.15 * rows[last].size or _is_remark(row, left, drawings):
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
            or _leaves_grid(above, below, drawings)
            or (below.y - above.y > max(2 * usual, 2.8 * below.size) and not rules)
        ):
            yield start, index
            start = index
    yield start, end


def _leaves_grid(above: Row, below: Row, drawings: Drawings) -> bool:
    fewer, more = sorted(drawings.count_uprights(row.y - row.size / 4) for row in (above, below))
    return fewer == 0 and more > 2 and below.y - above.y > 2.5 * below.size


def find_columns(rows: list[Row]) -> list[tuple[float, float]]:
    """Rows with the most phrases settle the columns, so that a header over several of them cannot fuse them."""
    lefts: list[float] = []
    rights: list[float] = []
    for row in sorted(rows, key=lambda row: -len(row.phrases)):
        for phrase in row.phrases:
            first, stop = bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right)
            if stop - first == 1:
                lefts[first], rights[first] = min(lefts[first], phrase.left), max(rights[first], phrase.right)
            elif stop == first and len(lefts) <= _MOST_COLUMNS:
                lefts.insert(first, phrase.left)
                rights.insert(first, phrase.right)
    # A gap is real if more rows keep it than run across it.
    votes = [0] * len(lefts)
    for row in rows:
        spans = [(bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right) - 1) for phrase in row.phrases]
        for first, last in spans:
            for column in range(first, last):
                votes[column] -= 1
        for (_, last), (first, _) in pairwise(spans):
            votes[last] += first == last + 1
    columns: list[tuple[float, float]] = []
    for index, (left, right) in enumerate(zip(lefts, rights, strict=True)):
        columns.append((columns.pop()[0] if index and votes[index - 1] < 0 else left, right))
    return _with_headers_joined(columns, rows)


def _with_headers_joined(columns: list[tuple[float, float]], rows: list[Row]) -> list[tuple[float, float]]:
    """A centred header can miss its short values, and then seems to head an empty column beside a headless one."""
    rights = [right for _, right in columns]
    headed = {bisect_right(rights, phrase.left) for phrase in rows[0].phrases}
    filled = {bisect_right(rights, phrase.left) for row in rows[1:] for phrase in row.phrases}
    joined, index = [], 0
    while index < len(columns):
        pair = {index, index + 1}
        width = 2 if len(pair & headed) == len(pair & filled) == 1 and pair <= headed | filled else 1
        joined.append((columns[index][0], columns[min(index + width, len(columns)) - 1][1]))
        index += width
    return joined


def by_column(rows: list[Row], columns: list[tuple[float, float]]) -> list[Line]:
    rights = [right for _, right in columns[:-1]]
    lines: list[Line] = []
    for row in rows:
        lines.append({})
        for phrase in row.phrases:
            column = bisect_right(rights, phrase.left)
            for index, word in enumerate(phrase.words):
                # Columns set so tight that their gap passed for a space.
                if index and word.left - phrase.words[index - 1].right > 0.45 * phrase.size:
                    column = bisect_right(rights, word.left)
                lines[-1].setdefault(column, []).append(word)
    return lines


def is_text_in_columns(lines: list[Line], count: int) -> bool:
    """Some programs draw columns of prose line by line across the page, like the rows of a table."""
    for column in range(count):
        phrases = [Phrase.of(line[column]) for line in lines if column in line]
        running_on = sum(phrase.is_prose and phrase.words[0].text[0].islower() for phrase in phrases)
        if len(phrases) < 4 or running_on < 0.4 * len(phrases):
            return False
    return True


def as_table(rows: list[Row], lines: list[Line], count: int, drawings: Drawings) -> Block | None:
    """None if the rows turn out to be code, a formula or scattered labels."""
    shared = sum(sum(column in line for line in lines) > 1 for column in range(count))
    if not 1 < count <= _MOST_COLUMNS or shared < 2 or 2 * shared < count:
        return None
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    ruled = [
        bool(drawings.rules_between(above.y + above.size / 10, below.y - below.size / 2, left, right))
        for above, below in pairwise(rows)
    ]
    if not any(ruled) and (all(map(is_code, rows)) or _is_formula(rows)):
        return None
    block = Block("table", size=rows[0].size)
    for group in _logical_rows(rows, lines, ruled):
        cells = ([line[column] for line in group if column in line] for column in range(count))
        block.cells.append([running_text(cell, block.links) if cell else "" for cell in cells])
    return block if len(block.cells) > 1 or any(ruled) or _between_rules(rows[0], drawings) else None


def _is_formula(rows: list[Row]) -> bool:
    """Fractions, limits and the labels of a figure stand at all heights, with a symbol or two in each place."""
    phrases = [phrase for row in rows for phrase in row.phrases]
    tiny = sum(phrase.right - phrase.left < 1.5 * phrase.size for phrase in phrases)
    overlapping = sum(below.y - above.y < 0.95 * max(above.size, below.size) for above, below in pairwise(rows))
    return 3 * tiny > len(phrases) and 3 * overlapping >= len(rows) - 1


def _logical_rows(rows: list[Row], lines: list[Line], ruled: list[bool]) -> Iterator[list[Line]]:
    """Gather the printed lines of wrapped cells into one row."""
    pitches = [below.y - above.y for above, below in pairwise(rows)]
    roomy = sorted(pitches)[-1 - len(pitches) // 8]
    edges = [0, *(index for index, rule in enumerate(ruled, 1) if rule), len(rows)]
    for start, end in pairwise(edges):
        band = lines[start:end]
        one_row = _is_one_row(band, len(edges) - 1)
        group, filled = [band[0]], dict(band[0])
        for index in range(start + 1, end):
            line, pitch, size = lines[index], pitches[index - 1], rows[index].size
            if _continues(filled, line, close=pitch < min(0.8 * roomy, 1.7 * size), boxed=one_row):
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
    if any(_is_figure(above) and _is_figure(below) for above, below in stacked):
        return False
    if close or (boxed and stacked):
        return True
    runs_on = all(len(above) > 1 and below[0].text[0].islower() for above, below in stacked)
    return bool(stacked) and runs_on and len(line) < len(filled)


def _is_figure(words: list[Word]) -> bool:
    return len(words) < 4 and len(words[0].text) < 40 and bool(_FIGURE.fullmatch(words[0].text))
