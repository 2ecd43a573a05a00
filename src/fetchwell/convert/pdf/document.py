"""Opening a PDF, and saying truly why one cannot be opened."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfFormEnv

from fetchwell.convert.pdf.native import wide_text
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import NoContent
from fetchwell.core.notices import Notice

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents

_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
_OBJECT = re.compile(rb" 0 obj\b")
_ANOTHER_COPY = "Look for another copy."
_LOCKED = Notice("locked", "The PDF is locked: it is encrypted and needs a password.", "Look for an open copy.")
_PROTECTED = Notice(
    "locked",
    "The PDF is locked to a certificate or a rights management program, not by a password.",
    "Look for an open copy.",
)
CUT_SHORT = Notice("damaged", "The PDF is damaged: its end is missing, as after a broken download.", _ANOTHER_COPY)
DAMAGED = Notice("damaged", "The PDF is damaged, and cannot be read.", _ANOTHER_COPY)
_NO_PAGES = Notice("blank", "The PDF has no pages.", _ANOTHER_COPY)


@contextmanager
def opened(data: bytes | str) -> Iterator[PdfDocument]:
    """No other thread can use PDFium meanwhile."""
    assert isinstance(data, bytes)
    data = data[max(data.find(b"%PDF-"), 0) :]
    with _PDFIUM:
        handle = pdfium.FPDF_LoadMemDocument64(data, len(data), None)
        if not handle:
            raise NoContent(_why_closed(pdfium.FPDF_GetLastError(), data))
        with closing(PdfDocument(handle)) as document:
            if not len(document):
                raise NoContent(CUT_SHORT if is_cut_short(data) else _NO_PAGES)
            _start_forms(document)
            yield document


def _why_closed(error: int, data: bytes) -> Notice:
    if error == pdfium.FPDF_ERR_PASSWORD:
        return _LOCKED
    if error == pdfium.FPDF_ERR_SECURITY:
        return _PROTECTED
    return CUT_SHORT if is_cut_short(data) else DAMAGED


def is_cut_short(data: bytes) -> bool:
    """Whatever a server appended to it, no object of a whole file comes after the last end mark."""
    return bool(_OBJECT.search(data, max(data.rfind(b"%%EOF"), 0)))


def _start_forms(document: PdfDocument) -> None:
    """As pypdfium2's `init_forms`, which would log a warning for each XFA form. No script is run."""
    if document.get_formtype() != pdfium.FORMTYPE_NONE:
        callbacks = pdfium.FPDF_FORMFILLINFO(version=2)
        if handle := pdfium.FPDFDOC_InitFormFillEnvironment(document.raw, callbacks):
            document.formenv = PdfFormEnv(handle, callbacks)


def metadata(document: PdfDocument, key: str) -> str:
    return one_line(wide_text(pdfium.FPDF_GetMetaText, document.raw, key.encode()))


def creation_date(document: PdfDocument) -> str | None:
    found = _DATE.match(metadata(document, "CreationDate"))
    return "-".join(found.groups()) if found else None
