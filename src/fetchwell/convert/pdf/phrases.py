"""Words to phrases, which wide gaps and vertical rules keep apart, and phrases to rows."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Phrase, Row, Word

_CELL_GAP = 0.7  # in ems, like every bare factor of a size here
_LEFT = attrgetter("left")
_CURRENCIES = frozenset("$€£¥₹")
_AMOUNT = re.compile(r"[(−-]?\d[\d.,]*\)?|[—–-]")


def read_phrases(words: list[Word], drawings: Drawings) -> list[Phrase]:
    return [phrase for line in _lines(words) for phrase in _phrases(line, drawings)]


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    start, y = 0, words[0].y if words else 0
    for index, word in enumerate(words):
        if word.y != y and abs(word.y - y) > 0.45 * max(word.face.size, words[start].face.size):
            yield sorted(words[start:index], key=_LEFT)
            start, y = index, word.y
    if words:
        yield sorted(words[start:], key=_LEFT)


def _phrases(line: list[Word], drawings: Drawings) -> Iterator[Phrase]:
    first = line[0]
    if drawings.dots and (bullet := drawings.bullet_before(first.left, first.y, first.face.size)):
        line = [Word("•", bullet[0], first.left, first.y, first.face), *line]
    line = _with_currencies_joined(line)
    is_ruled = bool(drawings.upright) and drawings.divides(first.left, line[-1].right, first.y - first.face.size / 4)
    if not is_ruled and _is_close_set(line):
        yield Phrase.of(line)
        return
    gaps = [(b.left - a.right) / max(a.face.size, b.face.size, 1) for a, b in pairwise(line)]
    space = _stretched_space(line, gaps)
    start = 0
    for index, gap in enumerate(gaps, 1):
        # More room may be left after a full stop, a comma or a symbol than after a word.
        is_wide = gap > _CELL_GAP and gap > space * (1.9 if line[index - 1].text[-2:].isalnum() else 3.1)
        if is_wide or (is_ruled and gap > 0.1 and _ruled_apart(line[index - 1], line[index], drawings)):
            yield Phrase.of(line[start:index])
            start = index
    yield Phrase.of(line[start:])


def _stretched_space(line: list[Word], gaps: list[float]) -> float:
    """Justified prose stretches all its spaces alike. 0 for any other line."""
    if len(gaps) < 3 or 2 * sum(word.text[0].islower() for word in line) < len(gaps):
        return 0
    usual = median_low(gaps)
    after_words = (gap for gap, word in zip(gaps, line, strict=False) if word.text[-1].isalpha())
    return usual if usual < 0.9 or (usual < 2 and all(abs(gap - usual) < 0.1 for gap in after_words)) else 0


def _is_close_set(line: list[Word]) -> bool:
    """A quick look, which settles most lines of prose."""
    reached = line[0].left
    for word in line:
        if word.left - reached > _CELL_GAP * word.face.size:
            return False
        reached = word.right
    return True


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
