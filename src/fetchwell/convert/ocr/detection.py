"""Where a page's lines of text lie, at whatever angle."""

import math
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from fetchwell.convert.ocr.cleaning import inked_part
from fetchwell.convert.ocr.networks import Pixels, detector

_FIRST_LOOK_PIXELS, _CLOSE_LOOK_PIXELS = 700_000, 3_000_000
_THINNEST_CORE = 4.5  # pixels. Smaller type runs together.
_MOST_ENLARGED = 1.5
_GRID = 32
_IN_CORE, _IS_TEXT = 0.3, 0.5
_GROWTH = 1.6  # the network marks each line shrunk, by this much of its area over its perimeter


class Line(NamedTuple):
    """A rectangle around a line of text, in pixels."""

    x: float
    y: float
    length: float
    height: float
    angle: float
    """Of its length, in degrees clockwise."""


def find_lines(page: Pixels) -> list[Line]:
    """A small copy of the page is enough, unless its type proves to be small too."""
    if not (part := inked_part(page)):
        return []
    page, top, left = page[part], part[0].start, part[1].start
    scale = min(math.sqrt(_FIRST_LOOK_PIXELS / page.size), _MOST_ENLARGED)
    cores = _cores(page, scale)
    closer = min(math.sqrt(_CLOSE_LOOK_PIXELS / page.size), _MOST_ENLARGED)
    thickness = scale * median(core.height for core in cores) if cores else 0
    if thickness < _THINNEST_CORE and closer > 1.2 * scale and (cores or scale < 0.35):
        cores = _cores(page, min(closer, scale * 1.4 * _THINNEST_CORE / max(thickness, 1)))
    return [_grown(core._replace(x=left + core.x, y=top + core.y)) for core in cores]


def _cores(page: Pixels, scale: float) -> list[Line]:
    size = [max(round(side * scale), 1) for side in page.shape[::-1]]
    small = cv2.resize(page, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    margin = _GRID // 4  # text that touches the edge is missed
    small = np.pad(
        small,
        [(margin, margin + -(side + 2 * margin) % _GRID) for side in small.shape],
        constant_values=np.median(small),
    )
    likely = detector()(small)[0]
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((likely > _IN_CORE).astype(np.uint8))
    across, down = page.shape[1] / size[0], page.shape[0] / size[1]
    cores = []
    for label, (left, top, width, height, area) in enumerate(boxes.tolist()[1:], 1):
        window = np.s_[top : top + height, left : left + width]
        mask = labels[window] == label
        if area >= 9 and likely[window][mask].mean() > _IS_TEXT:
            x, y, length, thickness, angle = _rectangle(mask)
            x, y = (left + x + 0.5 - margin) * across - 0.5, (top + y + 0.5 - margin) * down - 0.5
            cores.append(Line(x, y, length / scale, thickness / scale, angle))
    return cores


def _rectangle(mask: Pixels) -> Line:
    """Along the axis of a patch, which gives the angle far more finely than its outline does."""
    ys, xs = np.nonzero(mask)
    x, y = xs.mean(), ys.mean()
    xs, ys = xs - x, ys - y
    angle = math.atan2(2 * (xs * ys).mean(), (xs * xs - ys * ys).mean()) / 2
    cos, sin = math.cos(angle), math.sin(angle)
    along, athwart = xs * cos + ys * sin, ys * cos - xs * sin
    middle = (along.min() + along.max()) / 2
    length, height = np.ptp(along) + 1, math.sqrt(12 * athwart.var() + 1)
    return Line(float(x + middle * cos), float(y + middle * sin), float(length), height, math.degrees(angle))


def _grown(core: Line) -> Line:
    growth = _GROWTH * core.length * core.height / (core.length + core.height)
    return core._replace(length=core.length + growth, height=core.height + growth)
