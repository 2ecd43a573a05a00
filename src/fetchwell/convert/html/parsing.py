"""From a source to its tree."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from turbohtml import Document, parse

from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.sniffing import charset
from fetchwell.convert.text.characters import drop_incomplete_tail
from fetchwell.core.models import Source

_EMPTY = r"<(script|title|style|textarea|iframe|noscript|a|div|span|video|object|canvas)((?:\s[^<>]*)?)/>"
_CLOSED = r"<\1\2></\1>"


@dataclass(frozen=True, slots=True)
class ParsedPage:
    """A page that no pass has touched. Converting it changes its document, so it can be converted only once."""

    source: Source
    document: Document
    metadata: Metadata


def parse_page(source: Source) -> ParsedPage:
    source = close_empty_elements(source)
    document = parse_source(source)
    return ParsedPage(source, document, Metadata(document, source.url))


def parse_source(source: Source) -> Document:
    data = source.data
    if isinstance(data, str):
        return _parse(data.removeprefix("\ufeff"))
    data = drop_incomplete_tail(data, truncated=source.truncated)
    with suppress(LookupError):  # a browser ignores a charset that it does not know
        return _parse(data, charset(source.content_type))
    return _parse(data)


def source_text(source: Source, document: Document) -> str:
    """The page's HTML, in the charset that the parser chose."""
    if isinstance(source.data, str):
        return source.data
    import turbohtml.detect  # noqa: F401 - registers the parser's own decoders as codecs

    return source.data.decode(f"whatwg-{document.encoding}", "replace").removeprefix("\ufeff")


def _parse(data: bytes | str, encoding: str | None = None) -> Document:
    return parse(
        data,
        encoding=encoding,
        detect_encoding=True,
        positions=False,
        scripting=True,
        allow_declarative_shadow_roots=False,
    )


def close_empty_elements(source: Source) -> Source:
    """In XHTML `<script/>` is a whole element. To an HTML parser it opens one that swallows the rest of the page."""
    data = source.data
    if "xhtml" not in (source.content_type or "").lower():
        return source
    if isinstance(data, str):
        return replace(source, data=re.sub(_EMPTY, _CLOSED, data))
    return replace(source, data=re.sub(_EMPTY.encode(), _CLOSED.encode(), data))
