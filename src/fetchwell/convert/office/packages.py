"""Zipped documents: unpacked within limits, edited for anydoc, and asked for their metadata."""

import html
import io
import re
import zlib
from dataclasses import dataclass
from itertools import islice
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fetchwell.convert.office.epub import edit_book
from fetchwell.convert.office.ooxml import edit_slides, edit_word, edit_workbook
from fetchwell.convert.office.opendocument import edit_open_document
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import NoContent, TooLarge
from fetchwell.core.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MB

LOCKED = "The document is locked: it is encrypted and needs a password. Look for an open copy."
UNPACKING_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)

_MEDIA = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]mf|wdp|mp[34]|m4[av]|mov|wm[av]|avi|wav|[ot]tf|woff2?)$", re.I
)
_METADATA_PART = re.compile(r"docProps/core\.xml|meta\.xml|.*\.opf")
_MOST_PARTS = 20_000
_EDITS = {
    "word/": edit_word,
    "ppt/": edit_slides,
    "xl/": edit_workbook,
    "content.xml": edit_open_document,
    "META-INF/container.xml": edit_book,
}


@dataclass(frozen=True, slots=True)
class Package:
    data: bytes
    metadata: dict[str, str]
    """Dublin Core fields: title, creator, language."""
    sheet_was_cut: bool = False


def prepared(data: bytes) -> Package:
    parts = _unpacked(data)
    cut = {name: _first_rows(part) for name, part in parts.items() if _is_long_sheet(name, part)}
    edit = next((edit for start, edit in _EDITS.items() if any(name.startswith(start) for name in parts)), None)
    edited = edit(parts | cut) if edit else {}
    metadata = next((part for name, part in parts.items() if _METADATA_PART.fullmatch(name)), b"")
    if any(part != parts.get(name) for name, part in edited.items()):
        with ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, part in (parts | edited).items():
                archive.writestr(name, part)
        data = buffer.getvalue()
    return Package(data, {name: _dublin_core(metadata, name) for name in ("title", "creator", "language")}, bool(cut))


def _is_long_sheet(name: str, part: bytes) -> bool:
    return name.startswith("xl/worksheets/") and name.endswith(".xml") and part.count(b"</c>") > MAX_SHEET_CELLS


def _first_rows(sheet: bytes) -> bytes:
    """anydoc needs a kilobyte or two for each cell, and refuses a whole workbook for one long sheet."""
    last = next(islice(re.finditer(b"</c>", sheet), MAX_SHEET_CELLS, None))
    return sheet[: sheet.rindex(b"</row>", 0, last.start())] + b"</row>" + sheet[sheet.rindex(b"</sheetData>") :]


def _unpacked(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename]
        size = sum(entry.file_size for entry in entries if not _MEDIA.search(entry.filename))
        if size > MAX_UNPACKED_BYTES or len(entries) > _MOST_PARTS:
            raise TooLarge(
                f"The document unpacks to more than {MAX_UNPACKED_BYTES // MB} MB or {_MOST_PARTS} parts. "
                "Look for a smaller version."
            )
        return {entry.filename: b"" if _MEDIA.search(entry.filename) else _read(archive, entry) for entry in entries}


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise NoContent(LOCKED)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds the output of no other method
        raise BadZipFile("unknown compression")
    with archive.open(entry) as part:
        return part.read(entry.file_size)  # a part that understates its size stops here and fails its checksum


def _dublin_core(part: bytes, name: str) -> str:
    found = re.search(rb"<dc:%s(?:\s[^<>]*)?(?<!/)>([^<]{0,2000})" % name.encode(), part)
    return one_line(html.unescape(found[1].decode(errors="replace"))) if found else ""
