"""The ruled lines of a straightened page, from which the layout finds tables."""

from collections.abc import Iterator

import cv2
import numpy as np

from fetchwell.convert.ocr.networks import Pixels
from fetchwell.convert.ocr.strips import Strip
from fetchwell.convert.pdf.drawings import THIN, Drawings, Rule

_SHORTEST_LEVEL, _SHORTEST_UPRIGHT = 2.5, 1.15  # ems
_DARKER = 25
_MOST_RULES = 2000


def read_rules(page: Pixels, strips: list[Strip], size: float, pixels_a_point: float) -> Drawings:
    """`size` is that of the body type, in pixels."""
    ink = cv2.adaptiveThreshold(page, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, _DARKER)
    for strip in strips:  # large letters have strokes as long as a rule
        columns = (np.flatnonzero(strip.inked) + round(strip.left)).clip(0, page.shape[1] - 1)
        ink[max(round(strip.top), 0) : max(round(strip.baseline), 0), columns] = 0
    level = _rules(ink, _SHORTEST_LEVEL * size, pixels_a_point)
    upright = _rules(cv2.transpose(ink), _SHORTEST_UPRIGHT * size, pixels_a_point)
    return Drawings(level=sorted(level), upright=sorted(upright))


def _rules(ink: Pixels, shortest: float, pixels_a_point: float) -> Iterator[Rule]:
    wavering = cv2.dilate(ink, np.ones((2, 1), np.uint8))
    straight = cv2.morphologyEx(wavering, cv2.MORPH_OPEN, np.ones((1, round(shortest) | 1), np.uint8))
    outlines, _ = cv2.findContours(straight, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines[:_MOST_RULES]:
        left, top, width, height = (length / pixels_a_point for length in cv2.boundingRect(outline))
        if height < THIN + width / 200:
            yield top + height / 2, left, left + width
