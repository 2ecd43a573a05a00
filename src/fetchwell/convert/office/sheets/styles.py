"""The fonts, fills and number formats of a workbook's cells."""

import re
from typing import NamedTuple

from fetchwell.convert.office.appearance import LARGEST_ILLEGIBLE_POINTS, WHITE, Look, Paint, blends_in, colour
from fetchwell.convert.office.drawingml import Theme, lightened
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import Element, attribute, children, descendants, find, number
from fetchwell.convert.text.marks import SCRIPT_NAMES
from fetchwell.convert.text.symbols import is_symbolic

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)))
_INDEXED: dict[int, Paint] = {0: (0, 0, 0), 1: WHITE, 8: (0, 0, 0), 9: WHITE}
_BUILT_IN_FORMATS = {
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    "11": "0.00E+00",
    **dict.fromkeys(("14", "15", "16", "17"), "yyyy-mm-dd"),
    **dict.fromkeys(("18", "19", "20", "21", "45"), "h:mm:ss"),
    "22": "yyyy-mm-dd h:mm",
    "46": "[h]:mm:ss",
    "47": "mm:ss.0",
}
_RED_FOR_MINUS = re.compile(r"^[^;]*;\[Red\](?![^;]*[-(\x80-\U0010ffff])", re.IGNORECASE)
_COLOURED_FORMAT = re.compile(r"\[(?:black|blue|cyan|green|magenta|red|yellow|color ?\d+)\]", re.IGNORECASE)


class CellStyle(NamedTuple):
    font: Element | None = None
    fill: Paint = "clear"
    number_format: str = ""


class SheetStyles:
    def __init__(self, package: Package, workbook: str) -> None:
        name = package.related(workbook, "styles", "styles.xml")
        root = package.parse(name)
        self.theme = Theme(package.read(package.related(workbook, "theme")))
        palette = enumerate(descendants(find(root, "s:colors/s:indexedColors"), "s:rgbColor"))
        self._indexed = _INDEXED | {index: colour(entry.get("rgb", "")) for index, entry in palette}
        formats = children(find(root, "s:numFmts"), "s:numFmt")
        for entry in formats:  # the colour is all that tells a loss from a gain
            entry.set("formatCode", _RED_FOR_MINUS.sub(r"\g<0>-", entry.get("formatCode", "")))
        if root is not None and formats:
            package.write(name, root)
        codes = _BUILT_IN_FORMATS | {entry.get("numFmtId", ""): entry.get("formatCode", "") for entry in formats}
        fonts = dict(enumerate(children(find(root, "s:fonts"), "s:font")))
        fills = dict(enumerate(map(self._fill, children(find(root, "s:fills"), "s:fill"))))
        self.cell_styles = {
            index: CellStyle(
                fonts.get(int(number(style.get("fontId")))),
                fills.get(int(number(style.get("fillId"))), "clear"),
                codes.get(style.get("numFmtId", ""), ""),
            )
            for index, style in enumerate(children(find(root, "s:cellXfs"), "s:xf"))
        }

    def of(self, cell: Element) -> CellStyle:
        return self.cell_styles.get(int(number(cell.get("s"))), CellStyle())

    def is_legible(self, font: Element | None, style: CellStyle) -> bool:
        """`font` is the cell's own, or that of a run in it."""
        if number(attribute(find(font, "s:sz"), "val"), 11) <= LARGEST_ILLEGIBLE_POINTS:
            return False
        blends = blends_in(self._colour(find(font, "s:color")), WHITE if style.fill == "clear" else style.fill)
        return not blends or bool(_COLOURED_FORMAT.search(style.number_format))

    def _fill(self, fill: Element) -> Paint:
        pattern = find(fill, "s:patternFill")
        kind = "gradient" if pattern is None and len(fill) else attribute(pattern, "patternType") or "none"
        return "clear" if kind == "none" else self._colour(find(pattern, "s:fgColor")) if kind == "solid" else "varied"

    def _colour(self, element: Element | None) -> Paint:
        if index := attribute(element, "theme"):
            paint = self.theme.named(dict(enumerate(_THEME_ORDER)).get(int(number(index)), ""))
        elif index := attribute(element, "indexed"):
            paint = self._indexed.get(int(number(index)), "varied")
        else:
            paint = colour(attribute(element, "rgb"))
        tint = number(attribute(element, "tint"))
        return lightened(paint, 1 - abs(tint), max(tint, 0))


def run_look(properties: Element | None) -> Look:
    font = attribute(find(properties, "s:rFont"), "val")
    script = SCRIPT_NAMES.get(attribute(find(properties, "s:vertAlign"), "val"), "")
    return Look(script, font if is_symbolic(font) else "")
