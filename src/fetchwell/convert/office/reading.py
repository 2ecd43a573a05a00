"""From a document's bytes to anydoc's Markdown, with each format's edits on the way."""

from functools import partial
from typing import NamedTuple

import anydoc

from fetchwell.convert.nested import convert_whole, inside
from fetchwell.convert.office import causes
from fetchwell.convert.office.opendocument import edit_open_document
from fetchwell.convert.office.opendocument.flat import unflatten
from fetchwell.convert.office.package import LOCKED, Package, unpack
from fetchwell.convert.office.rtf import edit_rtf
from fetchwell.convert.office.sheets import edit_workbook
from fetchwell.convert.office.slides import edit_slides
from fetchwell.convert.office.word import edit_word
from fetchwell.convert.office.xml import too_large
from fetchwell.convert.sniffing import content_type_for
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_LIMITS = {
    "max_grid_slots": "its sheets span too many cells, empty ones included",
    "max_xml_depth": "its content is nested too deeply",
    "max_xml_nodes": "it holds too many elements",
}


class OpenedDocument(NamedTuple):
    package: Package
    markdown: str
    is_workbook: bool


def read_document(source: Source, style: Style) -> OpenedDocument:
    data, package = _opened(source)
    if (kind := anydoc.format_from_bytes(data)) is None:
        raise NoContent(causes.unknown_kind(data, package))
    if kind == "epub":
        from fetchwell.convert.office.epub import book_markdown

        return OpenedDocument(package, book_markdown(package, style), False)
    try:
        markdown = _markdown(data, kind, package, source, style)
    except anydoc.EncryptedError:
        raise NoContent(LOCKED) from None
    except anydoc.ResourceLimitError as error:
        raise too_large(_LIMITS.get(error.limit, "it unpacks to too much")) from None
    except anydoc.ConvertError:
        raise NoContent(causes.unreadable(data)) from None
    return OpenedDocument(package, markdown, kind in ("xlsx", "ods"))


def why_empty(source: Source) -> Notice:
    data, package = _opened(source)
    try:
        had_text = any(map(str.isalnum, anydoc.to_markdown_bytes(package.zipped() if package.parts else data)))
    except anydoc.ConvertError:
        had_text = False
    return causes.without_text(package.parts.items() or [("whole.xml", data)], had_text)


def _opened(source: Source) -> tuple[bytes, Package]:
    data = source.data.encode(errors="replace") if isinstance(source.data, str) else source.data
    if data.startswith(b"PK"):
        return data, unpack(data)
    if data.startswith((b"\xd0\xcf", b"{")):
        return data, Package({})
    return (package := unflatten(data)).zipped(), package


def _markdown(data: bytes, kind: anydoc.Format, package: Package, source: Source, style: Style) -> str:
    if kind == "rtf":
        return anydoc.to_markdown_bytes(edit_rtf(data), kind)
    if not package.parts:
        from fetchwell.convert.office.legacy import convert_legacy

        return convert_legacy(data, lambda edited: anydoc.to_markdown_bytes(edited, kind))
    match kind:
        case "docx":
            edit_word(package, partial(_embedded, package, source, style))
        case "pptx":
            edit_slides(package, style.pages)
        case "xlsx":
            edit_workbook(package)
        case _:
            edit_open_document(package, style.pages)
    return anydoc.to_markdown_bytes(package.zipped(), kind)


def _embedded(package: Package, source: Source, style: Style, name: str) -> str:
    """Each part is read once, however often it is called for."""
    if not (data := package.parts.pop(name, b"")):
        return ""
    try:
        page = convert_whole(inside(source, data, content_type_for(name)), style)
    except NoContent as error:
        if error.cause != "blank":
            package.note(Notice("part_unread", f"A file embedded in the document was not read. {error.notice.fact}"))
        return ""
    package.truncated |= page.truncated
    for notice in page.notices:
        package.note(notice)
    return page.markdown
