"""A table of data becomes a full grid of one-line cells. A table that only lays the page out becomes ordinary text."""

import re
from collections.abc import Sequence
from copy import copy
from itertools import pairwise

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import TABLE_PARTS
from fetchwell.convert.html.elements.lists import item_numbers
from fetchwell.convert.html.marks import KEPT_SPACE, PIPE, VERBATIM
from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.tree import (
    BLOCKS,
    TextSearch,
    child_elements,
    has_more_text,
    is_blank,
    lineage,
    make,
    replace,
    text_size,
    whole_number,
)

Row = list[Element]
Grid = Sequence[Sequence[Element | None]]

_LONGEST_REPEATED = 200
_LONG_CELL = 400
_WIDEST_SPAN = 64
_SLOTS_PER_CELL = 16
"""A grid may be this many times larger than the cells in it, so that spans cannot blow a small page up."""
_BREAKS = f"{BLOCKS},br"
_BREAK_TAGS = _BREAKS.split(",")
_FOR_LAYOUT = "[role=presentation],[role=none],.ltx_eqn_table"
_IRREGULAR = "caption,tfoot,tbody ~ thead,[colspan],[rowspan],tr:first-child > th:first-child + td"
_FLATTENED = f"{BLOCKS},caption,thead,tbody,tfoot,tr,td,th"


def normalise_tables(draft: Draft) -> None:
    if draft.tags.isdisjoint(TABLE_PARTS):
        return
    tables = draft.root.select("table")
    for head, body in pairwise(tables):
        _join_if_split(head, body)
    for table in tables:
        if table.tag != "table" or table.parent is None:
            continue  # it was in a cell of data and is flat by now, or was joined to the next
        has_blocks = next(table.iter_elements(_BREAK_TAGS), None) is not None
        if not has_blocks and _is_plain(table):
            for cell in table.select("[align],[style]"):
                cell.attrs.pop("align", None)
                cell.attrs.pop("style", None)
            continue
        rows = _rows(table)
        if _is_layout(table, rows, has_blocks):
            _dissolve(table, rows)
        elif grid := (rows if _is_full_grid(table, rows) else _grid(rows)):
            _rebuild(table, grid, has_blocks)
        else:
            _dissolve(table, rows)
    for stray in draft.root.select(":is(tr,td,th):not(table *)"):
        stray.tag = "div"


def _is_plain(table: Element) -> bool:
    """Whether a table without blocks can be written as it is: a full grid with text in each cell."""
    if table.select_one(_IRREGULAR) or table.matches(_FOR_LAYOUT) or "|" in table.text:
        return False
    widths = [len(row.select("td,th")) for row in table.select("tr")]
    return len(widths) > 1 and min(widths) == max(widths) > 1 and all(map(all, table.rows()))


def _join_if_split(head: Element, body: Element) -> None:
    """To keep a header in view while the rows scroll, components put it in a table of its own."""
    header = None if head.select_one("td,table") else head.select_one("thead")
    if header is None or body.select_one("th,thead"):
        return
    holder = next((near for near in lineage(head, 3) if near in lineage(body, 3)), None)
    widths = {len(row) for row in (*_rows(head)[-1:], *_rows(body)[:1])}
    if holder is not None and len(widths) == 1 and not has_more_text(holder, text_size(head) + text_size(body)):
        body.insert(0, header)
        head.extract()


def _rows(table: Element) -> list[Row]:
    order = {"thead": 0, "tfoot": 2}
    groups = sorted(child_elements(table), key=lambda group: order.get(group.tag, 1))
    rows = (row for group in groups for row in ([group] if group.tag == "tr" else child_elements(group)))
    return [
        [cell for cell in row if isinstance(cell, Element) and cell.tag in ("td", "th")]
        for row in rows
        if row.tag == "tr"
    ]


def _is_layout(table: Element, rows: list[Row], has_blocks: bool) -> bool:
    cells = [cell for row in rows for cell in row]
    if table.matches(_FOR_LAYOUT) or not cells or table.select_one("h1"):
        return True
    has_header = any(cell.tag == "th" for cell in cells) or any(c.tag == "thead" for c in child_elements(table))
    is_line = len(rows) == 1 or max(map(len, rows)) == 1
    if not has_blocks:
        return is_line and not (has_header and len(rows) > 1)
    sizes = [len(cell.text.strip()) for cell in cells]
    is_nested = table.select_one("table") is not None
    if has_header:
        return len(rows) == 1 or ((is_nested or is_line) and max(sizes) > 3 * _LONG_CELL)
    is_regular = len({len(row) for row in rows}) == 1
    has_main_cell = max(sizes) > max(_LONG_CELL, sum(sizes) * (0.8 if is_regular else 0.3))
    return is_line or is_nested or has_main_cell or table.select_one("h2,form") is not None


def _is_full_grid(table: Element, rows: list[Row]) -> bool:
    return len(set(map(len, rows))) == 1 and table.select_one("[colspan],[rowspan]") is None


