"""Merged cells and link formulas in OpenDocument tables, where one element may stand for many rows or cells."""

from bisect import bisect_right, insort
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.formulas import hyperlink
from fetchwell.convert.office.merges import LONGEST_REPEATED, Place, repetitions
from fetchwell.convert.office.opendocument.visibility import CELLS, repeats
from fetchwell.convert.office.sheets.cells import position
from fetchwell.convert.office.xml import (
    NAMESPACES,
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    make,
    number,
    remove,
    tag,
    text_of,
)

_REPEATED = tag("table:number-columns-repeated")
_SPANS = (tag("table:number-columns-spanned"), tag("table:number-rows-spanned"))


def _cells(table: Element) -> Iterator[tuple[Place, Element]]:
    top = 1
    for row in descendants(table, "table:table-row"):
        if next(ancestors(row, "table:table")) is table:
            left = 1
            for cell in children(row, CELLS):
                yield (left, top), cell
                left += repeats(cell)
            top += repeats(row, "rows")


def _tables_with(body: Element, test: str) -> set[Element]:
    cells = body.xpath(f".//table:table-cell[{test}]", namespaces=NAMESPACES)
    return {table for cell in cells for table in islice(ancestors(cell, "table:table"), 1)}


def _text(cell: Element | None) -> str:
    return " ".join(map(text_of, children(cell, "text:p text:h"))).strip()


def write_link_formulas(body: Element) -> None:
    for table in _tables_with(body, "contains(@table:formula, 'HYPERLINK(')"):
        _write_links(dict(_cells(table)))


def _write_links(cells: dict[Place, Element]) -> None:
    for cell in cells.values():
        link = hyperlink(attribute(cell, "table:formula"), lambda at: _text(cells.get(position(at) or (0, 0))))
        for line in children(cell, "text:p") if link and link[0] != _text(cell) else ():
            line[:] = [make("text:a", *line, text=line.text, attributes={"xlink:href": link[0] if link else ""})]
            line.text = None


def unmerge(body: Element, *, is_sheet: bool) -> list[tuple[Element, Element]]:
    """Each merged cell, with an empty one to repeat it in. Outside sheets it is repeated only downwards."""
    test = "@table:number-rows-spanned > 1" + " or @table:number-columns-spanned > 1" * is_sheet
    return [pair for table in _tables_with(body, test) for pair in _unmerge(dict(_cells(table)), is_sheet)]


def _unmerge(cells: dict[Place, Element], is_sheet: bool) -> Iterator[tuple[Element, Element]]:
    merges = []
    for (left, top), cell in cells.items():
        across, down = (number(cell.attrib.pop(name, ""), 1) for name in _SPANS)
        if across > 1 or down > 1:
            merges.append(Bounds(left, top, left + (across - 1) * is_sheet, top + down - 1))
        if cell.tag == tag("table:covered-table-cell"):
            cells[left, top] = _blank(repeats(cell))
            cell.addnext(cells[left, top])
            remove(cell)
    filled = {place for place, cell in cells.items() if _text(cell)}
    starts: dict[int, list[int]] = {}
    for left, top in cells:
        starts.setdefault(top, []).append(left)
    for origin, (column, row) in repetitions(merges, filled):
        start = starts[row][bisect_right(starts[row], column) - 1]
        run = cells[start, row]
        if (start, row) in filled or (after := start + repeats(run) - column - 1) < 0:
            continue
        run.addnext(slot := _blank(1))  # the run of empty cells is cut around it
        for at, cell in [(column, slot)] + [(column + 1, _blank(after))] * bool(after):
            if cell is not slot:
                slot.addnext(cell)
            cells[at, row] = cell
            insort(starts[row], at)
        if column > start:
            run.set(_REPEATED, str(column - start))
        else:
            remove(run)
        yield cells[origin], slot


def _blank(count: int) -> Element:
    return make("table:table-cell", attributes={"table:number-columns-repeated": str(count)})


def repeat(origin: Element, slot: Element) -> None:
    if len(_text(origin)) <= LONGEST_REPEATED and not descendants(origin, "text:note table:table draw:*"):
        slot.extend(map(deepcopy, children(origin, "text:p text:h")))
