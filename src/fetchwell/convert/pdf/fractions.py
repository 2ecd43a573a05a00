"""Stacked fractions to words such as `(a + 1)/2`. Read line by line, a half would be `1 2`."""

import re
from bisect import bisect_left

from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.model import Word
from fetchwell.convert.text.marks import END_SUB, END_SUP, SUB, SUP

_MOST_BARS, _MOST_WORDS = 500, 200  # on a page, and beside one bar
_WIDEST_BAR = 300
_SCRIPT = f"[{SUP}{SUB}][^{END_SUP}{END_SUB}]*+."
_FACTOR = re.compile(rf"(?:[\d.,]++|\w|\([^()]*+\))(?:{_SCRIPT})*+")
_PRODUCT = re.compile(rf"(?:[\w.,∂]|{_SCRIPT})++|\([^()]*+\)")


def with_fractions(words: list[Word], drawings: Drawings) -> list[Word]:
    """Their bars are taken out of `drawings`, where they would pass for the rules of a table."""
    bars = [rule for rule in drawings.level[:_MOST_BARS] if rule[2] - rule[1] < _WIDEST_BAR]
    if not bars:
        return words
    by_height = sorted(words, key=lambda word: word.y)
    heights = [word.y for word in by_height]
    for y, left, right in sorted(bars, key=lambda bar: bar[2] - bar[1]):  # inner fractions first
        beside = by_height[bisect_left(heights, y + 0.5) : bisect_left(heights, y + 6)][:_MOST_WORDS]
        # A table's rule or the line above a total has no text on its own level.
        if anchor := next((word for word in beside if _is_beside(word, y, left, right)), None):
            reach = 1.35 * anchor.face.size
            near = by_height[bisect_left(heights, y - reach) : bisect_left(heights, y + reach)][:_MOST_WORDS]
            within = [word for word in near if word.text and left - 1 < word.left and word.right < right + 2]
            if _stack(within, anchor, y, left, right):
                drawings.level.remove((y, left, right))
    return [word for word in words if word.text]


def _is_beside(word: Word, y: float, left: float, right: float) -> bool:
    size = word.face.size
    touches = -1 < left - word.right < 0.8 * size or -1 < word.left - right < 0.8 * size
    return touches and 0.15 * size < word.y - y < 0.42 * size


def _stack(words: list[Word], anchor: Word, y: float, left: float, right: float) -> bool:
    """If `words` are a fraction, write it into one of them and empty the others."""
    above = _nearest_line([word for word in words if word.y < y], y)
    below = _nearest_line([word for word in words if word.y > y], y)
    if not above or not below:
        return False
    slack = 0.4 * anchor.face.size
    centred = all(abs(line[0].left + line[-1].right - left - right) < slack + 1 for line in (above, below))
    if not centred or min(above[0].left, below[0].left) - left > slack:
        return False
    text = f"{_operand(above, _PRODUCT)}/{_operand(below, _FACTOR)}"
    for word in above + below:
        word.text = ""
    first = above[0]
    first.text, first.left, first.right, first.y, first.face = text, left, right, anchor.y, anchor.face
    return True


def _nearest_line(words: list[Word], y: float) -> list[Word]:
    nearest = min((abs(word.y - y) for word in words), default=0)
    line = [word for word in words if abs(word.y - y) - nearest < 0.6 * word.face.size]
    return sorted(line, key=lambda word: word.left)


def _operand(words: list[Word], bare: re.Pattern[str]) -> str:
    text = " ".join(word.text for word in words)
    return text if bare.fullmatch(text) else f"({text})"
