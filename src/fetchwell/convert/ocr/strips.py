"""A line of text cut out of its page, and what its ink shows: its baseline, its weight and its gaps."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.ocr.detection import Line
from fetchwell.convert.ocr.networks import Pixels

_LEAST_CONTRAST = 24


@dataclass(slots=True, eq=False)
class Strip:
    """Lengths are in pixels. `left` and the three heights are places on the page."""

    pixels: Pixels
    """Dark on light, whatever the page is."""
    inked: NDArray[np.bool_]
    """For each column of the pixels."""
    left: float
    top: float
    baseline: float
    bottom: float
    tops: NDArray[np.float64]
    """Of each letter."""
    stroke: float
    is_level: bool


def cut_out(page: Pixels, line: Line) -> Pixels:
    width, height = max(round(line.length), 1), max(round(line.height), 1)
    is_level = abs(math.radians(line.angle)) * width < 2  # pixels. It is spared a second blurring.
    cos, sin = (1, 0) if is_level else (math.cos(math.radians(line.angle)), math.sin(math.radians(line.angle)))
    x, y = line.x - (width * cos - height * sin) / 2, line.y - (width * sin + height * cos) / 2
    matrix = np.array([[cos, -sin, round(x)], [sin, cos, round(y)]], np.float64)
    flags = (cv2.INTER_NEAREST if is_level else cv2.INTER_CUBIC) | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(page, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def read_strip(page: Pixels, line: Line) -> Strip | None:
    """None if there is no ink to read."""
    line = line._replace(length=line.length + 0.6 * line.height, height=1.25 * line.height)
    pixels = cut_out(page, line)
    _, light = cv2.threshold(pixels, 0, 1, cv2.THRESH_OTSU)
    if light.all() or pixels[light > 0].mean() - pixels[light == 0].mean() < _LEAST_CONTRAST:
        return None
    if 2 * np.count_nonzero(light) < light.size and light[[0, -1]].mean() < 0.5:
        pixels, light = 255 - pixels, 1 - light
    height, width = pixels.shape
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(1 - light)
    lefts, tops, widths, heights, areas = boxes.T
    bottoms = tops + heights
    # The rest belongs to the lines above and below, to the rules of a table, or to dust.
    is_own = (bottoms > 0.25 * height) & (tops < 0.75 * height) & (heights < height) & (areas > height**2 / 400)
    is_own &= ~(((tops == 0) & (bottoms < 0.4 * height)) | ((bottoms == height) & (tops > 0.6 * height)))
    is_own &= (widths < 0.9 * width) | (heights > 0.3 * height)
    is_own[0] = False
    # What is cut off at either end belongs to the next line or cell, and would be read twice.
    overhang = 0.45 * height
    is_cut = ((lefts == 0) | (lefts + widths == width)) & (widths < overhang)
    is_cut[0] = False
    is_own &= ~is_cut
    if is_cut.any():
        pixels = np.where(cv2.dilate(is_cut[labels].astype(np.uint8), np.ones((3, 3))), np.median(pixels), pixels)
    if not is_own.any():
        return None
    is_letter = is_own & (heights >= 0.4 * np.percentile(heights[is_own], 80))
    top, bottom = np.percentile(tops[is_letter], 3), np.percentile(bottoms[is_letter], 95)
    margin = 0.14 * (bottom - top)
    rows = np.s_[max(round(top - margin), 0) : round(max(bottom, np.median(bottoms[is_letter]) + margin) + margin)]
    ink = is_own[labels]
    edge = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
    above = line.y - height / 2
    return Strip(
        pixels=cv2.normalize(pixels[rows].astype(np.uint8), np.empty(0), 0, 255, cv2.NORM_MINMAX),
        inked=ink.any(axis=0),
        left=line.x - width / 2,
        top=float(above + top),
        baseline=float(above + np.percentile(bottoms[is_letter], 40)),
        bottom=float(above + bottom),
        tops=above + tops[is_letter],
        stroke=2 * int(np.count_nonzero(ink)) / max(int(edge), 1),
        is_level=abs(line.angle) < 45,
    )
