"""One page of a PDF to its blocks. No page needs another, so they can be read in any order and in several processes."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError

from fetchwell.convert.pdf.annotations import Annotations, add_entries, read_annotations
from fetchwell.convert.pdf.attachments import EmbeddedFile, read_files
from fetchwell.convert.pdf.headings import with_title_joined
from fetchwell.convert.pdf.layout import read_blocks
from fetchwell.convert.pdf.model import Block
from fetchwell.convert.pdf.outline import Bookmark, mark_bookmarked
from fetchwell.convert.pdf.words import Layer, read_layers

_UNMAPPED = re.compile("[\0\x01\x03-\x1f\ue000-\uefdf\ueff0-\uf8ff\ufffd]")
_LONGEST_STAMP = 40


class Fault(Enum):
    """Why a page gives no text. The name, in lower case, is the code of the error."""

    SCANNED = "scanned or drawn as a picture, with no text to read"
    UNMAPPED = "set in a font that does not say which letters it shows"
    DAMAGED = "damaged"
    LATE = "in need of OCR, for which the deadline left no time"


@dataclass(slots=True)
class PdfSheet:
    number: int
    blocks: list[Block] = field(default_factory=list)
    characters: int = 0
    """Its Markdown is about this long, or longer."""
    fault: Fault | None = None
    has_hidden_text: bool = False
    is_annotated: bool = False
    has_drawings: bool = False
    files: list[EmbeddedFile] = field(default_factory=list)
    entries: list[tuple[tuple[float, float, float, float], str]] = field(default_factory=list)
    """What was typed onto a scan, to be set among its words once OCR has read them."""
    is_recognised: bool = False
    illegible_lines: int = 0


def read_sheet(document: PdfDocument, number: int, bookmarks: list[Bookmark]) -> PdfSheet:
    try:
        layers, annotations = _read_page(document, number - 1)
    except PdfiumError:
        return PdfSheet(number, fault=Fault.DAMAGED)
    main = layers[0]
    sheet = PdfSheet(number, fault=_fault(layers), files=read_files(annotations.files))
    sheet.has_hidden_text = any(layer.has_hidden_text for layer in layers)
    sheet.has_drawings = bool(main.drawings.shapes or main.drawings.level or main.drawings.pictures)
    if sheet.fault is Fault.UNMAPPED:
        layers, main.words = [main], []
    add_entries(main, annotations)
    sheet.entries = annotations.entries if sheet.fault else []
    if bookmarks:
        mark_bookmarked(main.words, bookmarks)
    sheet.blocks = read_blocks(layers) + [Block("comment", " ".join(text.split())) for text in annotations.comments]
    if number == 1:
        sheet.blocks = with_title_joined(sheet.blocks)
    sheet.is_annotated = bool(annotations.entries or annotations.comments)
    body = [block for block in sheet.blocks if block.from_edge is None]
    sheet.characters = sum(len(block.text) + sum(len(cell) for row in block.cells for cell in row) for block in body)
    return sheet


def _read_page(document: PdfDocument, index: int) -> tuple[list[Layer], Annotations]:
    with closing(document[index]) as page:
        annotations = read_annotations(page)
        if not annotations.must_flatten:
            return read_layers(page), annotations
        pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
    with closing(document[index]) as page:  # only a page that is loaded anew shows what was flattened
        return read_layers(page), annotations


def _fault(layers: list[Layer]) -> Fault | None:
    text = "".join([word.text for layer in layers for word in layer.words])
    if 2 * len(_UNMAPPED.findall(text)) > len(text):
        return Fault.UNMAPPED
    drawings = layers[0].drawings
    if not text:
        return Fault.SCANNED if drawings.pictures or len(drawings.shapes) > 20 else None
    # A scanner or an archive may stamp a few small words on the picture of a page.
    stamped = len(text) <= _LONGEST_STAMP and all(word.face.size < 16 for word in layers[0].words)
    is_covered = sum(box.area for box in drawings.pictures) > 0.7 * layers[0].paper.area
    return Fault.SCANNED if stamped and is_covered else None
