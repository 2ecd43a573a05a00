"""A Word document's page headers and footers, which anydoc does not read."""

import re

from fetchwell.convert.office.package import Package
from fetchwell.convert.office.word.objects import paragraph
from fetchwell.convert.office.word.styles import is_on
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    descendants,
    local_name,
    remove,
    text_of,
)

_PAGE_FIELD = re.compile(r"\s*PAGE\b")
_LONGEST_PAGE_NUMBER = 15


def margins_in_use(package: Package, name: str, body: Element) -> list[tuple[str, Element]]:
    """Each as "header" or "footer", with its root."""
    pages = ("default", "first") if any(map(is_on, descendants(body, "w:titlePg"))) else ("default",)
    kinds = {
        package.target(name, attribute(reference, "r:id")): local_name(reference).removesuffix("Reference")
        for reference in descendants(body, "w:headerReference w:footerReference")
        if attribute(reference, "w:type") in pages
    }
    return [(kind, root) for part, kind in kinds.items() if (root := package.parse(part)) is not None]


def margin_paragraphs(margins: list[tuple[str, Element]]) -> list[Element]:
    """Each line once, unless it only numbers the page."""
    kinds = {line: kind for kind, root in margins for line in _lines(root)}
    return [paragraph(f"Page {kind}: {line}") for line, kind in kinds.items()]


def _lines(root: Element) -> list[str]:
    for unread in descendants(root, "mc:Fallback w:pPr w:del w:moveFrom"):
        remove(unread)
    pieces: dict[Element, list[str]] = {}
    numbered = set()
    for element in descendants(root, "w:t w:tab w:br w:instrText w:fldSimple"):
        line, kind = next(ancestors(element, "w:p"), root), local_name(element)
        if kind in ("t", "tab", "br"):
            pieces.setdefault(line, []).append(text_of(element) if kind == "t" else " ")
        elif _PAGE_FIELD.match(attribute(element, "w:instr") or text_of(element)):
            numbered.add(line)
    lines = {line: "".join(texts).strip() for line, texts in pieces.items()}
    return [line for at, line in lines.items() if len(line) > (_LONGEST_PAGE_NUMBER if at in numbered else 0)]
