"""The text boxes and charts that lie on a sheet. They follow its table, from the top down."""

from fetchwell.convert.office.appearance import WHITE, Paint
from fetchwell.convert.office.charts.ooxml import charts_in
from fetchwell.convert.office.drawingml import edit_text
from fetchwell.convert.office.sheets.cells import reference, set_text
from fetchwell.convert.office.sheets.workbook import Workbook
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    local_name,
    make,
    number,
    remove,
    tag,
    text_of,
)
from fetchwell.convert.text.markup import escape


def write_drawings(book: Workbook, name: str, sheet: Element) -> bool:
    part = book.package.target(name, attribute(find(sheet, "s:drawing"), "r:id"))
    if (root := book.package.parse(part)) is None:
        return False
    for shape in descendants(root, "xdr:sp xdr:grpSp xdr:graphicFrame"):
        if is_true(attribute(find(shape, "xdr:*/xdr:cNvPr"), "hidden")):
            remove(shape)
    texts = dict(charts_in(book.package, part, root, "xdr:graphicFrame", book.range))
    is_bare = all(style.fill in ("clear", WHITE) for style in book.styles.cell_styles.values())
    ground: Paint = WHITE if is_bare and len(descendants(root, "xdr:sp xdr:pic xdr:graphicFrame")) == 1 else "varied"
    for shape in descendants(root, "xdr:sp"):
        if next(ancestors(shape, "mc:Fallback"), None) is None:
            texts[shape] = _box_text(book, shape, ground)
    if markdown := "\n\n".join(filter(None, map(texts.get, sorted(texts, key=_corner)))):
        _add_last_row(sheet, book.package.insets.add(markdown, is_block=True))
    return bool(markdown)


def _corner(shape: Element) -> tuple[float, float]:
    corner = first(next(ancestors(shape, "xdr:twoCellAnchor xdr:oneCellAnchor"), shape), "xdr:from")
    return number(text_of(find(corner, "xdr:row"))), number(text_of(find(corner, "xdr:col")))


def _box_text(book: Workbook, shape: Element, ground: Paint) -> str:
    if (body := find(shape, "xdr:txBody")) is None:
        return ""
    fill = book.styles.theme.shape_fill(shape) or "clear"
    edit_text(body, book.styles.theme, ground if fill == "clear" else fill)
    lines = ("".join(text_of(each) or " " for each in descendants(line, "a:t a:br")) for line in children(body, "a:p"))
    return "\n\n".join(escape(line.strip()) for line in lines if line.strip())


def _add_last_row(sheet: Element, text: str) -> None:
    if local_name(sheet) == "chartsheet":
        sheet.tag = tag("s:worksheet")
    if (data := find(sheet, "s:sheetData")) is None:
        sheet.append(data := make("s:sheetData"))
    column, row = 1, int(max(len(data), number(attribute(data[-1], "r")) if len(data) else 0)) + 1
    for span in children(find(sheet, "s:cols"), "s:col"):
        if is_true(span.get("hidden")) and number(span.get("min")) <= column <= number(span.get("max")):
            column = int(number(span.get("max"))) + 1
    set_text(cell := make("s:c", attributes={"r": reference(column, row)}), text)
    data.append(make("s:row", cell, attributes={"r": str(row)}))
