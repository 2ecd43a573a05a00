"""Edits to ODT, ODS and ODP files."""

from fetchwell.convert.office.opendocument.drawings import (
    arrange,
    chart_texts,
    text_box,
    write_charts,
    write_sheet_drawings,
)
from fetchwell.convert.office.opendocument.fields import write_fields
from fetchwell.convert.office.opendocument.styles import OpenDocumentStyles
from fetchwell.convert.office.opendocument.tables import repeat, unmerge, write_link_formulas
from fetchwell.convert.office.opendocument.visibility import remove_unseen
from fetchwell.convert.office.package import LOCKED, Package
from fetchwell.convert.office.xml import Element, children, descendants, find, first, make, remove
from fetchwell.convert.text.marks import slide_mark
from fetchwell.core.errors import NoContent
from fetchwell.core.ranges import chosen_numbers


def edit_open_document(package: Package, pages: str | None) -> None:
    if first(package.read("META-INF/manifest.xml"), "*:encryption-data") is not None:
        raise NoContent(LOCKED)
    content, shared = package.parse("content.xml"), package.read("styles.xml")
    body = find(content, "office:body")
    if content is None or body is None:
        return
    styles = OpenDocumentStyles(shared, content)
    slides, workbook = _chosen_slides(body, pages), find(body, "office:spreadsheet")
    write_fields(body)
    write_link_formulas(body)
    merged = unmerge(body, is_sheet=workbook is not None)  # while hidden rows still count
    remove_unseen(body, styles, descendants(shared, "draw:layer"))
    for origin, slot in merged:
        repeat(origin, slot)
    charts = chart_texts(package, body)
    if workbook is None:
        write_charts(package, charts)
    for sheet in children(workbook, "table:table"):
        write_sheet_drawings(package, sheet, charts)
    for position, slide in slides.items():
        arrange(slide)
        mark = slide_mark(position, is_hidden=styles.of(slide).get("presentation:visibility") == "hidden")
        slide.insert(0, make("draw:frame", text_box(mark), attributes={"presentation:class": "title"}))  # titles lead
    package.write("content.xml", content)


def _chosen_slides(body: Element, pages: str | None) -> dict[int, Element]:
    slides = dict(enumerate(descendants(body, "draw:page"), 1))
    for position in slides.keys() - chosen_numbers(pages, len(slides), "slide") if slides else ():
        remove(slides.pop(position))
    return slides
