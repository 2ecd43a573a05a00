"""Bytes to Page. Nothing in this package touches the network or the disk, apart from loading our own weights.

Each converter is imported on first use, so that a web page never pays for the PDF and Office libraries.
"""

from dataclasses import replace
from importlib import import_module

from fetchwell.convert.formats.declaration import Converter, Format
from fetchwell.convert.sniffing import sniff
from fetchwell.convert.text.forgery import with_forgeries_labelled
from fetchwell.core.errors import FetchError, InternalError, InvalidRequest, NoContent, TooLarge, quoted
from fetchwell.core.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, MAX_URL_CHARS, MB
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

__all__ = ["convert", "convert_or_explain", "download_cap"]

_CUT = Notice("truncated", f"It is over the limit of {MAX_TEXT_BYTES // MB} MB, so only its start was read.")
_NO_PAGES = Notice(
    "no_pages",
    "The content has no numbered pages: only PDF, PPTX and ODP files do.",
    "Leave out {pages}, and use {outline}, {section} or {query}.",
)


def download_cap(head: bytes, content_type: str | None, url: str | None = None) -> int:
    """How many bytes are worth downloading of a body that starts with `head`."""
    return MAX_DOCUMENT_BYTES if sniff(head, content_type, url).needs_whole else MAX_TEXT_BYTES


def convert(source: Source, style: Style, html: Converter | None = None) -> Page:
    """Return `source` as Markdown, or raise a FetchError that says why it has none. `html` takes over web pages."""
    if not source.data:
        raise NoContent(Notice("blank", "The content is empty: it has no bytes at all."))
    found = sniff(source.data, source.content_type, source.url)
    if found.needs_whole:
        _require_whole(source, found)
    elif len(source.data) > MAX_TEXT_BYTES:
        source = replace(source, data=source.data[:MAX_TEXT_BYTES], truncated=True)
    if not found.takes_selectors and (style.selector, style.exclude) != (None, None):
        fact = f"The content is not HTML but {found.name}, so a CSS selector cannot pick a part of it."
        advice = "Leave out {selector}, or use {query} or {section}." if style.selector else "Leave out {exclude}."
        raise InvalidRequest(Notice("not_html", fact, advice))
    converter = html if html and found.name == "html" else _converter(found)
    page = with_forgeries_labelled(converter(source, style))
    if style.pages is not None and not any(name.startswith(("page=", "slide=")) for name in page.anchors):
        raise InvalidRequest(_NO_PAGES)
    if len(page.next_url or "") > MAX_URL_CHARS:  # it could not be read, and would swell every reply
        page = replace(page, next_url=None)
    if source.truncated or (page.truncated and not page.notices):
        return replace(page, truncated=True, notices=(_CUT, *page.notices))
    return page


def convert_or_explain(source: Source, style: Style, html: Converter | None = None) -> Page:
    """Whatever a parser raises on strange content, the caller gets a FetchError."""
    try:
        return convert(source, style, html)
    except FetchError:
        raise
    except MemoryError:
        raise TooLarge("Converting this content needs more memory than is allowed.") from None
    except Exception as error:
        cause = quoted(f"{type(error).__name__}: {error}")
        raise InternalError(f"fetchwell failed while converting this content: {cause}. Please report it.") from error


def _require_whole(source: Source, found: Format) -> None:
    if source.truncated or len(source.data) > MAX_DOCUMENT_BYTES:
        what = "picture" if found.name == "picture" else "document"
        raise TooLarge(
            f"The {what} is over the limit of {MAX_DOCUMENT_BYTES // MB} MB, and a part of it cannot be read. "
            "Look for a smaller version."
        )


def _converter(found: Format) -> Converter:
    if not isinstance(found.convert, str):
        return found.convert
    module, _, name = found.convert.partition(":")
    converter: Converter = getattr(import_module(module), name)
    return converter
