"""Form fields are left out, unless a page uses one to show something: a value in a table, or code to copy."""

import re

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import lineage, names_of, neighbour, replace, select_each
from fetchwell.core.patterns import lazy_pattern

_HOLDS_CODE = lazy_pattern(r"(?<![a-z])(?:code|snippet|source|brush|prettyprint)|codemirror")
_NOT_CONTENT = lazy_pattern(r"share|embed|republish|comment|message|clipboard|template|\bhide\b|captcha|coupon")
_FOR_OTHER_SITES = lazy_pattern(r"\s*(?:<iframe|https?://\S+\s*$|\[(?:url|left|img))", re.IGNORECASE)
_MOST_COMPARED = 100
"""Each comparison may read much of the page."""


def show_code_fields(draft: Draft) -> None:
    """A `<textarea>` that shows code becomes a `<pre>`. The others are emptied."""
    for number, area in enumerate(draft.text_areas):
        if _shows_code(area) and (number >= _MOST_COMPARED or not _is_drawn_nearby(area)):
            area.tag = "pre"
        else:
            area.clear()


def _shows_code(area: Element) -> bool:
    text = area.text.strip()
    if not text or _FOR_OTHER_SITES.match(text) or area.closest("pre"):
        return False
    names = f"{names_of(area)} {area.attr('name') or ''} {area.attr('aria-label') or ''}".lower()
    is_for_reading = area.matches("[readonly],[data-lang],[data-language]") or _HOLDS_CODE.search(names)
    return bool(is_for_reading) and not _NOT_CONTENT.search(names)


def _is_drawn_nearby(area: Element) -> bool:
    """Editors and copy buttons keep the plain text in a field beside the highlighted copy."""
    lines = ["".join(line.split()) for line in area.text.strip().splitlines()]
    beside = (neighbour(side) for near in lineage(area, 1) for side in (near.previous_siblings, near.next_siblings))
    drawn = ("".join(node.text.split()) for node in beside if isinstance(node, Element) and node.tag != "p")
    return any(lines[0] in copy and lines[-1] in copy for copy in drawn)


def write_fields_in_cells(draft: Draft) -> None:
    for field in select_each(
        draft.document, "td > select", "td > input[value]:is([type=text],[type=number],:not([type]))"
    ):
        chosen = field.select_one("option[selected]")
        replace(field, chosen.text if chosen else field.attr("value") or "")
