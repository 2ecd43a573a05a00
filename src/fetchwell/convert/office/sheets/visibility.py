"""Leave the text of a sheet as it is seen. anydoc itself leaves out sheets, rows and columns marked as hidden."""

from collections.abc import Iterable

from fetchwell.convert.office.appearance import Bounds
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.sheets.cells import region, set_text
from fetchwell.convert.office.sheets.styles import CellStyle, SheetStyles, run_look
from fetchwell.convert.office.xml import (
    NAMESPACES,
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    number,
    text_of,
)

_MOST_REGIONS = 200
_MOST_STYLES_BY_XPATH = 20


class SharedStrings:
    def __init__(self, package: Package, workbook: str, styles: SheetStyles) -> None:
        name = package.related(workbook, "sharedStrings", "sharedStrings.xml")
        self._root = package.parse(name)
        self._items: dict[int, Element] | None = None
        runs = descendants(self._root, "s:r")
        _show_runs(runs)
        if self._root is not None and runs:
            package.write(name, self._root)
        fills = {style.fill for style in styles.cell_styles.values()} | {CellStyle().fill}
        grounds = [CellStyle(fill=fill) for fill in fills]
        self.may_be_illegible = len(runs) * len(grounds) > 100_000 or any(
            not styles.is_legible(find(run, "s:rPr"), ground) for run in runs for ground in grounds
        )

    def of(self, cell: Element) -> Element | None:
        """The string that a cell holds or refers to."""
        if cell.get("t") != "s":
            return find(cell, "s:is")
        if self._items is None:
            self._items = dict(enumerate(children(self._root, "s:si")))
        return self._items.get(int(number(text_of(find(cell, "s:v")), -1)))


def hide_unseen(package: Package, name: str, sheet: Element, styles: SheetStyles, strings: SharedStrings) -> bool:
    """True if the sheet was changed."""
    inline_runs = descendants(sheet, "s:r")
    _show_runs(inline_runs)
    suspects = {cell for run in inline_runs for cell in ancestors(run, "s:c")}
    suspects.update(_in_illegible_styles(sheet, styles))
    if strings.may_be_illegible:
        suspects.update(sheet.xpath("s:sheetData/s:row/s:c[@t='s']", namespaces=NAMESPACES))
    changed = _mark_collapsed(sheet) or bool(inline_runs)
    repainted = _repainted_regions(package, name, sheet) if suspects else []
    for cell in suspects if repainted is not None else ():
        text = _legible_text(cell, styles, strings)
        place = region(cell.get("r", "")) if text is not None else None
        if text is not None and not any(place is None or place.meets(other) for other in repainted or ()):
            set_text(cell, text)
            changed = True
    return changed


def _show_runs(runs: Iterable[Element]) -> None:
    for run in runs:
        look = run_look(find(run, "s:rPr"))
        for text in children(run, "s:t"):
            text.text = look.shown(text_of(text))


def _in_illegible_styles(sheet: Element, styles: SheetStyles) -> list[Element]:
    illegible = {index for index, style in styles.cell_styles.items() if not styles.is_legible(style.font, style)}
    if 0 in illegible or len(illegible) > _MOST_STYLES_BY_XPATH:
        return [cell for cell in descendants(sheet, "s:c") if number(cell.get("s")) in illegible]
    test = " or ".join(f"@s = {index}" for index in illegible)
    return list(sheet.xpath(f"s:sheetData/s:row/s:c[{test}]", namespaces=NAMESPACES)) if illegible else []


def _legible_text(cell: Element, styles: SheetStyles, strings: SharedStrings) -> str | None:
    """None if all of it is legible."""
    style = styles.of(cell)
    runs = children(strings.of(cell), "s:r")
    if not runs:
        return None if styles.is_legible(style.font, style) else ""
    fonts = (find(run, "s:rPr") for run in runs)
    seen = [styles.is_legible(style.font if font is None else font, style) for font in fonts]
    texts = (text_of(find(run, "s:t")) if is_seen else " " for run, is_seen in zip(runs, seen, strict=True))
    return None if all(seen) else "".join(texts).strip()


def _mark_collapsed(sheet: Element) -> bool:
    """Rows and columns can also be hidden by leaving them no room."""
    lines = sheet.xpath("s:cols/s:col[@width < 0.3]", namespaces=NAMESPACES)
    lines += sheet.xpath("s:sheetData/s:row[@ht < 2]", namespaces=NAMESPACES)
    lines = [line for line in lines if not is_true(line.get("hidden"))]
    for line in lines:
        line.set("hidden", "1")
    return bool(lines)


def _repainted_regions(package: Package, name: str, sheet: Element) -> list[Bounds] | None:
    """Where a rule or a table's style may give cells other colours than their own. None means anywhere."""
    references = [part for rule in children(sheet, "s:conditionalFormatting") for part in rule.get("sqref", "").split()]
    for relation in package.relations(name).values():
        if relation.kind in ("table", "pivotTable"):
            references.append(attribute(first(package.read(relation.part), "s:table s:location"), "ref"))
    regions = list(filter(None, map(region, references)))
    is_known = len(regions) == len(references) <= _MOST_REGIONS and find(sheet, "s:picture") is None
    return regions if is_known else None
