"""PDF to Page. PDFium reads the characters; the passes of this package lay them out.

words -> flows (reading order) -> tables and paragraphs -> writing
"""

import re
import threading
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError

from fetchwell.convert.pdf.bombs import refuse_bombs
from fetchwell.convert.pdf.layout import read_blocks
from fetchwell.convert.pdf.model import Block
from fetchwell.convert.pdf.words import Layer, read_layers
from fetchwell.convert.pdf.writing import Writer
from fetchwell.convert.text.markup import with_anchors
from fetchwell.convert.text.titles import choose_title, one_line
from fetchwell.core.errors import NoContent
from fetchwell.core.limits import MAX_PDF_PAGES, MAX_TEXT_BYTES
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents

_SCANNED = "scanned or drawn as a picture, with no text to read"
_GARBLED = "set in a font that does not say which letters it shows"
_DAMAGED = "damaged"
_UNMAPPED = re.compile("[\0\x01\x03-\x1f\ue000-\uefdf\ueff0-\uf8ff\ufffd]")
_LONGEST_STAMP = 40
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")


@dataclass(slots=True)
class _Contents:
    total: int
    info: dict[str, str]
    pages: list[list[Block]] = field(default_factory=list)
    unread: dict[str, list[int]] = field(default_factory=dict)
    """Page numbers, by the reason why they could not be read."""


def convert_pdf(source: Source, style: Style) -> Page:
    with _PDFIUM, closing(_open(source.data)) as document:
        contents = _read(document)
    writer = Writer(contents.pages, source.url, style)
    texts = [writer.markdown(page) for page in writer.pages]
    unread = {number for numbers in contents.unread.values() for number in numbers}
    if not any(text for number, text in enumerate(texts, 1) if number not in unread):
        raise NoContent(_why_unreadable(contents))
    markdown, anchors = with_anchors("Page", texts)
    notices = [
        Notice("unread_pages", f"{_pages_are(numbers)} {reason}.") for reason, numbers in contents.unread.items()
    ]
    if cut := len(texts) < contents.total:
        notices.append(Notice("truncated", f"Only the first {len(texts)} of {contents.total} pages were read."))
    date = _DATE.match(contents.info["CreationDate"])
    return Page(
        url=source.url,
        title=choose_title(contents.info["Title"], writer.title(), opening=writer.opening(), url=source.url),
        markdown=markdown,
        truncated=cut,
        author=one_line(contents.info["Author"]) or None,
        date="-".join(date.groups()) if date else None,
        notices=tuple(notices),
        anchors=anchors,
    )


def _open(data: bytes | str) -> PdfDocument:
    assert isinstance(data, bytes)  # PDFium would take a string for a path
    refuse_bombs(data)
    try:
        return PdfDocument(data[data.find(b"%PDF-") :])
    except PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise NoContent("The PDF is locked: it is encrypted and needs a password. Look for an open copy.") from None
        raise NoContent("The PDF is damaged or incomplete, and cannot be opened. Look for another copy.") from None


def _read(document: PdfDocument) -> _Contents:
    contents = _Contents(len(document), {key: _info(document, key) for key in ("Title", "Author", "CreationDate")})
    characters = 0
    for index in range(min(contents.total, MAX_PDF_PAGES)):
        if characters > MAX_TEXT_BYTES:
            break
        try:
            layers = _layers(document, index)
        except PdfiumError:
            layers = []
        text = "".join([word.text for layer in layers for word in layer.words])
        characters += len(text)
        if fault := _fault(layers, text):
            contents.unread.setdefault(fault, []).append(index + 1)
        contents.pages.append([] if fault == _GARBLED else read_blocks(layers))
    return contents


def _info(document: PdfDocument, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""


def _layers(document: PdfDocument, index: int) -> list[Layer]:
    if document.get_formtype() != pdfium.FORMTYPE_NONE:
        with closing(document[index]) as page:  # makes what was typed into a form part of the page
            pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
    with closing(document[index]) as page:
        return read_layers(page)


def _fault(layers: list[Layer], text: str) -> str | None:
    if not layers:
        return _DAMAGED
    if 2 * len(_UNMAPPED.findall(text)) > len(text):
        return _GARBLED
    drawings, paper = layers[0].drawings, layers[0].paper
    if not text:
        return _SCANNED if drawings.pictures or len(drawings.shapes) > 20 else None
    # A scanner or an archive may stamp a few small words on the picture of a page.
    covered = sum((box.right - box.left) * (box.bottom - box.top) for box in drawings.pictures)
    stamped = len(text) <= _LONGEST_STAMP and all(word.face.size < 16 for word in layers[0].words)
    return _SCANNED if stamped and covered > 0.7 * (paper.right - paper.left) * (paper.bottom - paper.top) else None


def _why_unreadable(contents: _Contents) -> str:
    if not contents.unread:
        return "The PDF is blank or damaged: none of its pages holds any text."
    reason = max(contents.unread, key=lambda reason: len(contents.unread[reason]))
    advice = "Look for another copy." if reason == _DAMAGED else "It needs OCR, or look for a version with text."
    return f"The PDF is {reason}. {advice}"


def _pages_are(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Pages {listed} could not be read: they are" if numbers[1:] else f"Page {listed} could not be read: it is"
