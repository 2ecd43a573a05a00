"""The columns of a table, from vertical rules and from phrases that line up."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from fetchwell.convert.pdf.drawings import THIN, Drawings
from fetchwell.convert.pdf.model import Phrase, Row, Word
from fetchwell.convert.pdf.paragraphs import is_marker
from fetchwell.convert.pdf.tables.contents import is_figure
from fetchwell.convert.pdf.tables.model import Cell, Columns, Line

MOST_COLUMNS = 100

_Extent = tuple[float, float]


def find_columns(rows: list[Row], header: int, drawings: Drawings, *, row_ruled: bool = False) -> Columns:
    """`header` is a number of rows. The body settles the columns, so that a header over several cannot fuse them."""
    walls = _walls(rows, drawings)
    strips: list[list[list[Phrase]]] = [[[] for _ in rows] for _ in range(len(walls) + 1)]
    for number, row in enumerate(rows):
        for phrase in row.phrases:
            if (strip := bisect_left(walls, phrase.left + 1)) == bisect_left(walls, phrase.right - 1):
                strips[strip][number].append(phrase)
    columns = Columns([], [], [])
    for index, lines in enumerate(strips):
        extents = _with_header(_aligned(lines[header:]), lines[:header], labels=not columns.lefts)
        if walls and not _is_subdivided(lines, header, row_ruled):
            extents = [(extents[0][0], extents[-1][1])] if extents else []
        for number, (left, right) in enumerate(extents):
            if columns.lefts:
                columns.walls.append(None if number else walls[index - 1])
            columns.lefts.append(left)
            columns.rights.append(right)
    return columns


def _walls(rows: list[Row], drawings: Drawings) -> list[float]:
    """The vertical rules that part the text, and that few phrases run across elsewhere."""
    left, right = min(row.left for row in rows), max(row.right for row in rows)
    passes = Counter(x for row in rows for x in drawings.uprights_at(row.middle) if left < x < right)
    places = sorted(passes)[: 4 * MOST_COLUMNS]
    crossings: Counter[float] = Counter()
    for phrase in (phrase for row in rows for phrase in row.phrases if places):
        crossings.update(places[bisect_left(places, phrase.left + 1) : bisect_left(places, phrase.right - 1)])
    walls: list[float] = []
    for x in places:
        if crossings[x] <= 2 * passes[x] and not (walls and x - walls[-1] < THIN):
            walls.append(x)
    return walls[:MOST_COLUMNS]


def _is_subdivided(lines: list[list[Phrase]], header: int, row_ruled: bool) -> bool:
    """Between two vertical rules, gaps make columns only if most lines keep them. In a full grid, the header too."""
    divided = [len(line) > 2 or (len(line) == 2 and not is_marker(line[0])) for line in lines]
    if row_ruled and header and not any(divided[:header]):
        return False
    return sum(divided) > max(1, sum(map(bool, lines)) / 3)


def _aligned(lines: list[list[Phrase]]) -> list[_Extent]:
    """Lines with the most phrases come first, since the others may hold cells that span."""
    lefts: list[float] = []
    rights: list[float] = []
    for line in sorted(lines, key=lambda line: -len(line)):
        for phrase in line:
            first, stop = bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right)
            if stop - first == 1:
                lefts[first], rights[first] = min(lefts[first], phrase.left), max(rights[first], phrase.right)
            elif stop == first and len(lefts) <= MOST_COLUMNS:
                lefts.insert(first, phrase.left)
                rights.insert(first, phrase.right)
    # A gap is real if more lines keep it than run across it.
    votes = [0] * len(lefts)
    used: list[list[Phrase]] = [[] for _ in lefts]
    for line in lines:
        spans = [(bisect_right(rights, phrase.left), bisect_left(lefts, phrase.right) - 1) for phrase in line]
        for phrase, (first, last) in zip(line, spans, strict=True):
            if first == last:
                used[first].append(phrase)
            for column in range(first, last):
                votes[column] -= 1 if len(line) > 1 or not column else 0
        for (_, last), (first, _) in pairwise(spans):
            if first == last + 1:
                votes[last] += 1
    heights = [line[0].y for line in lines if line]
    pitch = (heights[-1] - heights[0]) / len(heights) if heights else 0
    extents: list[_Extent] = []
    for index, (left, right) in enumerate(zip(lefts, rights, strict=True)):
        is_joined = index and (votes[index - 1] < 0 or _take_turns(used[index - 1], used[index], pitch))
        extents.append((extents.pop()[0] if is_joined else left, right))
        if is_joined:  # or a stray phrase between two columns would join both
            used[index] = sorted(used[index - 1] + used[index], key=lambda phrase: phrase.y)
    return extents


def _take_turns(one: list[Phrase], other: list[Phrase], pitch: float) -> bool:
    """Labels that are indented, or centred on a line of their own, never stand beside those of their column."""
    if not one or not other or any(map(is_figure, one if len(one) <= len(other) else other)):
        return False
    heights = [phrase.y for phrase in other]
    reach = max(0.9 * one[0].size, 0.7 * pitch)
    is_beside = (bisect_left(heights, p.y - reach) < bisect_left(heights, p.y + reach) for p in one)
    gap = min(phrase.left for phrase in other) - max(phrase.right for phrase in one)
    return not any(is_beside) and (gap < 3 * one[0].size or min(len(one), len(other)) == 1)


def _with_header(extents: list[_Extent], lines: list[list[Phrase]], *, labels: bool) -> list[_Extent]:
    """Widen the columns to their headers, from the lowest line up, and add those that have only a header."""
    columns = Columns([left for left, _ in extents], [right for _, right in extents], [])
    lefts, rights = columns.lefts, columns.rights
    headed: list[float | None] = [None] * len(extents)  # the height of each column's lowest header
    for line in reversed(lines):
        strays = []
        for phrase in line:
            first, last = columns.under(phrase.left, phrase.right)
            if first > last:
                strays.append(phrase)
            for column in range(first, last + 1):
                if headed[column] is None:
                    headed[column] = phrase.y
                    if first == last:
                        lefts[first], rights[first] = min(lefts[first], phrase.left), max(rights[first], phrase.right)
        for phrase in strays:
            after = bisect_right(rights, phrase.left)
            beside = [column for column in (after - 1, after) if 0 <= column < len(lefts)]
            free = [column for column in beside if headed[column] is None]
            if labels and free == [0] == [after - 1] and len(line) < len(lefts):
                free = [] if phrase.left - rights[0] > lefts[1] - phrase.right else free  # labels need no header
            if free:
                column = min(free, key=lambda column: abs(columns.centre(column, column) - phrase.centre))
                lefts[column], rights[column] = min(lefts[column], phrase.left), max(rights[column], phrase.right)
                headed[column] = phrase.y
            elif len(beside) < 2 or all((headed[column] or 0) <= phrase.y + 1 for column in beside):
                lefts.insert(after, phrase.left)
                rights.insert(after, phrase.right)
                headed.insert(after, phrase.y)
    return list(zip(lefts, rights, strict=True))


def by_column(row: Row, columns: Columns, *, in_header: bool) -> Line:
    line: Line = {}
    previous: Cell | None = None
    for phrase in row.phrases:
        for part in _parts(phrase, columns, in_header):
            first, last = sorted(
                min(max(column, 0), len(columns) - 1) for column in columns.under(part.left, part.right)
            )
            if previous and previous.last >= first:
                if previous.first == previous.last < last:
                    first = previous.last + 1
                elif previous.first < first:
                    previous.last = first - 1
                else:
                    previous.lines = [Phrase.of(previous.lines[0].words + part.words)]
                    continue
            previous = line[first] = Cell([part], first, last)
    return line


def _parts(phrase: Phrase, columns: Columns, in_header: bool) -> list[Phrase]:
    """Cut a phrase where columns are set so tight that their gap passed for a space."""
    first, last = columns.under(phrase.left, phrase.right)
    if first >= last:
        return [phrase]
    runs: list[list[Word]] = [[phrase.words[0]]]
    for before, word in pairwise(phrase.words):
        if columns.nearest(before) < columns.nearest(word):
            runs.append([])
        runs[-1].append(word)
    parts = [Phrase.of(run) for run in runs]
    is_spaced = all(right.left - left.right > 0.45 * phrase.size for left, right in pairwise(parts))
    are_figures = len(parts) > 2 and all(map(is_figure, parts[1:]))
    if are_figures or (is_spaced and not in_header and not phrase.words[0].face.monospace):
        return parts
    spaces = [word.left - before.right for run in runs for before, word in pairwise(run)]
    narrowest = min((right.left - left.right for left, right in pairwise(parts)), default=0)
    if spaces and narrowest < max(spaces) + 0.05 * phrase.size and not all(map(is_figure, parts[1:])):
        return [phrase]
    return parts if all(_fits(part, columns) for part in parts) else [phrase]


def _fits(phrase: Phrase, columns: Columns) -> bool:
    """It is flush with one column, or centred on it."""
    first, last = columns.under(phrase.left, phrase.right)
    if first != last:
        return False
    left, right = phrase.left - columns.lefts[first], phrase.right - columns.rights[first]
    return min(abs(left), abs(right), abs(left + right) / 2) < 0.3 * phrase.size
