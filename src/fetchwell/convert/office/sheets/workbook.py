"""A workbook's sheets, and what their cells hold."""

from itertools import islice, product

from fetchwell.convert.office.charts.ooxml import Range
from fetchwell.convert.office.merges import Place
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.sheets.cells import position, region
from fetchwell.convert.office.sheets.styles import SheetStyles
from fetchwell.convert.office.sheets.visibility import SharedStrings
from fetchwell.convert.office.xml import NAMESPACES, Element, attribute, children, find, is_true, text_of
from fetchwell.core.limits import MAX_SHEET_CELLS


class Workbook:
    def __init__(self, package: Package, name: str) -> None:
        self.package = package
        self.styles = SheetStyles(package, name)
        self.strings = SharedStrings(package, name, self.styles)
        root = package.read(name)
        self.from_1904 = is_true(attribute(find(root, "s:workbookPr"), "date1904"))
        listed = children(find(root, "s:sheets"), "s:sheet")
        parts = [package.target(name, attribute(entry, "r:id")) for entry in listed]
        self._parts = {entry.get("name", ""): part for entry, part in zip(listed, parts, strict=True)}
        states = (entry.get("state") for entry in listed)
        self.shown = dict.fromkeys(
            p for p, state in zip(parts, states, strict=True) if state not in ("hidden", "veryHidden")
        )
        self._names = {each.get("name", ""): text_of(each) for each in children(find(root, "s:definedNames"), "s:*")}
        self._cells: dict[str, dict[Place, Element]] = {}

    def value(self, cell: Element | None) -> tuple[str, str | None]:
        """As it is stored, with its format code if it is a number."""
        if cell is None:
            return "", None
        if (string := self.strings.of(cell)) is not None:
            return "".join(text_of(find(run, "s:t")) for run in (string, *children(string, "s:r"))), None
        return text_of(find(cell, "s:v")), self.styles.of(cell).number_format if cell.get("t", "n") == "n" else None

    def range(self, reference: str) -> Range:
        """The cells of a reference such as `'Tides 2024'!B2:B9`, or of a name for one."""
        sheet, _, area = self._names.get(reference, reference).rpartition("!")
        part, box = self._parts.get(sheet.removeprefix("'").removesuffix("'").replace("''", "'")), region(area)
        if part is None or box is None:
            return Range({}, False)
        if part not in self._cells:
            self._cells[part] = filled_cells(self.package.read(part))
        left, top, right, bottom = map(int, box)
        places = islice(product(range(top, bottom + 1), range(left, right + 1)), MAX_SHEET_CELLS)
        cells = (self._cells[part].get((column, row)) for row, column in places)
        return Range({at: self.value(cell) for at, cell in enumerate(cells) if cell is not None}, part in self.shown)


def filled_cells(sheet: Element | None) -> dict[Place, Element]:
    cells = [] if sheet is None else sheet.xpath("s:sheetData/s:row/s:c[normalize-space()]", namespaces=NAMESPACES)
    return {place: cell for cell in cells if (place := position(cell.get("r", "")))}
