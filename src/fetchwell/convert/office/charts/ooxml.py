"""The charts of Word, PowerPoint and Excel, which keep a copy of the cells that they plot."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fetchwell.convert.office.charts.chart import Chart, Points, Series
from fetchwell.convert.office.numbers import formatted
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    local_name,
    number,
    text_of,
)
from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.markup import escape_inline


class Range(NamedTuple):
    values: dict[int, tuple[str, str | None]]
    """As each is stored, with its format code if it is a number."""
    is_shown: bool


Lookup = Callable[[str], Range]


def charts_in(
    package: Package, name: str, root: Element, frames: str, lookup: Lookup | None = None
) -> Iterator[tuple[Element, str]]:
    """Each chart's frame, which is one of `frames`, and its Markdown. A workbook can `lookup` cells."""
    for reference in descendants(root, "c:chart cx:chart"):
        frame = next(ancestors(reference, frames), None)
        space = package.read(package.target(name, attribute(reference, "r:id")))
        if frame is None or space is None or next(ancestors(frame, "mc:Fallback"), None) is not None:
            continue
        markdown = _Reader(space, lookup).chart().markdown(attribute(first(frame, "wp:docPr *:cNvPr"), "descr"))
        holder = frame.getparent()
        while holder is not None and local_name(holder) == "Choice":  # its fallback says that it cannot be shown
            frame = next(ancestors(holder, "mc:AlternateContent"), holder)
            holder = frame.getparent()
        yield frame, markdown


class _Reader:
    def __init__(self, space: Element, lookup: Lookup | None) -> None:
        self._space, self._lookup = space, lookup
        self._plot = find(space, "*:chart/*:plotArea")
        switch = find(space, "c:date1904")
        self._from_1904 = switch is not None and is_true(switch.get("val", "1"))

    def chart(self) -> Chart:
        listed = [each for kind in children(self._plot, "c:*") for each in children(kind, "c:ser")]
        axes = sorted(children(self._plot, "c:catAx c:dateAx c:valAx"), key=_measures_values)
        titles = [self._text(find(axis, "c:title")) for axis in axes] or [""]
        title = self._text(find(self._space, "*:chart/*:title"))
        chart = Chart(title, titles[0], ", ".join(filter(None, titles[1:])), [], self._is_in_cells(listed))
        for each in listed:
            chart.series.append(self._series(each, wants_points=not chart.is_in_cells))
        chart.series += map(self._extended_series, descendants(self._plot, "cx:series"))
        return chart

    def _is_in_cells(self, listed: list[Element]) -> bool:
        ranges = (self._range(first(each, "c:val c:yVal")) for each in listed)
        return bool(listed) and all(found.is_shown and found.values for found in ranges)

    def _series(self, series: Element, *, wants_points: bool) -> Series:
        name = self._text(find(series, "c:tx"))
        if not wants_points:
            return Series(name, {}, {})
        dates = find(self._plot, "c:dateAx") is not None
        return Series(
            name,
            self._points(first(series, "c:cat c:xVal"), "yyyy-mm-dd" if dates else ""),
            self._points(first(series, "c:val c:yVal")),
            self._points(find(series, "c:bubbleSize")),
        )

    def _extended_series(self, series: Element) -> Series:
        """Waterfalls, treemaps and the other kinds that Office 2016 added."""
        key = attribute(find(series, "cx:dataId"), "val")
        data = next((each for each in descendants(self._space, "cx:data") if each.get("id") == key), None)
        labels, values = (self._points(find(data, name)) for name in ("cx:strDim", "cx:numDim"))
        return Series(self._text(find(series, "cx:tx")), labels, values)

    def _range(self, holder: Element | None) -> Range:
        return self._lookup(text_of(first(holder, "*:f"))) if self._lookup else Range({}, False)

    def _text(self, holder: Element | None) -> str:
        lines = ("".join(map(text_of, descendants(line, "a:t"))) for line in descendants(holder, "a:p"))
        text = " ".join(lines).strip() or " ".join(map(text_of, descendants(holder, "*:v")))
        return text or " ".join(value for value, _ in self._range(holder).values.values())

    def _points(self, holder: Element | None, usual_code: str = "") -> Points:
        """Categories may have several levels, the innermost first. An outer one holds until the next."""
        levels = descendants(holder, "*:lvl c:numCache c:numLit c:strCache c:strLit")
        stored = [values for level in levels if (values := _cached(level))] or [self._range(holder).values]
        points, *outer = (self._shown(values, usual_code) for values in stored)
        for level in outer:
            group = ""
            for at in sorted(points):
                group = level.get(at, group)[:200]
                points[at] = f"{group} {points[at]}".strip()
        return points

    def _shown(self, values: dict[int, tuple[str, str | None]], usual_code: str) -> Points:
        numbers = {
            at: (number(text), usual_code if code in ("", "General") else code)
            for at, (text, code) in values.items()
            if code is not None and number(text, 0) == number(text, 1)
        }
        texts = {at: escape_inline(single_line(text)) for at, (text, _) in values.items() if at not in numbers}
        return texts | dict(zip(numbers, formatted(list(numbers.values()), self._from_1904), strict=True))


def _measures_values(axis: Element) -> tuple[bool, bool]:
    """Sorts the axis of categories first, or in a scatter chart the level one."""
    return local_name(axis) == "valAx", attribute(find(axis, "c:axPos"), "val") not in ("b", "t")


def _cached(level: Element) -> dict[int, tuple[str, str | None]]:
    is_numeric = local_name(level).startswith("num") or next(ancestors(level, "cx:numDim"), None) is not None
    code = level.get("formatCode") or text_of(find(level, "c:formatCode"))
    return {
        int(number(point.get("idx"))): (text, point.get("formatCode", code) if is_numeric else None)
        for point in children(level, "*:pt")
        if (text := text_of(point).strip())
    }
