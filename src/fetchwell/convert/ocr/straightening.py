"""Turning a page so that its lines run from left to right."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.ocr.detection import Line
from fetchwell.convert.ocr.networks import Pixels, orienter
from fetchwell.convert.ocr.strips import cut_out

_LONG = 3  # heights. A shorter patch does not show which way it runs.
_LEAST_TILT, _MOST_OWN_TILT = 0.04, 20
_VOTERS = 12


class Turned(NamedTuple):
    pixels: Pixels
    lines: list[Line]
    matrix: NDArray[np.float64]
    """From a place on the page as it came to its place here."""


def straightened(page: Pixels, lines: list[Line]) -> Turned:
    angle = _main_angle(lines)
    lines = [_beside(line, angle) for line in lines]
    if _is_upside_down(page, [line for line in lines if abs(line.angle - angle) < _MOST_OWN_TILT]):
        angle, lines = angle + 180, [line._replace(angle=line.angle + 180) for line in lines]
    height, width = page.shape
    matrix = np.asarray(cv2.getRotationMatrix2D((0, 0), angle, 1), np.float64)
    corners = matrix @ [[0, width - 1, 0, width - 1], [0, 0, height - 1, height - 1], [1, 1, 1, 1]]
    matrix[:, 2] = -corners.min(axis=1).round()
    if angle:
        size = (np.ptp(corners, axis=1).round().astype(int) + 1).tolist()
        page = cv2.warpAffine(page, matrix, size, flags=cv2.INTER_CUBIC, borderValue=[np.median(page[::8, ::8])])
    places = [(matrix @ (line.x, line.y, 1)).tolist() for line in lines]
    moved = [line._replace(x=x, y=y, angle=line.angle - angle) for line, (x, y) in zip(lines, places, strict=True)]
    return Turned(page, moved, matrix)


def _main_angle(lines: list[Line]) -> float:
    """From -45 to 135 degrees: the one that most of the length of the lines shares."""
    long = sorted(((line.angle + 45) % 180 - 45, line.length) for line in lines if line.length > 1.5 * line.height)
    if not long:
        return 0
    angles, lengths = np.array(long).T
    weights = np.cumsum(lengths**2)
    angle = float(angles[np.searchsorted(weights, weights[-1] / 2)])
    square = 90 * round(angle / 90)
    return square if abs(angle - square) < _LEAST_TILT else angle


def _beside(line: Line, angle: float) -> Line:
    """A long line keeps a tilt of its own, as in a photograph. A short one takes the page's."""
    tilt = (line.angle - angle + 90) % 180 - 90
    if line.length > (_LONG if abs(tilt) > _MOST_OWN_TILT else 3 * _LONG) * line.height:
        return line._replace(angle=angle + tilt)
    if abs(tilt) > 45:
        return Line(line.x, line.y, line.height, line.length, angle)
    return line._replace(angle=angle)


def _is_upside_down(page: Pixels, lines: list[Line]) -> bool:
    """Pieces of the longest lines vote, each shown both ways up so that the network's own leaning cancels."""
    pieces = []
    for line in sorted(lines, key=lambda line: -line.length)[:_VOTERS]:
        strip = cut_out(page, line)
        width = max(round(48 * strip.shape[1] / strip.shape[0]), 1)
        strip = cv2.resize(strip, (width, 48))
        strip = np.tile(strip, math.ceil(192 / width))
        pieces += [strip[:, start : start + 192] for start in range(0, strip.shape[1] - 191, 192)[:2]]
    votes = [orienter()(piece)[1] - orienter()(piece[::-1, ::-1])[1] for piece in pieces]
    return bool(votes) and float(np.mean(votes)) > 0.2
