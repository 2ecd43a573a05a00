"""Icons, controls and drawings go. One that carries meaning, such as a tick or a row of stars, leaves it as text."""

import re

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import NOT_TEXT, PLAIN_BOXES
from fetchwell.convert.html.elements.images import label_lone_icon
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.tree import (
    Classes,
    child_elements,
    is_blank,
    lineage,
    make,
    names_of,
    neighbour,
    parent_of,
    replace,
    text_nodes,
)
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_TASK_BOX = ":is(li,li > p,li > label,td) > [type=checkbox]:is([checked],[disabled],li[data-checked] *)"
_ICON_FONTS = (
    *(f"material-icons{style}" for style in ("", "-outlined", "-round", "-sharp", "-two-tone")),
    *(f"material-symbols-{style}" for style in ("outlined", "rounded", "sharp")),
)
_REPEATED_HEADERS = ("tablesaw-cell-label", "ui-table-cell-label", "ui-column-title", "p-column-title")
_CONTROLS = (
    "mw-editsection",
    "mw-jump-link",
    "copybtn",
    "copy-button",
    "sl-anchor-link",
    "kg-bookmark-icon",
    "wp-block-file__button",
    *_ICON_FONTS,
)
_RATING = lazy_pattern(r"star|rat(?:ed|ing)|\d ?(?:/|out of|of|von|sur|de) ?(?:5|10)\b", re.IGNORECASE)
_LONGEST_RATING = 48
_MAY_BE_CROSS = lazy_pattern("times|xmark|cross|close|-x")
_SIGNS = {
    "✓": lazy_pattern(r"(?<![^\W_])(?:check|checkmark|tick|yes)(?![^\W_])"),
    "✗": lazy_pattern(r"(?<![^\W_])(?:xmark|cross|times|close|(?:bi|lucide|feather|icon)-(?:circle-)?x)(?![^\W_])"),
}


def remove_non_text(draft: Draft) -> None:
    root = draft.root
    for stars in root.select("[role=img][aria-label]") if draft.roles["img"] else ():
        _write_rating(stars)
    has_icons = "svg" in draft.tags or "i" in draft.tags
    if "td" in draft.tags and (has_icons or root.select_one("td span") or draft.classes.among(_REPEATED_HEADERS)):
        _clear_cells(root, draft.classes)
    if has_icons:
        _sign_features(root)
    if controls := draft.classes.selector(_CONTROLS):
        root.remove(controls)
    present = draft.tags.intersection(NOT_TEXT + PLAIN_BOXES)
    for element in list(root.iter_elements(present)) if present else ():
        if element.tag in PLAIN_BOXES:
            element.tag = "ul" if element.tag in ("menu", "dir") else "div"
        elif element.tag == "input" and element.matches(_TASK_BOX):
            _write_task(element)
        else:
            element.extract()


def _write_task(box: Element) -> None:
    label = box.closest("li > label")
    beside = neighbour(label.next_siblings) if label is not None and not label.text.strip() else None
    if isinstance(beside, Element) and (paragraph := beside.select_one("p")):
        paragraph.insert(0, box)  # editors put the task's text in a block beside its box
    replace(box, make(VERBATIM, "[x]" if box.checked else "[ ]"), " ")


def _clear_cells(root: Element, classes: Classes) -> None:
    for name in classes.among(_REPEATED_HEADERS):
        root.remove(f"td .{name}")  # for narrow screens, where each row becomes a card
    for link in root.select("td a[href]:is([aria-label],[title])"):
        if is_blank(link) and (icon := link.select_one("svg,i,span")):
            label_lone_icon(icon, single_line(link.attr("aria-label") or link.attr("title") or ""))
    for icon in root.select("td :is(svg,i,span:is([aria-label],:empty))"):
        if icon.tag == "svg" or not icon.text.strip():
            label_lone_icon(icon, single_line(icon.attr("aria-label") or "") or _sign_of(icon))


def _sign_features(root: Element) -> None:
    """A plan lists what it lacks beside what it has, and only a cross tells them apart."""
    icons = [icon for icon in root.iter_elements(("svg", "i")) if icon.closest("li")]
    crosses = [icon for icon in icons if _MAY_BE_CROSS.search(icon.attr("class") or "") and _sign_of(icon) == "✗"]
    crossed = map(_item_opened_by, crosses)
    for listing in dict.fromkeys(parent_of(item) for item in crossed if item):
        for item in child_elements(listing) if listing else ():
            icon = item.select_one("svg,i")
            if icon is not None and _item_opened_by(icon) == item and (sign := _sign_of(icon)):
                next(node for node in text_nodes(item) if node.data.strip()).insert_before(Text(f"{sign} "))


def _item_opened_by(icon: Element) -> Element | None:
    if icon.text.strip() or icon.closest("a,button"):
        return None
    for near in lineage(icon, 3):
        if near.tag == "li":
            return near if near.text.strip() else None
        if neighbour(near.previous_siblings) is not None:
            break
    return None


def _write_rating(stars: Element) -> None:
    """A row of drawn stars says its number only in its label."""
    label = single_line(stars.attr("aria-label") or "")
    is_rating = len(label) <= _LONGEST_RATING and re.search(r"\d", label) and _RATING.search(label + names_of(stars))
    if is_rating and stars.tag != "img" and not re.search(r"\w", stars.text) and not stars.select_one("img"):
        stars.tag = "span" if stars.tag in ("svg", "i") else stars.tag
        stars.set_text(f" {label} ")


def _sign_of(icon: Element) -> str:
    """Icon sets agree on what they call a tick and a cross."""
    names = f"{icon.attr('class') or ''} {icon.attr('data-icon') or ''}"
    return next((sign for sign, pattern in _SIGNS.items() if pattern.search(names)), "")
