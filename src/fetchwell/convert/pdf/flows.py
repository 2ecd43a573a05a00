"""Reading order: words to phrases, phrases to columns of text, and each column to rows.

The order of drawing tells where a column ends, which geometry alone cannot tell from the gutter of a table.
Within a column only geometry counts, since forms, slides and tables are drawn in any order.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Phrase, Row, Word

_CELL_GAP = 0.7  # in ems, like every bare factor of a size here
_CURRENCIES = frozenset("$€£¥₹")
_AMOUNT = re.compile(r"[(−-]?\d[\d.,]*\)?|[—–-]")
_LOOK_AROUND = 1000  # phrases; keeps a page of scattered labels linear


def read_flows(words: list[Word], drawings: Drawings) -> list[list[Row]]:
    phrases = [phrase for line in _lines(words) for phrase in _phrases(line, drawings)]
    flows, start = [], 0
    for index in range(1, len(phrases)):
        before, after = phrases[index - 1], phrases[index]
        if after.y < before.y - 0.9 * before.size and _starts_column(phrases, start, index, drawings):
            flows.append(phrases[start:index])
            start = index
    flows.append(phrases[start:])
    _move_late_headings(flows)
    return [as_rows(flow, drawings) for flow in flows if flow]


def _move_late_headings(flows: list[list[Phrase]]) -> None:
    """What is drawn last, above everything else, opens the page and is no part of the last column."""
    if len(flows) > 1:
        top = min(flows[-1][0].y, *(phrase.y for flow in flows[:-1] for phrase in flow))
        flows[0] += [phrase for phrase in flows[-1] if phrase.y < top - 2 * phrase.size]
        flows[-1] = [phrase for phrase in flows[-1] if phrase.y >= top - 2 * phrase.size]


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if line and abs(word.y - line[0].y) > 0.45 * max(word.face.size, line[0].face.size):
            yield sorted(line, key=lambda word: word.left)
            line = []
        line.append(word)
    if line:
        yield sorted(line, key=lambda word: word.left)


def _phrases(line: list[Word], drawings: Drawings) -> Iterator[Phrase]:
    first = line[0]
    if drawings.dots and (bullet := drawings.bullet_before(first.left, first.y, first.face.size)):
        line = [Word("•", bullet[0], first.left, first.y, first.face), *line]
    line = _with_currencies_joined(line)
    gaps = [(b.left - a.right) / max(a.face.size, b.face.size, 1) for a, b in pairwise(line)]
    widest = _CELL_GAP
    if len(gaps) > 2 and max(gaps) > widest and 2 * sum(word.text[0].islower() for word in line) >= len(gaps):
        usual = median(gaps)  # justified prose stretches all its spaces alike
        widest = max(widest, 2.6 * usual) if usual < 0.9 else widest
    start = 0
    for index, gap in enumerate(gaps, 1):
        if gap > widest or (drawings.upright and gap > 0.1 and _ruled_apart(line[index - 1], line[index], drawings)):
            yield Phrase.of(line[start:index])
            start = index
    yield Phrase.of(line[start:])


def _with_currencies_joined(line: list[Word]) -> list[Word]:
    """Accounts set the sign at the far left of its column, where it is nearer to the previous figure than its own."""
    signs = [index for index, word in enumerate(line) if word.text in _CURRENCIES]
    if not signs or not all(index + 1 < len(line) and _AMOUNT.fullmatch(line[index + 1].text) for index in signs):
        return line
    first = signs[0]
    if first and line[first].left - line[first - 1].right < _CELL_GAP * line[first].face.size:
        return line  # it follows its figure, or is part of a sentence
    for index in signs:
        line[index + 1].text = line[index].text + line[index + 1].text
    return [word for word in line if word.text not in _CURRENCIES]


def _ruled_apart(left: Word, right: Word, drawings: Drawings) -> bool:
    return drawings.divides(left.right, right.left, left.y - left.face.size / 4)


def _starts_column(phrases: list[Phrase], start: int, index: int, drawings: Drawings) -> bool:
    """The drawing has jumped up at `index`: to a new column of text, or only to the next cell of a table?"""
    last, first = phrases[index - 1], phrases[index]
    if first.left < last.right and last.left < first.right:
        return False
    behind = _while_within(phrases[max(start, index - _LOOK_AROUND) : index][::-1], first.y, last.y)
    ahead = _while_within(phrases[index : index + _LOOK_AROUND], first.y, last.y)
    left, right = (behind, ahead) if last.left < first.left else (ahead, behind)
    # A stray line may cross the gutter: an overfull table, a centred page number, a wide block below a short column.
    gutter = sorted(phrase.left for phrase in right)[len(right) // 10]
    if sum(phrase.right > gutter + phrase.size for phrase in left) > len(left) / 5:
        return False
    left_lines, right_lines = ({round(phrase.y) for phrase in side} for side in (left, right))
    lines = max(len(left_lines), len(right_lines))
    if lines < 15 and _share_a_box(left, right, gutter, drawings):
        return False
    if _is_prose(left) and _is_prose(right):
        return True
    level = len(left_lines & right_lines) >= 0.8 * min(len(left_lines), len(right_lines))
    return lines >= 6 and (not level or (lines >= 15 and _is_prose(right)))


def _while_within(phrases: list[Phrase], top: float, bottom: float) -> list[Phrase]:
    outside = (i for i, phrase in enumerate(phrases) if not top - phrase.size <= phrase.y <= bottom + phrase.size)
    return phrases[: max(next(outside, len(phrases)), 1)]


def _is_prose(phrases: list[Phrase]) -> bool:
    return 2 * sum(phrase.is_prose for phrase in phrases) >= len(phrases) > 1


def _share_a_box(left: list[Phrase], right: list[Phrase], gutter: float, drawings: Drawings) -> bool:
    """Cells of one row have a rule just above and below them that runs across the gutter."""
    heights, size = [phrase.y for phrase in left + right], left[0].size
    top, bottom = min(heights), max(heights)
    return all(
        drawings.rules_between(low, high, gutter - 0.3 * size, gutter - 0.3 * size)
        for low, high in ((top - 2.5 * size, top), (bottom, bottom + 2 * size))
    )


def as_rows(phrases: list[Phrase], drawings: Drawings) -> list[Row]:
    groups: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        if groups and phrase.y - groups[-1][0].y < 0.45 * max(phrase.size, groups[-1][0].size):
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
    return [Row.of(_mended(group, drawings)) for group in groups]


def _mended(phrases: list[Phrase], drawings: Drawings) -> list[Phrase]:
    """Join neighbours that only the order of drawing kept apart."""
    if len(phrases) == 1:
        return phrases
    runs: list[list[Word]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        near = runs and phrase.left - runs[-1][-1].right < 0.5 * phrase.size
        if near and not _ruled_apart(runs[-1][-1], phrase.words[0], drawings):
            runs[-1] += phrase.words
        else:
            runs.append(phrase.words[:])
    return [Phrase.of(words) for words in runs]
