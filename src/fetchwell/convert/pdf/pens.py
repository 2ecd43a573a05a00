"""How each run of text is drawn: its type, its direction, and whether it leaves a mark."""

import math
import re
from array import array
from ctypes import c_int, create_string_buffer
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from fetchwell.convert.pdf import native
from fetchwell.convert.pdf.model import Declared, Face

SMALLEST_LEGIBLE = 1.0

_BOLD_NAME = re.compile(r"bold|black|heavy|demi|medi(?!um)|(?:cm|sf)(?:ss)?bx|[a-z]T?BI?$", re.IGNORECASE)
_ITALIC_NAME = re.compile(r"ital|obli|-it$|(?:cm|sf)(?:bx)?ti", re.IGNORECASE)
_MONOSPACE_NAME = re.compile(
    r"mono(?!type)|courier|consol|menlo|code(?!d)(?<!unicode)|(?:cm|sf)(?:sl)?tt|nimbusmon", re.I
)


class Pen(NamedTuple):
    face: Face
    degrees: int
    unpainted: bool
    white: bool
    declared: Declared | None
    is_plain: bool
    """It writes level, and shows on any paper."""


class Pens(dict[int, Pen]):
    """By the address of the text object. Some programs make one for each word, so those that are alike share a Pen."""

    def __init__(self, text_page: Any, headings: dict[int, Declared]) -> None:
        self._text_page, self._address = text_page, native.address(text_page)
        self._headings = headings
        self._alike: dict[tuple[object, ...], Pen] = {}
        self._fonts: dict[int, Face] = {}
        self._matrix, self._colour = array("f", [0] * 6), array("I", [0] * 4)
        self._matrix_slot, self._colour_slots = native.slots(self._matrix)[0], tuple(native.slots(self._colour))

    def at(self, index: int) -> Pen:
        """That of a character."""
        item = native.text_object(self._address, index)
        return self.get(item) or self.read(item, index)

    def read(self, item: int, index: int) -> Pen:
        """`index` is one of the object's characters."""
        native.text_matrix(self._address, index, self._matrix_slot)
        key = (
            native.font(item),
            native.font_size(self._address, index),
            native.render_mode(item),
            item and native.fill_colour(item, *self._colour_slots),
            self._headings.get(native.content_id(item)) if self._headings else None,
            self._matrix[:4].tobytes(),
            self._colour.tobytes(),
        )
        pen = self[item] = self._alike.get(key) or self._alike.setdefault(key, self._new(index, *key[:5]))
        return pen

    def _new(self, index: int, font: int, size: float, mode: int, coloured: int, declared: Declared | None) -> Pen:
        a, b, c, d = self._matrix[:4]
        size = round(abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1), 1)
        face = self._fonts.get(font) or self._fonts.setdefault(font, self._face(index))
        red, green, blue, alpha = self._colour
        only_filled = bool(coloured) and mode == pdfium.FPDF_TEXTRENDERMODE_FILL
        is_bold = face.bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE  # how a font with no bold is made so
        degrees = round(math.degrees(math.atan2(b, a)) / 15) * 15 % 360
        unpainted = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or (only_filled and not alpha)
        white = only_filled and min(red, green, blue) > 250
        is_plain = not (b or degrees or unpainted or white) and size >= SMALLEST_LEGIBLE
        return Pen(Face(size, is_bold, *face[2:]), degrees, unpainted, white, declared, is_plain)

    def _face(self, index: int) -> Face:
        name = self.font_name(index)
        bold, italic, monospace = (bool(style.search(name)) for style in (_BOLD_NAME, _ITALIC_NAME, _MONOSPACE_NAME))
        return Face(0, bold, italic, monospace, name)

    def font_name(self, index: int) -> str:
        buffer, flags = create_string_buffer(256), c_int()
        pdfium.FPDFText_GetFontInfo(self._text_page, index, buffer, len(buffer), flags)
        return buffer.value.decode("latin-1").rpartition("+")[2]
