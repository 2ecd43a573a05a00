"""The links of a sheet's cells, which are listed apart from them or made by a formula."""

from functools import partial
from itertools import islice, product

from fetchwell.convert.office.formulas import hyperlink
from fetchwell.convert.office.merges import Place
from fetchwell.convert.office.numbers import formatted
from fetchwell.convert.office.sheets.cells import position, region, set_text
from fetchwell.convert.office.sheets.workbook import Workbook, filled_cells
from fetchwell.convert.office.xml import NAMESPACES, Element, attribute, children, find, first, number, text_of
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.markup import escape_inline
from fetchwell.core.limits import MAX_SHEET_CELLS

_CALLS = "s:sheetData/s:row/s:c/s:f[contains(., 'HYPERLINK(') or contains(., 'hyperlink(')]"


def find_links(book: Workbook, name: str, sheet: Element) -> dict[Element, str]:
    """The address of each cell that has one. A formula that was saved without its value gets its label."""
    listed = children(find(sheet, "s:hyperlinks"), "s:hyperlink")
    calls = sheet.xpath(_CALLS, namespaces=NAMESPACES) if first(sheet, "s:f") is not None else []
    if not listed and not calls:
        return {}
    cells = filled_cells(sheet)
    links = _of_formulas(book, sheet, calls, cells)
    relations = book.package.relations(name)
    places = (
        (place, relation.target + (f"#{link.get('location')}" if link.get("location") else ""))
        for link in listed
        if (relation := relations.get(attribute(link, "r:id"))) and (box := region(link.get("ref", "")))
        for place in product(range(int(box.left), int(box.right) + 1), range(int(box.top), int(box.bottom) + 1))
    )
    return links | {cells[place]: address for place, address in islice(places, 4 * MAX_SHEET_CELLS) if place in cells}


def _of_formulas(
    book: Workbook, sheet: Element, calls: list[Element], cells: dict[Place, Element]
) -> dict[Element, str]:
    """A formula that was filled down is stored once, and its references move with each cell that shares it."""

    def text_at(across: int, down: int, reference: str) -> str:
        column, row = position(reference) or (0, 0)
        moved = column + across * (reference[0] != "$"), row + down * ("$" not in reference[1:])
        return book.value(cells.get(moved))[0]

    shared = {call.get("si"): call for call in calls if call.get("t") == "shared"}
    sharers = sheet.xpath("s:sheetData/s:row/s:c/s:f[@t = 'shared'][. = '']", namespaces=NAMESPACES) if shared else []
    pairs = [(call, call) for call in calls] + [(f, shared[f.get("si")]) for f in sharers if f.get("si") in shared]
    found = []
    for own, model in pairs:
        here, there = (position(attribute(each.getparent(), "r")) or (0, 0) for each in (own, model))
        link = hyperlink(text_of(model), partial(text_at, here[0] - there[0], here[1] - there[1]))
        if link and (cell := own.getparent()) is not None:
            found.append((cell, *link))
    for cell, _, label in found:
        if book.value(cell)[0] in ("", "0"):  # XlsxWriter saves 0 for every result
            style = cell.get("s", "0")
            set_text(cell, label)
            cell.set("s", style)
    return {cell: address for cell, address, _ in found}


def write_links(book: Workbook, links: dict[Element, str]) -> bool:
    values = {cell: book.value(cell) for cell in links}
    numbers = {cell: (number(text), code) for cell, (text, code) in values.items() if text and code is not None}
    shown = dict(zip(numbers, formatted(list(numbers.values()), book.from_1904), strict=True))
    for cell, (text, _) in values.items():
        address = absolute(links[cell], None) if links[cell] != text and not links[cell].startswith("#") else None
        if address and (label := shown[cell] if cell in shown else escape_inline(text.strip())):
            set_text(cell, book.package.insets.add(f"[{label}]({address})"))
    return bool(links)
