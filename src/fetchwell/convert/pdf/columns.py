"""The columns of a table, from phrases that line up."""

import math
from bisect import bisect_left, bisect_right
from itertools import pairwise

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Row, Word

MOST_COLUMNS = 100

Line = dict[int, list[Word]]
"""The words of one printed line of a table, by column."""


def find_columns(rows: list[Row], drawings: Drawings) -> list[tuple[float, float]]:
    """Rows with the most phrases settle the columns, so that a header over several of them cannot fuse them."""
    lefts: list[float] = []
    rights: list[float] = []
    for row in sorted(rows, key=lambda row: -len(row.phrases)):
        for phrase in row.phrases:
            first, stop = bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right)
            if stop - first == 1:
                lefts[first], rights[first] = min(lefts[first], phrase.left), max(rights[first], phrase.right)
            elif stop == first and len(lefts) <= MOST_COLUMNS:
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
    return _with_headers_joined(_within_rules(columns, rows, drawings), rows)


def _within_rules(columns: list[tuple[float, float]], rows: list[Row], drawings: Drawings) -> list[tuple[float, float]]:
    """Where vertical rules part all the cells of every row, what lies between two of them is one column."""
    if not drawings.upright or not all(
        drawings.divides(left.right, right.left, row.y - row.size / 4)
        for row in rows
        for left, right in pairwise(row.phrases)
    ):
        return columns
    joined: list[tuple[float, float]] = []
    taken: set[int] = set()
    for (left, right), used in zip(columns, _rows_using(columns, rows), strict=True):
        edge = joined[-1][1] if joined else math.inf
        if (
            edge < left
            and taken.isdisjoint(used)
            and not any(drawings.divides(edge, left, row.y - row.size / 4) for row in rows)
        ):
            left = joined.pop()[0]
        else:
            taken.clear()
        taken.update(used)
        joined.append((left, right))
    return joined


def _rows_using(columns: list[tuple[float, float]], rows: list[Row]) -> list[list[int]]:
    rights = [right for _, right in columns[:-1]]
    used: list[list[int]] = [[] for _ in columns]
    for number, row in enumerate(rows):
        for phrase in row.phrases:
            used[bisect_right(rights, phrase.left)].append(number)
    return used


def _with_headers_joined(columns: list[tuple[float, float]], rows: list[Row]) -> list[tuple[float, float]]:
    """A centred header can miss its short values, and then seems to head an empty column beside a headless one."""
    pairs = [_is_header_of(a, b) or _is_header_of(b, a) for a, b in pairwise(_rows_using(columns, rows))] + [False]
    if pairs.index(False) % 2 == 0:
        pairs[0] = False  # one column is left over: the labels, which need no header
    joined, index = [], 0
    while index < len(columns):
        joined.append((columns[index][0], columns[index + pairs[index]][1]))
        index += 1 + pairs[index]
    return joined


def _is_header_of(header: list[int], values: list[int]) -> bool:
    """Each is the numbers of the rows that use a column. A header may take two lines."""
    return bool(header and values) and header[-1] < min(values[0], 2)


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
