"""Strips to their characters. This is most of a page's time, which grows with the width that the network is shown."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from fetchwell.convert.ocr import Late
from fetchwell.convert.ocr.networks import LINE_HEIGHT, recogniser
from fetchwell.convert.ocr.strips import Strip
from fetchwell.system.processes import cores

_STEP = 8  # pixels
_WIDEST = 4000
_LEAST_STRETCH, _FIRST_STRETCH, _MOST_STRETCH = 0.8, 1.25, 1.5
_FEWEST_STEPS, _USUAL_STEPS, _AMPLE_STEPS = 1.55, 1.8, 2
"""For each character. A double letter needs a step between its halves."""
_SHORT = 50  # steps
_SURE = 0.97
_PROBES, _MOST_THREADS = 4, 4


class Recognised(NamedTuple):
    text: str
    places: list[float]
    """For each character, a column of the strip's pixels that lies in it."""
    confidence: float


def read_all(strips: list[Strip], deadline: float) -> list[Recognised]:
    """A few of the longer lines show how wide the page's type is, and so how far the others can be squeezed."""
    recogniser()
    longest_first = sorted(strips, key=_steps, reverse=True)  # so that the threads end together
    probes = longest_first[: len(strips) // 2 + 1 : 1 + len(strips) // (2 * _PROBES)]
    with ThreadPoolExecutor(min(cores(), _MOST_THREADS)) as threads:
        readings = dict(zip(probes, threads.map(partial(_read, _FIRST_STRETCH, deadline), probes), strict=True))
        needs = [_USUAL_STEPS * len(reading.text) / _steps(strip) for strip, reading in readings.items()]
        stretch = min(max(median(needs or [0]), _LEAST_STRETCH), _MOST_STRETCH)
        rest = [strip for strip in longest_first if strip not in readings]
        readings.update(zip(rest, threads.map(partial(_read, stretch, deadline), rest), strict=True))
    return [readings[strip] for strip in strips]


def _steps(strip: Strip) -> float:
    """How many the network takes along it, unstretched."""
    return float(strip.pixels.shape[1] * LINE_HEIGHT / strip.pixels.shape[0] / _STEP)


def _read(stretch: float, deadline: float, strip: Strip) -> Recognised:
    """A line whose characters prove to be crowded is read again, wider."""
    if time.monotonic() > deadline:
        raise Late
    if _steps(strip) < _SHORT:  # its margins would hide that it is crowded, and it costs little
        stretch = max(stretch, _FIRST_STRETCH)
    reading = _read_in(strip, stretch * _steps(strip))
    is_crowded = stretch * _steps(strip) < _FEWEST_STEPS * len(reading.text)
    is_doubtful = stretch < _FIRST_STRETCH and reading.confidence < _SURE
    if is_crowded or is_doubtful:
        return _read_in(strip, max(_AMPLE_STEPS * len(reading.text), _FIRST_STRETCH * _steps(strip)))
    return reading


def _read_in(strip: Strip, steps: float) -> Recognised:
    network, characters = recogniser()
    width = min(max(round(steps), 2) * _STEP, _WIDEST)
    how = cv2.INTER_AREA if strip.pixels.shape[0] > 1.5 * LINE_HEIGHT else cv2.INTER_CUBIC
    likely = network(cv2.resize(strip.pixels, (width, LINE_HEIGHT), interpolation=how))
    best = likely.argmax(axis=1)
    found = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = "".join([characters[index] for index in best[found]])
    places = (found + 0.5) * strip.pixels.shape[1] / len(best)
    return Recognised(text, places.tolist(), float(likely[found, best[found]].mean()) if text.strip() else 0)
