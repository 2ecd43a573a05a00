"""A page's characters, from PDFium, as words with a place and a face, in the order in which they are drawn."""

import math
import re
from array import array
from collections import deque
from collections.abc import Iterable, Sequence
from ctypes import c_int, create_string_buffer
from dataclasses import dataclass
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from fetchwell.convert.pdf import native
from fetchwell.convert.pdf.bidi import PIECE, RIGHT_TO_LEFT, by_place
from fetchwell.convert.pdf.drawings import Drawings
from fetchwell.convert.pdf.graphics import read_drawings
from fetchwell.convert.pdf.model import UNSPACED, Box, Word
from fetchwell.convert.pdf.outline import tagged_headings
from fetchwell.convert.pdf.pens import SMALLEST_LEGIBLE, Pen, Pens
from fetchwell.convert.text.marks import END_SUB, END_SUP, MARK, STRUCK, SUB, SUP
from fetchwell.convert.text.symbols import as_shown

LINE_END_HYPHEN = "\x02"
"""PDFium's stand-in for a hyphen that ends a line."""

UNMAPPED = "\x01"
"""Our stand-in for a glyph whose letter is unknown."""

_SYMBOL_CODE = re.compile("[\uf020-\uf0ff]")
_NOT_SPACE, _BEYOND_LATIN_1, _LOWER_CASE = re.compile(r"\S"), re.compile("[^\0-\xff]"), re.compile("[a-z]")
_TOKEN = re.compile(r"[^\s\x02]+\x02?")
_NOT_LEVEL = re.compile(f"[{UNSPACED}\uac00-\ud7af]")  # it may be set downwards, with no sign of that but its places
_MOST_LINKS, _MOST_STROKES, _LONGEST_LINE = 500, 20, 200


@dataclass(slots=True)
class Layer:
    """The text of a page that runs in one direction, turned upright."""

    words: list[Word]
    drawings: Drawings
    paper: Box
    frame: PdfMatrix
    links: list[tuple[Box, str]]
    has_hidden_text: bool = False


def read_layers(page: PdfPage) -> list[Layer]:
    """The layer with the most words comes first. There is always one."""
    text_page = page.get_textpage()
    try:
        return _Reader(page, text_page.raw).read()
    finally:
        text_page.close()


