"""The order in which a typesetter would have drawn a page's lines, which the layout goes by and a scan has lost.

Columns of prose come one after the other. All else, tables too, comes row by row.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from fetchwell.convert.pdf.model import Phrase, Word

_GUTTER = 0.8  # ems
_MOST_GUTTERS, _DEEPEST = 40, 12

Band = list[Phrase]
"""Phrases that stand side by side."""


def in_drawing_order(lines: list[list[Word]]) -> list[Word]:
    phrases = [phrase for line in lines for phrase in _phrases(line)]
    return [word for phrase in _ordered(phrases, _DEEPEST) for word in phrase.words]


def _phrases(line: list[Word]) -> Iterator[Phrase]:
    """The detector may join lines across a narrow gutter."""
    gaps = [at for at in range(1, len(line)) if line[at].left - line[at - 1].right > _GUTTER * line[at].face.size]
    return (Phrase.of(line[start:end]) for start, end in pairwise([0, *gaps, len(line)]))


def _ordered(phrases: list[Phrase], depth: int) -> list[Phrase]:
    bands = _bands(phrases)
    found = max(_columns(bands), default=None) if depth else None
    if not found:
        return _by_rows(phrases)
    _, gutter, start, end = found
    parts = [_joined(bands[:start]), *_sides(bands[start:end], gutter), _joined(bands[end:])]
    return [phrase for part in parts for phrase in _ordered(part, depth - 1)]


def _bands(phrases: list[Phrase]) -> list[Band]:
    bands: list[Band] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        if bands and phrase.y - bands[-1][-1].y < 0.45 * phrase.size:
            bands[-1].append(phrase)
        else:
            bands.append([phrase])
    return bands


def _by_rows(phrases: list[Phrase]) -> list[Phrase]:
    return [phrase for band in _bands(phrases) for phrase in sorted(band, key=lambda phrase: phrase.left)]


def _joined(bands: list[Band]) -> list[Phrase]:
    return [phrase for band in bands for phrase in band]


def _sides(bands: list[Band], gutter: float) -> tuple[list[Phrase], list[Phrase]]:
    phrases = _joined(bands)
    return [each for each in phrases if each.left < gutter], [each for each in phrases if each.left >= gutter]


def _columns(bands: list[Band]) -> Iterator[tuple[int, float, int, int]]:
    """Each run of bands that a gutter parts into columns: how much it holds, the gutter, its start and its end."""
    edges = sorted({round(phrase.left - 0.4 * phrase.size) for phrase in _joined(bands) if phrase.is_prose})
    for gutter in edges[:: 1 + len(edges) // _MOST_GUTTERS]:
        end = 0
        for is_crossed, run in groupby(any(each.left < gutter < each.right for each in band) for band in bands):
            start, end = end, end + len(list(run))
            if is_crossed:
                continue
            last = end - _is_under_columns(bands, end - 1)
            left, right = _sides(bands[start:last], gutter)
            if _are_columns(left, right):
                yield len(left) + len(right), gutter, start, last


def _is_under_columns(bands: list[Band], index: int) -> bool:
    """It is the page's number, or is nearer to what follows, like a short heading."""
    if not index or len(bands[index]) > 1:
        return False
    if index == len(bands) - 1:
        return bands[index][0].text.isdigit()
    above, own, below = (band[0].y for band in bands[index - 1 : index + 2])
    return own - above > 1.2 * (below - own)


def _are_columns(left: list[Phrase], right: list[Phrase]) -> bool:
    """Both sides are prose, or one is and the other's lines are not level with it, as the cells of a row would be."""
    prose = _prose_lines(left), _prose_lines(right)
    rows = [{phrase.y for phrase in side} for side in (left, right)]
    fewest = min(map(len, rows))
    return min(prose) > 1 or (min(max(prose), fewest) >= 6 and len(rows[0] & rows[1]) < 0.7 * fewest)


def _prose_lines(side: list[Phrase]) -> int:
    """0 unless they make up most of it."""
    prose = [phrase for phrase in side if phrase.is_prose]
    of_prose, of_all = (sum(phrase.right - phrase.left for phrase in phrases) for phrases in (prose, side))
    return len({phrase.y for phrase in prose}) if of_prose > 0.6 * of_all else 0
