"""What was read in each strip, as words with a place and a face like those of any PDF. Lengths are still in pixels."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from fetchwell.convert.ocr.recognition import Recognised
from fetchwell.convert.ocr.strips import Strip
from fetchwell.convert.pdf.model import UNSPACED_LETTER, Face, Word
from fetchwell.convert.pdf.words import LINE_END_HYPHEN

_TALL = re.compile(r"[^\W_acegijmnopqrstuvwxyz]")
_ASCENT, _X_HEIGHT, _IDEOGRAPH, _IDEOGRAPH_DEPTH = 0.72, 0.5, 0.9, 0.1  # in ems
_WIDE_GAP = 0.9
_SAME_SIZE = 1.14
_BOLD = 1.22
_ROOMY = "，。、；：！？（）《》「」『』【】“”"  # these leave most of their square blank


def as_lines(read: list[tuple[Strip, Recognised]], pixels_a_point: float) -> list[list[Word]]:
    measured = [_size_and_baseline(strip, reading.text) for strip, reading in read]
    lengths = np.array([len(reading.text) for _, reading in read])
    sizes = _evened(np.array([size for size, _ in measured]), lengths)
    body = np.median(np.repeat(sizes, lengths))
    # Blur thickens every stroke alike, so larger type has thinner strokes for its size.
    weights = np.array([strip.stroke for strip, _ in read]) / np.maximum(sizes / body, 1) ** 0.7
    is_bold = weights > _BOLD * np.median(np.repeat(weights, lengths))
    baselines = _levelled([baseline for _, baseline in measured], body)
    lines = []
    for (strip, reading), size, bold, baseline in zip(read, sizes.tolist(), is_bold.tolist(), baselines, strict=True):
        face = Face(max(round(2 * size / pixels_a_point) / 2, 1), bold, italic=False, monospace=False)
        words = [
            Word(text, left / pixels_a_point, right / pixels_a_point, baseline / pixels_a_point, face)
            for text, left, right in _words(strip, reading, size)
        ]
        if re.search(r"[^\W\d_]-$", words[-1].text):
            words[-1].text = words[-1].text[:-1] + LINE_END_HYPHEN
        lines.append(words)
    return lines


def _size_and_baseline(strip: Strip, text: str) -> tuple[float, float]:
    if 5 * len(UNSPACED_LETTER.findall(text)) > len(text):
        size = (strip.bottom - strip.top) / _IDEOGRAPH
        return size, strip.bottom - _IDEOGRAPH_DEPTH * size
    tall = len(_TALL.findall(text)) / len(text)
    top = float(np.quantile(strip.tops, tall / 3 if tall else 0.6))
    return max(strip.baseline - top, 1) / (_ASCENT if tall else _X_HEIGHT), strip.baseline


def _evened(sizes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Lines of one type measure a pixel or two apart, and the layout expects them to be equal."""
    evened, is_left = sizes.copy(), np.ones(len(sizes), bool)
    while is_left.any():
        ranked = np.sort(np.repeat(sizes[is_left], lengths[is_left]))
        usual = ranked[len(ranked) // 2]
        # Too few letters to measure may still be of this type.
        leeway = np.where(lengths < 8, _SAME_SIZE**2, _SAME_SIZE)
        is_alike = is_left & (sizes < usual * leeway) & (sizes > usual / leeway)
        evened[is_alike] = np.average(sizes[is_alike], weights=lengths[is_alike])
        is_left &= ~is_alike
    return evened


def _levelled(baselines: list[float], size: float) -> list[float]:
    """Lines that stand side by side get the very same baseline."""
    levels, level = {}, -np.inf
    for baseline in sorted(baselines):
        level = levels[baseline] = baseline if baseline > level + size / 5 else level
    return [levels[baseline] for baseline in baselines]


def _words(strip: Strip, reading: Recognised, size: float) -> Iterator[tuple[str, float, float]]:
    """The network says where words part, if only roughly, and the ink says how far."""
    columns = np.flatnonzero(strip.inked)
    after = np.flatnonzero(np.diff(columns) > 1)
    starts, ends = columns[after] + 1, columns[after + 1]
    letters = [index for index, character in enumerate(reading.text) if not character.isspace()]
    first, left = letters[0], float(columns[0])
    for before, index in pairwise(letters):
        low, high = reading.places[before], reading.places[index]
        if index == before + 1 and high - low < _WIDE_GAP * size:
            continue
        between = np.flatnonzero((starts + ends > 2 * low) & (starts + ends < 2 * high))
        widest = max(between, key=lambda gap: ends[gap] - starts[gap], default=None)
        start, end = ((low + high) / 2,) * 2 if widest is None else (float(starts[widest]), float(ends[widest]))
        start = min(start + 0.6 * size * sum(reading.text[at] in _ROOMY for at in (before, index)), end)
        if index > before + 1 or end - start > _WIDE_GAP * size:
            yield reading.text[first : before + 1], strip.left + left, strip.left + max(start, left)
            first, left = index, end
    yield reading.text[first : letters[-1] + 1], strip.left + left, strip.left + max(float(columns[-1] + 1), left)
