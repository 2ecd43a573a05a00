"""Values that anydoc would leave out or round: formulas without a result, exact times and merged cells."""

from copy import deepcopy

from fetchwell.convert.office.merges import LONGEST_REPEATED, covered_places, repetitions
from fetchwell.convert.office.numbers import exact_time, is_exact_time
from fetchwell.convert.office.sheets.cells import position, reference, region, set_text
from fetchwell.convert.office.sheets.workbook import Workbook, filled_cells
from fetchwell.convert.office.xml import (
    NAMESPACES,
    Element,
    children,
    descendants,
    find,
    first,
    number,
    remove,
    text_of,
)


def show_uncalculated(sheet: Element) -> bool:
    """Programs that write a workbook often leave its formulas for the spreadsheet to work out."""
    if first(sheet, "s:f") is None:
        return False
    cells = sheet.xpath("s:sheetData/s:row/s:c[s:f != ''][not(s:v != '')][not(@t != 'n')]", namespaces=NAMESPACES)
    for cell in cells:
        set_text(cell, f"={text_of(find(cell, 's:f'))}")
    return bool(cells)


def show_exact_times(book: Workbook, sheet: Element) -> bool:
    styles = {str(index) for index, style in book.styles.cell_styles.items() if is_exact_time(style.number_format)}
    cells = [cell for cell in descendants(sheet, "s:c") if cell.get("s") in styles] if styles else []
    for cell in cells:
        stored, code = book.value(cell)
        if stored and code and (time := exact_time(number(stored), code, book.from_1904)):
            set_text(cell, time)
    return bool(cells)


def repeat_merged_cells(book: Workbook, sheet: Element) -> bool:
    listed = find(sheet, "s:mergeCells")
    merges = [box for merge in children(listed, "s:mergeCell") if (box := region(merge.get("ref", "")))]
    if listed is None or not merges:
        return False
    filled = filled_cells(sheet)
    for covered in covered_places(merges, filled):  # a merge hides whatever its other cells still hold
        remove(filled.pop(covered))
    copies: dict[Element, dict[int, Element]] = {}
    rows = {row: parent for (_, row), cell in filled.items() if (parent := cell.getparent()) is not None}
    for origin, (column, row) in repetitions(merges, filled):
        if len(book.value(filled[origin])[0]) <= LONGEST_REPEATED:
            copy = copies.setdefault(rows[row], {})[column] = deepcopy(filled[origin])
            copy.set("r", reference(column, row))
    for line, added in copies.items():
        cells = {place[0]: cell for cell in line if (place := position(cell.get("r", "")))} | added
        line[:] = [cells[column] for column in sorted(cells)]
    remove(listed)
    return True
