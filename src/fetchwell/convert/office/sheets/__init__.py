"""Edits to an XLSX file. A sheet may hold a quarter of a million cells, so edits visit only those they change."""

import re
from itertools import islice

from fetchwell.convert.office.package import Package
from fetchwell.convert.office.sheets.cells import set_text
from fetchwell.convert.office.sheets.styles import SheetStyles
from fetchwell.convert.office.sheets.visibility import SharedStrings, hide_unseen
from fetchwell.convert.office.xml import NAMESPACES, Element, attribute, children, find, first, text_of
from fetchwell.core.limits import MAX_SHEET_CELLS
from fetchwell.core.notices import Notice

_CELL_END = re.compile(rb"</([\w.-]+:|)c>")
_SMALLEST_CELL_BYTES = len("<c></c>")


def edit_workbook(package: Package) -> None:
    name = package.related("", "officeDocument", "xl/workbook.xml")
    if name.endswith(".bin"):
        return
    styles = SheetStyles(package, name)
    strings = SharedStrings(package, name, styles)
    listed = children(find(package.read(name), "s:sheets"), "s:sheet")
    shown = (entry for entry in listed if entry.get("state") not in ("hidden", "veryHidden"))
    for part in dict.fromkeys(package.target(name, attribute(entry, "r:id")) for entry in shown):
        _cut_if_long(package, part)
        if (sheet := package.parse(part)) is not None:
            changes = [_show_uncalculated(sheet), hide_unseen(package, part, sheet, styles, strings)]
            if any(changes):
                package.write(part, sheet)


def _cut_if_long(package: Package, name: str) -> None:
    """anydoc needs a kilobyte or two for each cell, so rows past the limit go before anything parses them."""
    data = package.parts.get(name, b"")
    if len(data) < MAX_SHEET_CELLS * _SMALLEST_CELL_BYTES or data.count(b"c>") <= MAX_SHEET_CELLS:
        return
    if excess := next(islice(_CELL_END.finditer(data), MAX_SHEET_CELLS, None), None):
        row_end = b"</%srow>" % excess[1]
        last, rest = data.rfind(row_end, 0, excess.start()), data.rfind(b"</%ssheetData" % excess[1])
        if 0 < last < rest:
            package.parts[name] = data[:last] + row_end + data[rest:]
            package.truncated = True
            package.note(Notice("truncated", f"Only the first {MAX_SHEET_CELLS:,} cells of a sheet were read."))


def _show_uncalculated(sheet: Element) -> bool:
    """Programs that write a workbook often leave its formulas for the spreadsheet to work out."""
    if first(sheet, "s:f") is None:
        return False
    cells = sheet.xpath("s:sheetData/s:row/s:c[s:f != ''][not(s:v != '')][not(@t != 'n')]", namespaces=NAMESPACES)
    for cell in cells:
        set_text(cell, f"={text_of(find(cell, 's:f'))}")
    return bool(cells)