class _Reader:
    def __init__(self, page: PdfPage, text_page: Any) -> None:
        self.page = page
        self.text_page = text_page
        self.address = native.address(text_page)
        self.layers: dict[int, Layer] = {}
        self.pens = Pens(text_page, tagged_headings(page))
        self.box = array("f", [0] * 4)
        count = max(pdfium.FPDFText_CountChars(text_page), 0)
        self.text = self._characters(count)
        self.xs, self.ys = array("d", bytes(8 * count)), array("d", bytes(8 * count))
        """The places of the characters that `_locate` was asked for. For most words, that of the first is enough."""
        self.x_slots, self.y_slots = native.slots(self.xs), native.slots(self.ys)
        self.right_to_left_lines: set[int] = set()
        if not self.text.isascii() and RIGHT_TO_LEFT.search(self.text):
            self._locate(0, count)
            self.right_to_left_lines = {round(self.ys[found.start()]) for found in RIGHT_TO_LEFT.finditer(self.text)}
        self.crossing: dict[float, list[tuple[float, float]]] = {}

    def _locate(self, start: int, end: int) -> None:
        _call_all(native.origin, self.address, range(start, end), self.x_slots[start:end], self.y_slots[start:end])

    def _characters(self, count: int) -> str:
        """One character for each of PDFium's indices. Its bulk call is quicker, but skips some."""
        units = (pdfium.FPDF_WCHAR * (count + 1))()
        written = pdfium.FPDFText_GetText(self.text_page, 0, count, units) - 1
        text = bytes(units)[: 2 * max(written, 0)].decode("utf-16-le", "surrogatepass")
        if len(text) != count:
            text = "".join(chr(min(native.unicode(self.address, index), 0x10FFFF)) for index in range(count))
        text = MARK.sub(UNMAPPED, text.replace("\ufffe", LINE_END_HYPHEN))
        text = _SYMBOL_CODE.sub(lambda found: as_shown(found[0], self.pens.font_name(found.start())), text)
        # For a font with no map to Unicode, PDFium passes on glyph numbers. Old TeX fonts number theirs as ASCII does.
        sample = range(0, count, 1 + count // 20)
        is_unmapped = 2 * sum(native.has_no_map(self.address, index) for index in sample) > len(sample)
        suspects = _NOT_SPACE if is_unmapped and 3 * len(_LOWER_CASE.findall(text)) < count else _BEYOND_LATIN_1
        return suspects.sub(
            lambda found: UNMAPPED if native.has_no_map(self.address, found.start()) else found[0], text
        )

    def read(self) -> list[Layer]:
        """Most words are plain, and stand clear of the one before. This loop is half of a page's time."""
        text, pens, address = self.text, self.pens, self.address
        spans = [token.span() for token in _TOKEN.finditer(text)]
        starts, lasts = [start for start, _ in spans], [end - 1 for _, end in spans]
        items = list(map(native.text_object, repeat(address), starts))
        xs, ys, boxes = (array(kind, bytes(size * len(spans))) for kind, size in (("d", 8), ("d", 8), ("f", 16)))
        _call_all(native.origin, address, starts, native.slots(xs), native.slots(ys))
        _call_all(native.loose_box, address, lasts, native.slots(boxes)[::4])
        may_be_plain = not self.right_to_left_lines and (text.isascii() or not _NOT_LEVEL.search(text))
        words: list[Word] = []
        line_pen = line_y = None
        is_plain, low, high = False, 0.0, 0.0
        for (start, end), item, following, x, y, right in zip(
            spans, items, [*items[1:], None], xs, ys, boxes[2::4], strict=False
        ):
            pen = pens.get(item) or pens.read(item, start)
            if pen is not line_pen or y != line_y:
                line_pen, line_y = pen, y
                layer = self.layers.get(pen.degrees) or self._new_layer(pen.degrees)
                words, low, high = layer.words, layer.paper.left, layer.paper.right
                is_plain = may_be_plain and pen.is_plain and _is_plain_line(layer, -y, pen.face.size)
            is_one_run = item == following or end - start == 1 or item == native.text_object(address, end - 1)
            is_clear = (
                not words or x > (last := words[-1]).right + 0.15 * last.face.size or last.y + y < -last.face.size
            )
            if is_plain and is_one_run and is_clear and low < x < high and x <= right:
                words.append(Word(text[start:end], x, right, -y, pen.face, None, pen.declared, start))
            else:
                self._add_token(layer, pen, start, end)
        return sorted(self.layers.values(), key=lambda layer: -len(layer.words)) or [self._new_layer(0)]

    def _add_token(self, layer: Layer, pen: Pen, first: int, end: int) -> None:
        """Characters with no space between them, which may still lie on several levels."""
        self._locate(first, end)
        xs, ys, start = self.xs, self.ys, first
        if self.right_to_left_lines and round(ys[start]) in self.right_to_left_lines:
            for piece in PIECE.finditer(self.text, start, end):
                self._add(layer, self.pens.at(piece.start()), *piece.span(), True)
            return
        if pen.degrees or ys[start:end].count(ys[start]) < end - start:
            b, d, leeway = layer.frame.b, layer.frame.d, pen.face.size / 10
            for index in range(start + 1, end):
                if abs(b * (xs[index] - xs[index - 1]) + d * (ys[index] - ys[index - 1])) > leeway:
                    self._add(layer, pen, start, index, start == first)
                    start, pen = index, self.pens.at(index)
        self._add(layer, pen, start, end, start == first)

    def _add(self, layer: Layer, pen: Pen, start: int, end: int, spaced: bool) -> None:
        frame, box = layer.frame, self.box
        x, y = self.xs[start], self.ys[start]
        left, y = frame.a * x + frame.c * y, frame.b * x + frame.d * y
        last = end - 1
        text = self.text[start:end]
        if self.right_to_left_lines and RIGHT_TO_LEFT.search(text):
            places = [frame.a * self.xs[index] + frame.c * self.ys[index] for index in range(start, end)]
            left, last = min(places), start + places.index(max(places))
            text = by_place(text, places)
        elif layer.drawings.level and not pen.degrees and (strokes := self._strokes(layer, start, y, pen.face.size)):
            text = _struck(text, self.xs[start:end], strokes, pen.face.size)
        native.loose_box(self.address, last, box.buffer_info()[0])
        right = frame.a * box[2 if frame.a > 0 else 0] + frame.c * box[1 if frame.c > 0 else 3]
        word = Word(text, left, max(left, right), y, pen.face, None, pen.declared, start)
        if not _is_visible(word, pen, layer):
            layer.has_hidden_text = True
            return
        if layer.words and _attach(layer.words[-1], word, spaced, layer.drawings):
            return
        if layer.links:
            x, y = (left + right) / 2, y - pen.face.size / 4
            word.link = next((to for b, to in layer.links if b.top < y < b.bottom and b.left < x < b.right), None)
        layer.words.append(word)

    def _strokes(self, layer: Layer, start: int, y: float, size: float) -> list[tuple[float, float]]:
        """The rules that strike out text on this line. Unlike those of a table, they begin where a letter does."""
        if y not in self.crossing:
            rules = layer.drawings.rules_through(y, size)[:_MOST_STROKES]
            line = range(start, min(start + _LONGEST_LINE, len(self.text)) if rules else start)
            self._locate(line.start, line.stop)
            places = [self.xs[i] for i in line if self.ys[i] == self.ys[start] and not self.text[i].isspace()]
            self.crossing[y] = [rule for rule in rules if any(-1 < x - rule[0] < 0.35 * size for x in places)]
        return self.crossing[y]

    def _new_layer(self, degrees: int) -> Layer:
        cos, sin = round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)
        frame = PdfMatrix(cos, sin, sin, -cos, 0, 0)
        drawings = Drawings() if degrees % 90 else read_drawings(self.page, frame)
        paper = Box(*frame.on_rect(*self.page.get_bbox()))
        layer = self.layers[degrees] = Layer([], drawings, paper, frame, _links(self.page, frame))
        return layer


