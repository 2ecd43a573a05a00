"""Put a slide's shapes in reading order, with its charts and merged cells written out."""

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.charts.ooxml import charts_in
from fetchwell.convert.office.merges import LONGEST_REPEATED
from fetchwell.convert.office.order import around, put_in_order
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.slides.slide import SHAPES, Slide, master_kind
from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    first,
    is_true,
    local_name,
    make,
    remove,
    text_of,
)


def text_box(text: str) -> Element:
    return make("p:sp", _text_body("p:txBody", text))


def _text_body(name: str, text: str) -> Element:
    return make(name, make("a:p", make("a:r", make("a:t", text=text))))


def arrange(slide: Slide, group: Element) -> None:
    """The title leads wherever it lies. A group is read as a whole, and shapes with nothing to say part nothing."""
    shapes = [shape for shape in children(group, SHAPES) if _has_content(shape) and master_kind(shape) != "title"]
    put_in_order(group, [(shape, _box(slide, shape)) for shape in shapes])
    for inner in children(group, "p:grpSp"):
        arrange(slide, inner)


def _has_content(shape: Element) -> bool:
    if first(shape, "p:graphicFrame") is not None or any(text_of(text).strip() for text in descendants(shape, "*:t")):
        return True
    return any(attribute(first(picture, "p:cNvPr"), "descr") for picture in descendants(shape, "p:pic"))


def _box(slide: Slide, shape: Element) -> Bounds | None:
    if local_name(shape) in ("AlternateContent", "Choice", "Fallback"):
        return around([box for inner in children(shape, SHAPES) if (box := _box(slide, inner))])
    return slide.box(shape)


def write_charts(package: Package, name: str, tree: Element) -> None:
    for frame, markdown in list(charts_in(package, name, tree, "p:graphicFrame")):
        frame.addprevious(text_box(package.insets.add(markdown, is_block=True)))
        remove(frame)


def repeat_merged_cells(tree: Element) -> None:
    """A cell that is merged downwards belongs to each row that it covers."""
    for table in descendants(tree, "a:tbl"):
        above: dict[int, str] = {}
        for row in children(table, "a:tr"):
            for column, cell in enumerate(children(row, "a:tc")):
                cell.attrib.pop("rowSpan", "")
                if is_true(cell.attrib.pop("vMerge", "")):
                    cell[:] = [_text_body("a:txBody", above.get(column, ""))]
                else:
                    text = " ".join(
                        "".join(map(text_of, descendants(line, "a:t"))) for line in descendants(cell, "a:p")
                    )
                    above[column] = text if len(text) <= LONGEST_REPEATED else ""
