"""Edits to an XLSX file. A sheet may hold a quarter of a million cells, so edits visit only those they change."""

import re
from itertools import islice

from fetchwell.convert.office.package import Package
from fetchwell.convert.office.sheets.drawings import write_drawings
from fetchwell.convert.office.sheets.links import find_links, write_links
from fetchwell.convert.office.sheets.values import repeat_merged_cells, show_exact_times, show_uncalculated
from fetchwell.convert.office.sheets.visibility import hide_unseen
from fetchwell.convert.office.sheets.workbook import Workbook
from fetchwell.core.limits import MAX_SHEET_CELLS
from fetchwell.core.notices import Notice

_CELL_END = re.compile(rb"</([\w.-]+:|)c>")
_SMALLEST_CELL_BYTES = len("<c></c>")


def edit_workbook(package: Package) -> None:
    name = package.related("", "officeDocument", "xl/workbook.xml")
    if name.endswith(".bin"):
        return
    book = Workbook(package, name)
    for part in book.shown:
        _cut_if_long(package, part)
    for part in book.shown:
        if (sheet := package.parse(part)) is not None:
            links = find_links(book, part, sheet)
            changes = [
                show_uncalculated(sheet),
                hide_unseen(package, part, sheet, book.styles, book.strings),
                show_exact_times(book, sheet),
                repeat_merged_cells(book, sheet),
                write_links(book, links),
                write_drawings(book, part, sheet),
            ]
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
