"""The charts of OpenDocument files. Each is a document of its own, with a table of what it plots."""

import re

from fetchwell.convert.office.charts.chart import Chart, Points, Series
from fetchwell.convert.office.numbers import formatted
from fetchwell.convert.office.sheets.cells import region
from fetchwell.convert.office.xml import Element, attribute, children, descendants, find, first, number, text_of
from fetchwell.convert.text.characters import single_line
from fetchwell.convert.text.markup import escape_inline

_LOCAL = "local-table"
_SHEET_NAME = re.compile(r"(?:'[^']*+'|[^.:']*+)\.")

Grid = list[list[str]]


def read_chart(chart: Element, shown_sheets: set[str]) -> Chart:
    grid = [
        [_cell_text(cell) for cell in children(row, "table:table-cell")]
        for row in descendants(find(chart, "table:table"), "table:table-row")
    ]
    axes = {attribute(axis, "chart:dimension"): axis for axis in reversed(descendants(chart, "chart:axis"))}
    listed = descendants(chart, "chart:series")
    ranges = [attribute(each, "chart:values-cell-range-address") for each in listed]
    sheets = {address.partition(".")[0].strip("$'") for address in ranges}
    if sheets == {_LOCAL} and first(chart, "chart:domain") is not None:
        series = [_scattered(each, grid) for each in listed]
    else:
        series = _by_column(grid, has_dates=first(axes.get("x"), "*:date-scale") is not None)
    titles = (_title(holder) for holder in (chart, axes.get("x"), axes.get("y")))
    return Chart(next(titles), next(titles), next(titles), series, is_in_cells=bool(sheets) and sheets <= shown_sheets)


def _title(holder: Element | None) -> str:
    return " ".join(text_of(line) for title in children(holder, "chart:title chart:subtitle") for line in title)


def _cell_text(cell: Element) -> str:
    text = single_line(text_of(find(cell, "text:p"))) or attribute(cell, "office:value")
    return "" if text.lower() in ("nan", "1.#nan") else text


def _points(texts: list[str]) -> Points:
    return {at: escape_inline(text) for at, text in enumerate(texts) if text}


def _by_column(grid: Grid, *, has_dates: bool) -> list[Series]:
    if not grid:
        return []
    columns = [[row[at] if at < len(row) else "" for row in grid[1:]] for at in range(max(len(grid[0]), 1))]
    labels = _points(columns[0])
    if has_dates and all(map(number, labels.values())):
        labels = dict(zip(labels, formatted([(number(day), "yyyy-mm-dd") for day in labels.values()]), strict=True))
    return [Series(name, labels, _points(column)) for name, column in zip(grid[0][1:], columns[1:], strict=True)]


def _scattered(series: Element, grid: Grid) -> Series:
    """A scatter chart's values are its Y and its domain is X. A bubble's values are sizes, and its domains Y and X."""

    def cells(holder: Element, name: str) -> list[str]:
        box = region(_SHEET_NAME.sub("", attribute(holder, name)))
        rows = grid[int(box.top) - 1 : int(box.bottom)] if box else []
        return [text for row in rows if box for text in row[int(box.left) - 1 : int(box.right)]]

    domains = [cells(domain, "table:cell-range-address") for domain in children(series, "chart:domain")[:2]]
    if not domains and (shared := first(series.getparent(), "chart:domain")) is not None:
        domains = [cells(shared, "table:cell-range-address")]
    columns = [*reversed(domains or [[]]), cells(series, "chart:values-cell-range-address")]
    return Series(" ".join(cells(series, "chart:label-cell-address")), *map(_points, columns))
