"""Charts and diagrams. Their labels line up well enough to pass for a table, or to break into the prose beside them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Box, Phrase
from fetchwell.convert.pdf.tables.contents import is_figure

_SMALLEST_CURVE = 18  # below this it may be a tick, an icon or a bracket
_NEAR = 12
_MOST_SHAPES, _MOST_FIGURES = 500, 30
_DENSEST = 0.15  # the share of a figure that text covers


def find_figures(phrases: list[Phrase], drawings: Drawings, paper: Box) -> list[Box]:
    inner = paper.grown(-5)  # what runs off the paper is decoration
    curves = [box for box in drawings.curves if max(box.width, box.height) > _SMALLEST_CURVE]
    seeds = [box for box in [*curves[:_MOST_SHAPES], *_bars(drawings.fills, phrases)] if inner.holds(box)]
    if not seeds:
        return []
    rules = [Box(left, y, right, y) for y, left, right in drawings.level[:_MOST_SHAPES]]
    rules += [Box(x, top, x, bottom) for x, top, bottom in drawings.upright[:_MOST_SHAPES]]
    parts = [box for box in rules + drawings.shapes[:_MOST_SHAPES] if inner.holds(box)]
    figures = []
    for box in sorted(_clusters(seeds), key=lambda box: -box.area)[:_MOST_FIGURES]:
        if not _is_mostly_drawn(box, phrases):
            continue
        for _ in range(2):  # take in its axes, and then what hangs on them
            near = box.grown(_NEAR)
            wider = reduce(Box.union, (part for part in parts if near.meets(part) and not part.holds(near)), box)
            box = wider if _is_mostly_drawn(wider, phrases) else box
        frames = [part for part in parts if part.holds(box) and part.area < 4 * box.area]
        frame = max(frames, key=lambda part: part.area, default=box)
        box = frame if _is_mostly_drawn(frame, phrases) else box
        if min(box.width, box.height) > 2 * _SMALLEST_CURVE:
            figures.append(box)
    return _clusters(figures)


def is_label(phrase: Phrase, figure: Box, previous: Phrase) -> bool:
    """It is short, and stands in the figure or along its axes. The last line of a paragraph only looks so."""
    if (
        not phrase.words
        or phrase.is_prose
        or not figure.grown(2 * phrase.size).meets(Box(phrase.left, phrase.middle, phrase.right, phrase.middle))
    ):
        return False
    ends_paragraph = (
        previous.is_prose
        and 0 < phrase.y - previous.y < 1.6 * phrase.size
        and abs(phrase.left - previous.left) < 3 * phrase.size
    )
    return not ends_paragraph and (phrase.is_in(figure) or is_figure(phrase) or not phrase.words[0].face.bold)


def _bars(fills: list[Box], phrases: list[Phrase]) -> Iterator[Box]:
    """Boxes of one thickness and several lengths that stand on one line and, unlike shaded cells, hold no words."""
    groups: defaultdict[tuple[str, int, int], list[Box]] = defaultdict(list)
    for box in fills[:_MOST_SHAPES]:
        groups["upright", round(box.bottom), round(box.width)].append(box)
        groups["level", round(box.left), round(box.height)].append(box)
    for bars in groups.values():
        if len({round(box.width + box.height) for box in bars}) > max(2, len(bars) / 3):
            bounds = reduce(Box.union, bars)
            words = [phrase for phrase in phrases if phrase.is_in(bounds) and not is_figure(phrase)][:_MOST_SHAPES]
            if 3 * sum(any(phrase.is_in(box) for phrase in words) for box in bars) < len(bars):
                yield bounds


def _clusters(boxes: list[Box]) -> list[Box]:
    clusters: list[Box] = []
    for box in boxes:
        near = box.grown(_NEAR)
        joined = reduce(Box.union, (other for other in clusters if near.meets(other)), box)
        clusters = [*(other for other in clusters if not near.meets(other)), joined]
    return clusters


def _is_mostly_drawn(box: Box, phrases: list[Phrase]) -> bool:
    return sum((p.right - p.left) * p.size for p in phrases if p.is_in(box)) <= _DENSEST * box.area
