"""The shapes of an OpenDocument file: its charts, the order of a slide, and what lies on a sheet."""

from itertools import takewhile

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.charts.opendocument import read_chart
from fetchwell.convert.office.opendocument.visibility import SHAPES, box
from fetchwell.convert.office.order import around, put_in_order
from fetchwell.convert.office.package import Package, resolve
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    first,
    local_name,
    make,
    remove,
    text_of,
)
from fetchwell.convert.text.markup import escape


def chart_texts(package: Package, body: Element) -> dict[Element, str]:
    """The Markdown of each chart, by its frame. The frames are emptied, so that nothing takes a chart for text."""
    sheets = {attribute(sheet, "table:name") for sheet in children(find(body, "office:spreadsheet"), "table:table")}
    texts = {}
    for embedded in descendants(body, "draw:object"):
        address, frame = attribute(embedded, "xlink:href"), embedded.getparent()
        root = package.read(resolve("", f"{address}/content.xml")) if address else embedded
        if frame is not None and (chart := first(root, "chart:chart")) is not None:
            texts[frame] = read_chart(chart, sheets).markdown(text_of(find(frame, "svg:desc")))
            frame[:] = []
    return texts


def text_box(text: str) -> Element:
    return make("draw:text-box", make("text:p", text=text))


def write_charts(package: Package, charts: dict[Element, str]) -> None:
    for frame, markdown in charts.items():
        frame.append(text_box(package.insets.add(markdown, is_block=True)))


def write_sheet_drawings(package: Package, sheet: Element, charts: dict[Element, str]) -> None:
    """They follow the sheet's table."""
    blocks = []
    for shape in descendants(sheet, SHAPES):
        for gap in descendants(shape, "text:s text:tab text:line-break"):
            gap.text = " "
        lines = (escape(text_of(line).strip()) for line in descendants(shape, "text:p text:h"))
        blocks += [charts.get(shape, ""), *lines]
        if find(shape, "draw:image") is None and next(ancestors(shape, "table:table"), None) is not None:
            remove(shape)
    if markdown := "\n\n".join(filter(None, blocks)):
        rows = descendants(sheet, "table:table-row")
        for row in takewhile(
            lambda row: not text_of(row).strip() and not row.xpath("*/@*[local-name()='value-type']"), reversed(rows)
        ):
            remove(row)  # a million empty rows may pad the sheet
        mark = make("text:p", text=package.insets.add(markdown, is_block=True))
        sheet.append(make("table:table-row", make("table:table-cell", mark)))


def arrange(group: Element) -> None:
    """A group is read as a whole, and shapes with nothing to say part nothing."""
    shapes = [shape for shape in children(group, f"{SHAPES} draw:g") if text_of(shape).strip()]
    put_in_order(group, [(shape, _box(shape)) for shape in shapes])
    group.extend(children(group, "presentation:notes"))
    for inner in children(group, "draw:g"):
        arrange(inner)


def _box(shape: Element) -> Bounds | None:
    return around(list(filter(None, map(box, descendants(shape, SHAPES))))) if local_name(shape) == "g" else box(shape)
