"""The files that a PDF carries. In a portfolio they are all the content, and the pages only a cover."""

import time
from contextvars import ContextVar
from ctypes import c_ulong, create_string_buffer
from dataclasses import replace
from mimetypes import guess_type
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument

from fetchwell.convert import convert_or_explain
from fetchwell.convert.pdf.native import wide_text
from fetchwell.convert.text.markup import escape, escape_inline
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import FetchError, Timeout, TooLarge
from fetchwell.core.limits import MAX_DOCUMENT_BYTES, MAX_PDF_ATTACHMENTS, MAX_TEXT_BYTES
from fetchwell.core.models import Need, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_PRINTER_SETTINGS = ".joboptions"  # Acrobat Distiller attaches its own
_XFA_DATA = b"datasets"
_DEEPEST = 2

_depth: ContextVar[int] = ContextVar("depth", default=0)


class File(NamedTuple):
    name: str
    data: bytes | None
    """None if it was past the limits, and so was not unpacked."""


def document_files(document: PdfDocument) -> list[File]:
    return _xfa_data(document) + read_files(_handles(document))


def has_files(document: PdfDocument) -> bool:
    return not all(_name(handle).endswith(_PRINTER_SETTINGS) for handle in _handles(document))


def _handles(document: PdfDocument) -> list[Any]:
    count = min(pdfium.FPDFDoc_GetAttachmentCount(document.raw), 10 * MAX_PDF_ATTACHMENTS)
    return [handle for index in range(count) if (handle := pdfium.FPDFDoc_GetAttachment(document.raw, index))]


def _name(handle: Any) -> str:
    return wide_text(pdfium.FPDFAttachment_GetName, handle)


def read_files(handles: list[Any]) -> list[File]:
    files, room = [], MAX_DOCUMENT_BYTES if _depth.get() < _DEEPEST else 0
    for number, handle in enumerate(handles):
        name = _name(handle)
        if not name.endswith(_PRINTER_SETTINGS):
            data = _unpacked(room, pdfium.FPDFAttachment_GetFile, handle) if number < MAX_PDF_ATTACHMENTS else None
            room = 0 if data is None else room - len(data)
            files.append(File(name, data))
    return files


def _xfa_data(document: PdfDocument) -> list[File]:
    """A form that only Adobe's programs can draw still keeps what was typed into it, as XML."""
    is_dynamic = document.get_formtype() == pdfium.FORMTYPE_XFA_FULL
    for index in range(pdfium.FPDF_GetXFAPacketCount(document.raw) if is_dynamic else 0):
        name = create_string_buffer(32)
        pdfium.FPDF_GetXFAPacketName(document.raw, index, name, len(name))
        if name.value == _XFA_DATA:
            return [
                File("form data.xml", _unpacked(MAX_TEXT_BYTES, pdfium.FPDF_GetXFAPacketContent, document.raw, index))
            ]
    return []


def _unpacked(room: int, function: Any, *arguments: Any) -> bytes | None:
    size = c_ulong()
    if not room or (function(*arguments, None, 0, size) and size.value > room):
        return None
    buffer = create_string_buffer(size.value)
    function(*arguments, buffer, size.value, size)
    return buffer.raw


def attachments_markdown(files: list[File], carrier: Source, style: Style) -> tuple[list[str], list[Notice]]:
    """Each file under a line that names it. Call it without PDFium's lock, since a file may be a PDF."""
    parts, unread, incomplete, room = [], 0, 0, MAX_TEXT_BYTES
    need = Need(deadline=carrier.need.deadline)
    token = _depth.set(_depth.get() + 1)
    try:
        for name, data in dict.fromkeys(files):
            heading = f"--- Attachment: {escape_inline(one_line(name))} ---"
            try:
                if data is None or room <= 0:
                    raise TooLarge("It is past the limits on attachments.")
                if time.monotonic() > need.deadline:
                    raise Timeout("The deadline came first.")
                source = Source(data=data, url=carrier.url, content_type=guess_type(name)[0], need=need)
                page = convert_or_explain(source, replace(style, pages=None))
            except FetchError as error:
                unread += 1
                parts.append(f"{heading}\n\n(Not read. {escape(error.notice.fact)})")
            else:
                room -= len(page.markdown)
                incomplete += bool(page.notices)
                remarks = [f"({escape(notice.fact)})" for notice in page.notices]
                parts.append("\n\n".join([heading, *remarks, page.markdown]))
    finally:
        _depth.reset(token)
    fact = f"Of the PDF's {len(parts)} attached files, {unread + incomplete} could not be read in full."
    advice = "The reason stands under each one's name. Save the PDF to get them."
    return parts, [Notice("unread_attachments", fact, advice)] if unread or incomplete else []
