"""A page's paths and pictures, from PDFium, sorted into rules, fills and curves."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, repeat

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from fetchwell.convert.pdf import native
from fetchwell.convert.pdf.drawings import THIN, Drawings, Rule
from fetchwell.convert.pdf.model import Box

_MOST_OBJECTS = 20_000  # beyond this the page is a map or a plot, whose strokes rule no table
_MOST_POINTS = 20_000
_MOST_BENDS = 32  # a box with round corners has twelve, and a frame drawn as two such boxes twice that
_LARGEST_DOT = 12
_LARGEST_TICK, _MOST_TICKS = 19, 300
_JOINT = 1.6  # the widest gap within one rule

_Point = tuple[float, float]


def read_drawings(page: PdfPage, frame: PdfMatrix) -> Drawings:
    """`frame` takes the page's own coordinates to ours."""
    reader = _GraphicsReader()
    items = map(native.page_object, repeat(native.address(page.raw)), range(pdfium.FPDFPage_CountObjects(page.raw)))
    for item, kind, matrix in islice(reader.walk(items, frame), _MOST_OBJECTS):
        reader.add(item, kind, matrix)
    return reader.finish()


class _GraphicsReader:
    def __init__(self) -> None:
        self.drawings = Drawings()
        self.shades: list[tuple[Box, tuple[int, ...]]] = []
        self.points_left = _MOST_POINTS
        self.floats, self.integers = array("f", [0] * 6), array("I", [0] * 4)
        self.float_slots, self.integer_slots = tuple(native.slots(self.floats)), tuple(native.slots(self.integers))

    def walk(self, items: Iterable[int], matrix: PdfMatrix) -> Iterator[tuple[int, int, PdfMatrix]]:
        for item in items:
            kind = native.object_type(item)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                inside = map(native.form_object, repeat(item), range(native.form_size(item)))
                yield from self.walk(inside, self._placing(item, matrix))
            elif kind != pdfium.FPDF_PAGEOBJ_TEXT:
                yield item, kind, matrix

    def add(self, item: int, kind: int, matrix: PdfMatrix) -> None:
        native.bounds(item, *self.float_slots[:4])
        box = _placed(matrix, *self.floats[:4])
        if self._add_rule(box):  # old programs draw even their rules as pictures
            return
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            self.drawings.pictures.append(box)
            return
        self.drawings.shapes.append(box)
        if kind == pdfium.FPDF_PAGEOBJ_PATH and max(box.width, box.height) < _LARGEST_TICK:
            self._add_square_or_mark(item, box, matrix)
        if max(box.width, box.height) < _LARGEST_DOT:
            self._add_dot(box)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            self._add_path(item, box, matrix)

    def finish(self) -> Drawings:
        drawings = self.drawings
        for box, _ in self.shades:
            drawings.level += [(box.top, box.left, box.right), (box.bottom, box.left, box.right)]
            drawings.upright += [(box.left, box.top, box.bottom), (box.right, box.top, box.bottom)]
        drawings.level, drawings.upright = _joined(drawings.level), _joined(drawings.upright)
        drawings.dots.sort()
        return drawings

    def _placing(self, item: int, matrix: PdfMatrix) -> PdfMatrix:
        native.object_matrix(item, self.float_slots[0])
        return PdfMatrix(*self.floats).multiply(matrix)

    def _add_rule(self, box: Box) -> bool:
        """A speck counts both ways: it may be the joint of two rules, or one dot of a dotted one."""
        left, top, right, bottom = box
        if is_flat := bottom - top < THIN:
            self.drawings.level.append(((top + bottom) / 2, left, right))
        if is_narrow := right - left < THIN:
            self.drawings.upright.append(((left + right) / 2, top, bottom))
        return is_flat != is_narrow

    def _add_dot(self, box: Box) -> None:
        if abs(box.width - box.height) < 1:
            self.drawings.dots.append(((box.top + box.bottom) / 2, box.left, box.right))

    def _add_square_or_mark(self, item: int, box: Box, matrix: PdfMatrix) -> None:
        if len(self.drawings.shapes) > _MOST_TICKS or native.path_size(item) > 5:
            return
        native.draw_mode(item, *self.integer_slots[:2])
        filled, stroked = self.integers[:2]
        native.fill_colour(item, *self.integer_slots)
        if not stroked or (filled and min(self.integers[:3]) < 200):
            return
        if self._outlines(item, self._placing(item, matrix)) is None:
            self.drawings.marks.append(box)
        elif abs(box.width - box.height) < 1.5 and box.width > 6:
            self.drawings.squares.append(box)

    def _add_path(self, item: int, box: Box, matrix: PdfMatrix) -> None:
        outlines = self._outlines(item, self._placing(item, matrix))
        if outlines is None:
            self.drawings.curves.append(box)
            return
        native.draw_mode(item, *self.integer_slots[:2])
        filled, stroked = self.integers[:2]
        native.fill_colour(item, *self.integer_slots)
        colour = tuple(self.integers)
        for outline in outlines:
            if stroked:
                for ends in pairwise(outline):
                    self._add_rule(_around(ends))
            if filled and not self._add_rule(area := _around(outline)) and colour[3] and min(colour[:3]) < 250:
                self._add_fill(area, colour)

    def _outlines(self, item: int, matrix: PdfMatrix) -> list[list[_Point]] | None:
        """The points of each part of a path. None unless it runs mostly level and upright."""
        size = native.path_size(item)
        if size > self.points_left:
            return None
        (a, b, c, d, e, f), floats, (x_slot, y_slot) = matrix.get(), self.floats, self.float_slots[:2]
        outlines: list[list[_Point]] = []
        bends, slanted, length = 0, 0.0, 0.0
        for index in range(size):
            self.points_left -= 1
            segment = native.path_segment(item, index)
            native.segment_point(segment, x_slot, y_slot)
            x, y = a * floats[0] + c * floats[1] + e, b * floats[0] + d * floats[1] + f
            kind = native.segment_type(segment)
            if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
                outlines.append([])
            else:
                across, down = abs(x - outlines[-1][-1][0]), abs(y - outlines[-1][-1][1])
                length += across + down
                if kind == pdfium.FPDF_SEGMENT_BEZIERTO or min(across, down) > 0.1 + max(across, down) / 100:
                    bends, slanted = bends + 1, slanted + across + down
                    if bends > _MOST_BENDS:
                        return None
            outlines[-1].append((x, y))
        return outlines if slanted <= length / 4 else None

    def _add_fill(self, box: Box, colour: tuple[int, ...]) -> None:
        """Word processors shade a cell in strips, whose common edges nobody sees."""
        if min(box.width, box.height) < THIN:
            return
        self.drawings.fills.append(box)
        while self.shades and self.shades[-1][1] == colour and _tile(self.shades[-1][0], box):
            box = box.union(self.shades.pop()[0])
        self.shades.append((box, colour))