def _grid(rows: list[Row]) -> Grid | None:
    """The cell that covers each slot, or None for a grid that is mostly spans and gaps."""
    budget = _SLOTS_PER_CELL * sum(map(len, rows)) + 1024
    widest = max(_WIDEST_SPAN, *map(len, rows))
    slots: list[dict[int, Element]] = [{} for _ in rows]
    groups = [row[0].parent.parent if row and row[0].parent else None for row in rows]
    starts: set[int] = set()
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in slots[number]:
                column += 1
            starts.add(column)
            width = min(_span(cell, "colspan") or 1, widest)
            for below in range(number, min(number + (_span(cell, "rowspan") or len(rows)), len(rows))):
                if groups[below] not in (groups[number], None):
                    break
                slots[below].update(dict.fromkeys(range(column, column + width), cell))
                if (budget := budget - width) < 0:
                    return None
            column += width
    if len(starts) * len(rows) > _SLOTS_PER_CELL * sum(map(len, rows)) + 1024:
        return None
    columns = sorted(starts)
    return [[covered.get(column) for column in columns] for covered, row in zip(slots, rows, strict=True) if row]


def _span(cell: Element, name: str) -> int:
    number = whole_number(cell.attr(name))
    return 1 if number is None else number


def _rebuild(table: Element, grid: Grid, has_blocks: bool) -> None:
    filled = {cell for cell in set().union(*grid) if cell is not None and not is_blank(cell)}
    rebuilt = make("table")
    table.insert_after(rebuilt)
    if _has_only_row_headers(grid, filled):
        rebuilt.append(make("tr", *(make("td") for _ in grid[0])))
    placed: set[Element] = set()
    is_short = Memo(_is_short)
    for row in (row for row in grid if not filled.isdisjoint(row)):
        rebuilt.append(line := Element("tr"))
        is_banner = row.count(row[0]) == len(row)
        for cell in row:
            if cell is None or cell not in filled:
                line.append(Element("td"))
            elif cell not in placed:
                placed.add(cell)
                line.append(_plain_cell(cell, has_blocks))
            else:
                line.append(copy(cell).remove("img") if is_short[cell] and not is_banner else Element("td"))
    for node in TextSearch(rebuilt).nodes_with("|"):
        node.data = node.data.replace("|", PIPE)
    captions = [child for child in child_elements(table) if child.tag == "caption"]
    for caption in captions:
        caption.tag = "div"
    replace(table, *captions, "")
    if not filled:
        rebuilt.extract()


def _has_only_row_headers(grid: Grid, filled: set[Element]) -> bool:
    """Markdown needs a header row. Lending it the first pair of a list of facts would make that pair a heading."""
    tags = [[cell.tag if cell else "" for cell in row[:2]] for row in grid[:2]]
    return tags[0] == tags[-1] == ["th", "td"] and grid[0][0] in filled and not grid[0][0].closest("thead")


def _is_short(cell: Element) -> bool:
    """Whether a spanning cell is worth repeating in each slot that it covers."""
    has_few_elements = len(cell.find_all(limit=12)) < 12
    return has_few_elements and len(cell.text) <= _LONGEST_REPEATED and len(cell.html) <= 4 * _LONGEST_REPEATED


def _plain_cell(cell: Element, has_blocks: bool) -> Element:
    if has_blocks:
        _flatten(cell)
    cell.tag = "td"
    cell.attrs.clear()
    return cell


def _flatten(cell: Element) -> None:
    """Blocks become lines parted by `<br>`, the only break that a Markdown cell has."""
    for listing in cell.select("ul,ol"):
        for item, number in item_numbers(listing):
            item.insert(0, make(VERBATIM, (f"{number}." if listing.tag == "ol" else "-") + KEPT_SPACE))
    for block in cell.select("pre"):
        lines = block.text.split("\n")
        block.clear()
        block.extend(
            [make("p", make(VERBATIM, _code_span(line.replace(" ", KEPT_SPACE)))) for line in lines if line.strip()]
        )
    for block in cell.select(_FLATTENED):
        is_inner_cell = block.tag in ("td", "th")
        block.insert_before(Text(" ") if is_inner_cell else make("br"))
        if not is_inner_cell:
            block.insert_after(make("br"))
        block.tag = "span"
    _drop_spare_breaks(cell)


def _drop_spare_breaks(cell: Element) -> None:
    last_break: Element | None = None
    line_has_text = False
    for node in list(cell.descendants):
        if isinstance(node, Text):
            if not line_has_text:
                node.data = node.data.lstrip()
            if node.data.strip():
                last_break, line_has_text = None, not node.data.endswith(KEPT_SPACE)  # a list's marker awaits its text
        elif isinstance(node, Element) and node.tag == "img":
            last_break, line_has_text = None, True
        elif isinstance(node, Element) and node.tag == "br":
            if line_has_text:
                last_break, line_has_text = node, False
            else:
                node.extract()
    if last_break:
        last_break.extract()


def _code_span(line: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line} {fence}" if "`" in line else f"{fence}{line}{fence}"


def _dissolve(table: Element, rows: list[Row]) -> None:
    for row in rows:
        is_one_line = not any(cell.select_one(_BREAKS) or len(cell.text) > _LONGEST_REPEATED for cell in row)
        for cell in row:
            cell.tag = "span" if is_one_line else "div"
            cell.insert_after(Text(" "))
    for group in child_elements(table):
        for part in (group, *child_elements(group)):
            if part.tag in ("caption", "thead", "tbody", "tfoot", "tr"):
                part.tag = "div"
    table.tag = "div"
