"""Boxes that are tables or headings only by their role become those elements, and a button in a sentence is a word."""

from collections import defaultdict

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import BLOCKS, make, whole_number

Roles = defaultdict[str | None, list[Element]]
"""A page's elements by their `role`. Some may have been removed from it since."""

_TABLES = ("table", "grid", "treegrid")
_ANY_TABLE = ",".join(("table", *(f"[role={role}]" for role in _TABLES)))
_CELLS = {"cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}


def index_roles(draft: Draft) -> None:
    draft.roles = defaultdict(list)
    for element in draft.document.select("[role]"):
        draft.roles[element.attr("role")].append(element)


def apply_roles(draft: Draft) -> None:
    for button in draft.document.select("p > button"):
        if any(isinstance(near, Text) and near.data.strip() for near in (button.previous_sibling, button.next_sibling)):
            button.tag = "span"  # a word of a sentence, such as a term that opens its definition
    for box in (box for role in _TABLES for box in draft.roles[role]):
        if box.tag != "table" and not box.select_one(_ANY_TABLE):
            _make_table(box)


def apply_heading_roles(draft: Draft) -> None:
    for element in draft.root.select("div[role=heading],p[role=heading]") if draft.roles["heading"] else ():
        if not element.select_one(BLOCKS):
            element.tag = f"h{min(whole_number(element.attr('aria-level')) or 2, 6)}"


def _make_table(box: Element) -> None:
    rows: dict[Element, list[Element]] = {}
    for cell in box.select(",".join(f"[role={role}]" for role in _CELLS)):
        if (row := cell.closest("[role=row]")) is not None and not cell.select_one("[role=row]"):
            rows.setdefault(row, []).append(cell)
    if len(rows) < 2 or max(map(len, rows.values())) < 2:
        return
    box.append(table := make("table"))
    for cells in rows.values():
        table.append(line := make("tr"))
        for cell in cells:
            cell.tag = _CELLS[cell.attr("role") or ""]
            cell.attrs.update({name: span for name in ("colspan", "rowspan") if (span := cell.attr(f"aria-{name}"))})
            line.append(cell)