def _tile(one: Box, other: Box) -> bool:
    """Together they make a box."""
    same_height = abs(one.top - other.top) + abs(one.bottom - other.bottom) < 1
    same_width = abs(one.left - other.left) + abs(one.right - other.right) < 1
    is_nested = one.grown(0.5).holds(other) or other.grown(0.5).holds(one)
    return is_nested or ((same_height or same_width) and one.grown(0.2).meets(other))


def _placed(m: PdfMatrix, left: float, bottom: float, right: float, top: float) -> Box:
    xs = (m.a * left, m.a * right), (m.c * bottom, m.c * top)
    ys = (m.b * left, m.b * right), (m.d * bottom, m.d * top)
    return Box(
        min(xs[0]) + min(xs[1]) + m.e,
        min(ys[0]) + min(ys[1]) + m.f,
        max(xs[0]) + max(xs[1]) + m.e,
        max(ys[0]) + max(ys[1]) + m.f,
    )


def _around(points: Iterable[_Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _joined(pieces: list[Rule]) -> list[Rule]:
    """Rules that were drawn a cell or a dash at a time, made whole and sorted."""
    lines: list[list[Rule]] = []
    for piece in sorted(pieces):
        if lines and piece[0] - lines[-1][0][0] < 1:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    rules: list[Rule] = []
    for line in lines:
        first = len(rules)
        for place, start, end in sorted(line, key=lambda piece: piece[1]):
            if len(rules) > first and start - rules[-1][2] < _JOINT:
                rules[-1] = (rules[-1][0], rules[-1][1], max(end, rules[-1][2]))
            else:
                rules.append((place, start, end))
    return sorted(rule for rule in rules if rule[2] - rule[1] > THIN)
