"""Charts, embedded files and merged cells in the body of a Word document."""

from collections.abc import Callable
from itertools import islice

from fetchwell.convert.office.charts.ooxml import charts_in
from fetchwell.convert.office.merges import LONGEST_REPEATED
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    make,
    number,
    remove,
    text_of,
)

ReadPart = Callable[[str], str]
"""The Markdown of a part that is a file of another format."""


def paragraph(text: str) -> Element:
    return make("w:p", make("w:r", make("w:t", text=text)))


def write_charts(package: Package, name: str, body: Element) -> None:
    for frame, markdown in reversed(list(charts_in(package, name, body, "w:drawing"))):
        holder = next(ancestors(frame, "w:p"), None)
        if holder is not None and next(ancestors(frame, "w:del w:moveFrom"), None) is None:
            holder.addnext(paragraph(package.insets.add(markdown, is_block=True)))
            remove(frame)


def write_chunks(package: Package, name: str, body: Element, read: ReadPart) -> None:
    """Report generators leave HTML, RTF or another DOCX for Word to show in place."""
    for chunk in descendants(body, "w:altChunk"):
        if markdown := read(package.target(name, attribute(chunk, "r:id"))):
            is_block = "\n| ---" in markdown or "```" in markdown
            chunk.addprevious(paragraph(package.insets.add(markdown, is_block=is_block)))
        remove(chunk)


def repeat_merged_cells(body: Element) -> None:
    """A cell that is merged downwards belongs to each row that it covers."""
    for table in {table for merge in descendants(body, "w:vMerge") for table in islice(ancestors(merge, "w:tbl"), 1)}:
        above: dict[float, str] = {}
        for row in children(table, "w:tr"):
            column = number(attribute(find(row, "w:trPr/w:gridBefore"), "w:val"))
            cells = children(row, "w:tc")
            has_own_text = any(text_of(text).strip() for text in descendants(row, "w:t"))
            for cell in cells:
                merge = find(cell, "w:tcPr/w:vMerge")
                if merge is None or attribute(merge, "w:val") == "restart":
                    above[column] = _short_text(cell) if merge is not None else ""
                else:
                    cell[:] = [*children(cell, "w:tcPr"), paragraph(above.get(column, "") if has_own_text else "")]
                if merge is not None:
                    remove(merge)
                column += number(attribute(find(cell, "w:tcPr/w:gridSpan"), "w:val"), 1)


def _short_text(cell: Element) -> str:
    lines = ("".join(map(text_of, descendants(line, "w:t"))) for line in children(cell, "w:p"))
    text = " ".join(lines).strip()
    return text if len(text) <= LONGEST_REPEATED and not descendants(cell, "w:moveFrom w:strike") else ""
