"""Strips to their characters. This is most of a page's time, which grows with the width that the network is shown."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from fetchwell.convert.ocr import Late
from fetchwell.convert.ocr.networks import LINE_HEIGHT, recogniser
from fetchwell.convert.ocr.strips import Strip
from fetchwell.convert.pdf.model import UNSPACED_LETTER
from fetchwell.system.processes import cores

_STEP = 8  # pixels
_WIDEST = 4000
_LATIN, _IDEOGRAPHIC = 1.25, 0.85
"""How much a line is stretched. A double letter needs a step between its halves, while an ideograph can spare some."""
_FEWEST_STEPS, _AMPLE_STEPS = 1.5, 1.9  # for each character
_PROBES, _MOST_THREADS = 4, 4


class Reading(NamedTuple):
    text: str
    places: list[float]
    """For each character, a column of the strip's pixels that lies in it."""
    confidence: float


def read_all(strips: list[Strip], deadline: float) -> list[Reading]:
    """A few lines from all over the page show which script the others are likely to be in."""
    recogniser()
    probes = range(0, len(strips), 1 + len(strips) // _PROBES)
    rest = [index for index in range(len(strips)) if index not in probes]
    with ThreadPoolExecutor(min(cores(), _MOST_THREADS)) as threads:
        first = list(threads.map(partial(_read, _LATIN, deadline), [strips[index] for index in probes]))
        text = "".join(reading.text for reading in first)
        stretch = _IDEOGRAPHIC if 2 * len(UNSPACED_LETTER.findall(text)) > len(text) else _LATIN
        others = list(threads.map(partial(_read, stretch, deadline), [strips[index] for index in rest]))
    readings = dict(zip([*probes, *rest], first + others, strict=True))
    return [readings[index] for index in range(len(strips))]


def _read(stretch: float, deadline: float, strip: Strip) -> Reading:
    """A line whose characters prove to be crowded is read again, wider."""
    if time.monotonic() > deadline:
        raise Late
    height, width = strip.pixels.shape
    steps = stretch * width * LINE_HEIGHT / height / _STEP
    reading = _read_in(strip, steps)
    room = steps / max(len(reading.text), 1)
    if room < _FEWEST_STEPS or (stretch < _LATIN and reading.text.isascii()):
        return _read_in(strip, steps * max(_AMPLE_STEPS / room, _LATIN / stretch))
    return reading


def _read_in(strip: Strip, steps: float) -> Reading:
    network, characters = recogniser()
    width = min(max(round(steps), 2) * _STEP, _WIDEST)
    how = cv2.INTER_AREA if strip.pixels.shape[0] > 1.5 * LINE_HEIGHT else cv2.INTER_CUBIC
    likely = network(cv2.resize(strip.pixels, (width, LINE_HEIGHT), interpolation=how))
    best = likely.argmax(axis=1)
    found = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = "".join([characters[index] for index in best[found]])
    places = (found + 0.5) * strip.pixels.shape[1] / len(best)
    return Reading(text, places.tolist(), float(likely[found, best[found]].mean()) if text.strip() else 0)
