"""What a page draws besides text: the rules that shape tables, and the pictures that betray a scan."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from ctypes import c_float, c_int
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from fetchwell.convert.pdf.model import Box

_THIN = 3.0
_MOST_OBJECTS = 20_000  # beyond this the page is a map or a plot, whose strokes rule no table
_MOST_TRIED = 200  # keeps each look-up short on such a page


@dataclass(slots=True)
class Drawings:
    shapes: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    level: list[tuple[float, float, float]] = field(default_factory=list)
    """Horizontal rules as (y, left, right), sorted."""
    upright: list[tuple[float, float, float]] = field(default_factory=list)
    """Vertical rules as (x, top, bottom), sorted."""
    dots: list[tuple[float, float, float]] = field(default_factory=list)
    """Small round or square shapes as (y, left, right), sorted. Browsers draw their bullets."""
    _counts: dict[float, int] = field(default_factory=dict)

    def rules_between(self, top: float, bottom: float, left: float, right: float) -> list[float]:
        """The heights, between `top` and `bottom`, of the rules that reach into `left` to `right`."""
        return [y for y, start, end in _within(self.level, top, bottom) if start < right and end > left]

    def rules_through(self, y: float, size: float) -> list[tuple[float, float]]:
        """The left and right of each rule at the height of a minus sign, in text of this baseline and size."""
        return [(left, right) for _, left, right in _within(self.level, y - 0.42 * size, y - 0.15 * size)]

    def divides(self, left: float, right: float, y: float) -> bool:
        return any(top <= y <= bottom for _, top, bottom in _within(self.upright, left, right))

    def count_uprights(self, y: float) -> int:
        if y not in self._counts:
            sample = self.upright[:: 1 + len(self.upright) // (10 * _MOST_TRIED)]
            self._counts[y] = len({round(x / _THIN) for x, top, bottom in sample if top <= y <= bottom})
        return self._counts[y]

    def bullet_before(self, x: float, y: float, size: float) -> tuple[float, float] | None:
        """The left and right of a dot drawn in front of the text that starts at this point."""
        for _, left, right in _within(self.dots, y - 0.6 * size, y - 0.1 * size):
            if x - 1.5 * size < right < x and 0.2 * size < right - left < 0.65 * size:
                return left, right
        return None

    def may_lie_under(self, x: float, y: float) -> bool:
        boxes = self.shapes[: _MOST_TRIED + 1] + self.pictures[: _MOST_TRIED + 1]
        return len(boxes) > _MOST_TRIED or any(b.left <= x <= b.right and b.top <= y <= b.bottom for b in boxes)


def _within(rules: list[tuple[float, float, float]], low: float, high: float) -> list[tuple[float, float, float]]:
    start = bisect_left(rules, (low,))
    return rules[start : min(bisect_right(rules, (high,)), start + _MOST_TRIED)]


def read_drawings(page: Any, frame: PdfMatrix) -> Drawings:
    """`frame` takes the page's own coordinates to ours."""
    drawings = Drawings()
    count = min(pdfium.FPDFPage_CountObjects(page), _MOST_OBJECTS)
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    filled, stroked = c_int(), c_int()
    for item, kind, matrix in _graphics((pdfium.FPDFPage_GetObject(page, i) for i in range(count)), frame):
        pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        box = Box(*matrix.on_rect(left.value, bottom.value, right.value, top.value))
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            drawings.pictures.append(box)
        elif box.bottom - box.top < _THIN < box.right - box.left:
            drawings.level.append(((box.top + box.bottom) / 2, box.left, box.right))
        elif box.right - box.left < _THIN < box.bottom - box.top:
            drawings.upright.append(((box.left + box.right) / 2, box.top, box.bottom))
        else:
            drawings.shapes.append(box)
            if abs((box.right - box.left) - (box.bottom - box.top)) < 1 and box.right - box.left < 4 * _THIN:
                drawings.dots.append(((box.top + box.bottom) / 2, box.left, box.right))
            elif pdfium.FPDFPath_GetDrawMode(item, filled, stroked) and stroked.value:
                drawings.level += [(box.top, box.left, box.right), (box.bottom, box.left, box.right)]
        if len(drawings.shapes) + len(drawings.level) + len(drawings.upright) > _MOST_OBJECTS:
            break
    drawings.level.sort()
    drawings.upright.sort()
    drawings.dots.sort()
    return drawings


def _graphics(items: Iterator[Any], matrix: PdfMatrix) -> Iterator[tuple[Any, int, PdfMatrix]]:
    for item in items:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            placing = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(item, placing)
            inside = (pdfium.FPDFFormObj_GetObject(item, i) for i in range(pdfium.FPDFFormObj_CountObjects(item)))
            yield from _graphics(inside, PdfMatrix.from_raw(placing).multiply(matrix))
        elif kind != pdfium.FPDF_PAGEOBJ_TEXT:
            yield item, kind, matrix
