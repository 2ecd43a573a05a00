"""The files that a PDF carries. In a portfolio they are all the content, and the pages only a cover."""

from ctypes import c_ulong, create_string_buffer
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument

from fetchwell.convert.pdf.native import wide_text
from fetchwell.core.limits import MAX_ATTACHMENTS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES

_PRINTER_SETTINGS = ".joboptions"  # Acrobat Distiller attaches its own
_XFA_DATA = b"datasets"


class EmbeddedFile(NamedTuple):
    name: str
    data: bytes | None
    """None if it was past the limits, and so was not unpacked."""


def document_files(document: PdfDocument) -> list[EmbeddedFile]:
    return _xfa_data(document) + read_files(_handles(document))


def has_files(document: PdfDocument) -> bool:
    return not all(_name(handle).endswith(_PRINTER_SETTINGS) for handle in _handles(document))


def _handles(document: PdfDocument) -> list[Any]:
    count = min(pdfium.FPDFDoc_GetAttachmentCount(document.raw), 10 * MAX_ATTACHMENTS)
    return [handle for index in range(count) if (handle := pdfium.FPDFDoc_GetAttachment(document.raw, index))]


def _name(handle: Any) -> str:
    return wide_text(pdfium.FPDFAttachment_GetName, handle)


def read_files(handles: list[Any]) -> list[EmbeddedFile]:
    files, room = [], MAX_DOCUMENT_BYTES
    for number, handle in enumerate(handles):
        name = _name(handle)
        if not name.endswith(_PRINTER_SETTINGS):
            data = _unpacked(room, pdfium.FPDFAttachment_GetFile, handle) if number < MAX_ATTACHMENTS else None
            room = 0 if data is None else room - len(data)
            files.append(EmbeddedFile(name, data))
    return files


def _xfa_data(document: PdfDocument) -> list[EmbeddedFile]:
    """A form that only Adobe's programs can draw still keeps what was typed into it, as XML."""
    is_dynamic = document.get_formtype() == pdfium.FORMTYPE_XFA_FULL
    for index in range(pdfium.FPDF_GetXFAPacketCount(document.raw) if is_dynamic else 0):
        name = create_string_buffer(32)
        pdfium.FPDF_GetXFAPacketName(document.raw, index, name, len(name))
        if name.value == _XFA_DATA:
            return [
                EmbeddedFile(
                    "form data.xml", _unpacked(MAX_TEXT_BYTES, pdfium.FPDF_GetXFAPacketContent, document.raw, index)
                )
            ]
    return []


def _unpacked(room: int, function: Any, *arguments: Any) -> bytes | None:
    size = c_ulong()
    if not room or (function(*arguments, None, 0, size) and size.value > room):
        return None
    buffer = create_string_buffer(size.value)
    function(*arguments, buffer, size.value, size)
    return buffer.raw
