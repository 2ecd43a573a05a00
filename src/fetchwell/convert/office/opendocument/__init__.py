"""Edits to ODT, ODS and ODP files."""

from fetchwell.convert.office.opendocument.styles import OpenDocumentStyles
from fetchwell.convert.office.opendocument.visibility import remove_unseen
from fetchwell.convert.office.package import LOCKED, Package
from fetchwell.convert.office.xml import Element, descendants, find, first, make
from fetchwell.convert.text.marks import HIDDEN_SLIDE, SLIDE
from fetchwell.core.errors import NoContent


def edit_open_document(package: Package) -> None:
    if first(package.read("META-INF/manifest.xml"), "*:encryption-data") is not None:
        raise NoContent(LOCKED)
    content, shared = package.parse("content.xml"), package.read("styles.xml")
    body = find(content, "office:body")
    if content is None or body is None:
        return
    styles = OpenDocumentStyles(shared, content)
    remove_unseen(body, styles, descendants(shared, "draw:layer"))
    for page in descendants(body, "draw:page"):
        is_hidden = styles.of(page).get("presentation:visibility") == "hidden"
        page.insert(0, _title(SLIDE + (HIDDEN_SLIDE if is_hidden else "")))
    package.write("content.xml", content)


def _title(text: str) -> Element:
    """anydoc puts titles before the rest of a slide."""
    return make(
        "draw:frame", make("draw:text-box", make("text:p", text=text)), attributes={"presentation:class": "title"}
    )
