"""From a source to its tree."""

import re
from dataclasses import dataclass, replace

from turbohtml import Document, Element, Node, parse

from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.tree import body_of, has_more_text
from fetchwell.convert.text.decoding import decoded_text
from fetchwell.core.models import Source

_EMPTY = r"<(script|title|style|textarea|iframe|noscript|a|div|span|video|object|canvas)((?:\s[^<>]*)?)/>"
_CLOSED = r"<\1\2></\1>"
_RAW_TEXT = ("iframe", "script", "style", "textarea", "title", "noscript")
_SHORTEST_PAGE = 500


@dataclass(frozen=True, slots=True)
class ParsedPage:
    """A page that no pass has touched. Converting it changes its document, so it can be converted only once."""

    source: Source
    document: Document
    metadata: Metadata


def parse_page(source: Source) -> ParsedPage:
    source = close_empty_elements(source)
    document = parse_source(source)
    if _is_swallowed(document, source):
        source = _closed(source)
        document = parse_source(source)
    return ParsedPage(source, document, Metadata(document, source.url))


def parse_source(source: Source) -> Document:
    return parse(source_text(source), positions=False, scripting=True, allow_declarative_shadow_roots=False)


def source_text(source: Source) -> str:
    return decoded_text(source, _meta_charset)


def _meta_charset(data: bytes) -> str | None:
    document = parse(data, positions=False)
    return document.encoding if document.encoding_confidence == "certain" else None


def close_empty_elements(source: Source) -> Source:
    """In XHTML `<script/>` is a whole element. To an HTML parser it opens one that swallows the rest of the page."""
    return _closed(source) if "xhtml" in (source.content_type or "").lower() else source


def _is_swallowed(document: Document, source: Source) -> bool:
    """A page that an XML writer saved has such elements too, and no type to say so. Next to nothing is left of it."""
    last: Node | None = document.root
    while isinstance(last, Element) and last.tag not in _RAW_TEXT:
        last = last[-1] if len(last) else None
    if not isinstance(last, Element) or "</body>" not in last.text[-_SHORTEST_PAGE:]:
        return False
    body = body_of(parse_source(source).remove(",".join(_RAW_TEXT)))
    return body is None or not has_more_text(body, _SHORTEST_PAGE)


def _closed(source: Source) -> Source:
    data = source.data
    if isinstance(data, str):
        return replace(source, data=re.sub(_EMPTY, _CLOSED, data))
    return replace(source, data=re.sub(_EMPTY.encode(), _CLOSED.encode(), data))
