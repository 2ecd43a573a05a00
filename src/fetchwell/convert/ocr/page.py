"""The picture of a page to a layer of words, from which point it is laid out as any page of a PDF is."""

import time
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfMatrix

from fetchwell.convert.ocr import Late
from fetchwell.convert.ocr.cleaning import cleaned
from fetchwell.convert.ocr.detection import find_lines
from fetchwell.convert.ocr.networks import Pixels
from fetchwell.convert.ocr.ordering import in_drawing_order
from fetchwell.convert.ocr.recognition import Recognised, read_all
from fetchwell.convert.ocr.rules import read_rules
from fetchwell.convert.ocr.straightening import straightened
from fetchwell.convert.ocr.strips import Strip, read_strip
from fetchwell.convert.ocr.words import as_lines
from fetchwell.convert.pdf.model import Box
from fetchwell.convert.pdf.words import Layer

_LEGIBLE = 0.8
_FEWEST_CHARACTERS = 4  # fewer are seen in any photograph
_LONG_LINE = 3  # heights. A shorter smudge is not worth a notice.


class Scan(NamedTuple):
    layer: Layer
    """Its frame starts from the pixels that were given."""
    illegible_lines: int


def read_scan(page: Pixels, pixels_a_point: float, deadline: float) -> Scan | None:
    """None if it has no text, or most of that cannot be read. Raises Late."""
    if time.monotonic() > deadline:
        raise Late
    page = cleaned(page)
    if not (found := find_lines(page)):
        return None
    page, found, matrix = straightened(page, found)
    strips = [strip for line in found if (strip := read_strip(page, line))]
    level = [strip for strip in strips if strip.is_level]
    pairs = list(zip(level, read_all(level, deadline), strict=True))
    read = [(strip, reading) for strip, reading in pairs if _is_legible(strip, reading)]
    kept = {id(strip) for strip, _ in read}
    lost = [each for each in strips if id(each) not in kept and _is_long(each)]
    is_mostly_lost = sum(len(strip.inked) for strip in lost) > sum(len(strip.inked) for strip, _ in read)
    if is_mostly_lost or sum(len(reading.text.strip()) for _, reading in read) < _FEWEST_CHARACTERS:
        return None
    words = in_drawing_order(as_lines(read, pixels_a_point))
    size = float(np.median([word.face.size for word in words])) * pixels_a_point
    drawings = read_rules(page, [strip for strip, _ in read], size, pixels_a_point)
    paper = Box(0, 0, page.shape[1] / pixels_a_point, page.shape[0] / pixels_a_point)
    frame = PdfMatrix(*(matrix.T.ravel() / pixels_a_point).tolist())
    return Scan(Layer(words, drawings, paper, frame, []), len(lost))


def _is_long(strip: Strip) -> bool:
    return int(strip.inked.sum()) > _LONG_LINE * len(strip.pixels)


def _is_legible(strip: Strip, reading: Recognised) -> bool:
    """In a script that it does not know, the network is sure of the few letters that look Latin, and skips the rest."""
    is_covered = len(reading.text.replace(" ", "")) * len(strip.pixels) > strip.inked.sum()
    return reading.confidence > _LEGIBLE and bool(is_covered or not _is_long(strip))
