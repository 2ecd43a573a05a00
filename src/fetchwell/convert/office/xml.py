"""The XML of Office files: parsed without entities or the network, and addressed by namespace.

The prefixes in names and paths are ours. A file may use any others.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from lxml import etree

from fetchwell.core.errors import TooLarge

Element: TypeAlias = etree._Element

_OOXML = "http://schemas.openxmlformats.org"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
NAMESPACES = {
    "a": f"{_OOXML}/drawingml/2006/main",
    "c": f"{_OOXML}/drawingml/2006/chart",
    "cx": "http://schemas.microsoft.com/office/drawing/2014/chartex",
    "m": f"{_OOXML}/officeDocument/2006/math",
    "mc": f"{_OOXML}/markup-compatibility/2006",
    "p": f"{_OOXML}/presentationml/2006/main",
    "r": f"{_OOXML}/officeDocument/2006/relationships",
    "rel": f"{_OOXML}/package/2006/relationships",
    "s": f"{_OOXML}/spreadsheetml/2006/main",
    "w": f"{_OOXML}/wordprocessingml/2006/main",
    "wp": f"{_OOXML}/drawingml/2006/wordprocessingDrawing",
    "xdr": f"{_OOXML}/drawingml/2006/spreadsheetDrawing",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
    "dc": "http://purl.org/dc/elements/1.1/",
    "draw": f"{_ODF}:drawing:1.0",
    "field": "urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0",
    "xlink": "http://www.w3.org/1999/xlink",
    "fo": f"{_ODF}:xsl-fo-compatible:1.0",
    "svg": f"{_ODF}:svg-compatible:1.0",
    "loext": "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0",
    **{name: f"{_ODF}:{name}:1.0" for name in ("chart", "form", "office", "presentation", "style", "table", "text")},
}
_STRICT = re.compile(rb'(?<==")http://purl\.oclc\.org/ooxml/(\w+)/')  # ISO's namespaces for the same vocabulary
_MOST_ELEMENTS = 2_000_000


def too_large(reason: str) -> TooLarge:
    return TooLarge(f"The document is too large to read: {reason}. Look for a smaller version.")


def parse(data: bytes) -> tuple[Element | None, bool]:
    """The root, and whether the XML was well formed. If not, the tree holds what could be made out."""
    if len(data) > 4 * _MOST_ELEMENTS and data.count(b"<") - data.count(b"</") > _MOST_ELEMENTS:
        raise too_large("it holds too many elements")
    parser = etree.XMLParser(resolve_entities=False, recover=True, remove_comments=True, remove_pis=True)
    try:
        root: Element | None = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    errors = parser.error_log.filter_from_fatals()
    if any(error.type_name == "ERR_NO_MEMORY" for error in errors):
        raise MemoryError
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in errors):
        raise too_large("its content is nested too deeply, or one value in it is over 10 MB")
    if root is not None and root.getroottree().docinfo.doctype:
        etree.strip_elements(root, etree.Entity, with_tail=False)
    if root is not None and str(root.tag).startswith("{http://purl.oclc.org/"):
        root = etree.fromstring(_STRICT.sub(rb"%s/\1/2006/" % _OOXML.encode(), serialise(root)), parser)
    return root, root is not None and not errors


def serialise(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8")


@cache
def tag(name: str) -> str:
    """`w:p` as lxml spells it. The prefix `*` stands for any namespace."""
    prefix, _, local = name.rpartition(":")
    return f"{{{NAMESPACES.get(prefix, prefix)}}}{local}" if prefix else local


@cache
def tags(names: str) -> tuple[str, ...]:
    """Several names, separated by spaces or slashes."""
    return tuple(map(tag, names.replace("/", " ").split()))


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def find(element: Element | None, path: str) -> Element | None:
    """Follow a path such as `w:pPr/w:pStyle`, taking the first child of each name."""
    for name in tags(path):
        if element is None:
            break
        element = next(element.iterchildren(name), None)
    return element


def children(element: Element | None, names: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren(*tags(names)))


def descendants(element: Element | None, names: str) -> list[Element]:
    return [] if element is None else list(element.iter(*tags(names)))


def first(element: Element | None, names: str) -> Element | None:
    """The first descendant with one of these names."""
    return None if element is None else next(element.iter(*tags(names)), None)


def ancestors(element: Element, names: str) -> Iterator[Element]:
    return element.iterancestors(*tags(names))


def attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(tag(name), "")


def number(text: str | None, default: float = 0) -> float:
    try:
        value = float(text or "")
    except ValueError:
        return default
    return value if math.isfinite(value) else default


def is_true(value: str | None) -> bool:
    return (value or "").strip() in ("1", "true", "on")


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def make(name: str, *content: Element, text: str | None = None, attributes: dict[str, str] | None = None) -> Element:
    element = etree.Element(tag(name), {tag(key): value for key, value in (attributes or {}).items()})
    element.text = text
    element.extend(content)
    return element


def remove(element: Element) -> None:
    """Take an element out, and leave the text that follows it."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    if element.tail and previous is not None:
        previous.tail = (previous.tail or "") + element.tail
    elif element.tail:
        parent.text = (parent.text or "") + element.tail
    element.clear()
    parent.remove(element)
