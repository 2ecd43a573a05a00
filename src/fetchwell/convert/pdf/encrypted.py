"""Damage in a PDF that is encrypted and needs no password. Its streams are checked in a copy that PDFium decrypts."""

import re
from io import BytesIO

import pypdfium2.raw as pdfium
from pypdfium2 import PdfiumError

from fetchwell.convert.pdf.document import opened
from fetchwell.convert.pdf.streams import check_streams
from fetchwell.core.errors import NoContent

_OBJECT_STREAM = re.compile(rb"(?<!\d)(\d{1,9}) 0 obj\s*+<<(?:(?!obj|stream).){0,300}?/ObjStm", re.DOTALL)
_START = re.compile(rb"startxref\s+(\d+)")


def is_intact(data: bytes) -> bool:
    """Whether all streams are, encrypted or not. Refuses a bomb."""
    if check_streams(data):
        return True
    if b"/Encrypt" not in data:
        return False
    copy = BytesIO()
    try:
        with opened(_with_object_streams_named(data[max(data.find(b"%PDF-"), 0) :])) as document:
            if pdfium.FPDF_GetSecurityHandlerRevision(document.raw) < 0:
                return False
            document.save(copy, flags=pdfium.FPDF_REMOVE_SECURITY)
    except (NoContent, PdfiumError):  # opening the original will say why
        return False
    return check_streams(copy.getvalue(), is_decrypted=True)


def _with_object_streams_named(data: bytes) -> bytes:
    """PDFium copies only what something refers to, so an update is added whose trailer refers to these."""
    references = b" ".join(b"%s 0 R" % number for number in _OBJECT_STREAM.findall(data))
    if not references or not (previous := _START.match(data, max(data.rfind(b"startxref"), 0))):
        return data
    update = b"xref\n0 0\ntrailer\n<</Prev %s/Checked[%s]>>\n" % (previous[1], references)
    return b"%s\n%sstartxref\n%d\n%%%%EOF\n" % (data, update, len(data) + 1)