def _call_all(function: Any, address: int, *arguments: Iterable[int]) -> None:
    deque(map(function, repeat(address), *arguments), maxlen=0)


def _is_plain_line(layer: Layer, y: float, size: float) -> bool:
    """It is on the paper, and no rule or link touches it."""
    if not layer.paper.top < y < layer.paper.bottom or (layer.drawings.level and layer.drawings.rules_through(y, size)):
        return False
    return not (layer.links and any(box.top < y - size / 4 < box.bottom for box, _ in layer.links))


def _is_visible(word: Word, pen: Pen, layer: Layer) -> bool:
    paper, size = layer.paper, pen.face.size
    if not (paper.left < word.right and word.left < paper.right and paper.top < word.y < paper.bottom + size):
        return False
    if pen.unpainted:  # the recognised text of a scan lies unpainted on its picture
        return bool(layer.drawings.pictures) and layer.drawings.may_lie_under(word.left, word.y)
    if pen.white:
        return layer.drawings.may_lie_under((word.left + word.right) / 2, word.y - size / 4)
    return size >= SMALLEST_LEGIBLE


def _struck(text: str, places: Sequence[float], strokes: list[tuple[float, float]], size: float) -> str:
    hit = [any(left < x + size / 5 < right for left, right in strokes) for x in places]
    runs = [
        (struck, "".join(pair[0] for pair in run))
        for struck, run in groupby(zip(text, hit, strict=True), itemgetter(1))
    ]
    return "".join(STRUCK + run + STRUCK if struck and run != LINE_END_HYPHEN else run for struck, run in runs)


def _attach(word: Word, piece: Word, spaced: bool, drawings: Drawings) -> bool:
    """Add `piece` to the word before it if they touch, as a superscript or subscript if it is set as one."""
    size, rise = word.face.size, word.y - piece.y
    if abs(rise) > 0.7 * size or not word.left - 0.1 * size < piece.left < word.right + 0.15 * size:
        return False
    if piece.text == word.text and piece.left < word.left + 0.1 * size:
        return True  # drawn twice, for a bold look
    if abs(rise) > 0.1 * size and drawings.level and _is_in_fraction(word, piece, drawings):
        return False
    if piece.face.size < 0.92 * size and abs(rise) > 0.1 * size:
        start, end = (SUP, END_SUP) if rise > 0 else (SUB, END_SUB)
        word.text = (word.text[:-1] if word.text.endswith(end) else word.text + start) + piece.text + end
    elif size < 0.92 * piece.face.size and rise < -0.1 * piece.face.size:
        word.text, word.y, word.face = SUP + word.text + END_SUP + piece.text, piece.y, piece.face
    elif not spaced or (word.text[-1] in (END_SUP, END_SUB) and piece.left < word.right + 0.1 * size):
        word.text += piece.text
    else:
        return False
    word.right = max(word.right, piece.right)
    return True


def _is_in_fraction(word: Word, piece: Word, drawings: Drawings) -> bool:
    """A bar runs over or under the smaller of the two, at the height of a minus sign in the larger."""
    small, large = sorted((word, piece), key=lambda word: word.face.size)
    middle = (small.left + small.right) / 2
    bars = drawings.rules_through(large.y, large.face.size)
    return any(left < middle < right and not left < (large.left + large.right) / 2 < right for left, right in bars)


def _links(page: PdfPage, frame: PdfMatrix) -> list[tuple[Box, str]]:
    links: list[tuple[Box, str]] = []
    position, link, rect = c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while len(links) < _MOST_LINKS and pdfium.FPDFLink_Enumerate(page.raw, position, link):
        action, address = pdfium.FPDFLink_GetAction(link), create_string_buffer(4096)
        if action and pdfium.FPDFLink_GetAnnotRect(link, rect):
            pdfium.FPDFAction_GetURIPath(page.pdf.raw, action, address, len(address))
            if address.value:
                box = Box(*frame.on_rect(rect.left, rect.bottom, rect.right, rect.top))
                links.append((box, address.value.decode(errors="replace")))
    return links
