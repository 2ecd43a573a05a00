"""Style sheets put gaps between neighbours that have none in the source: "12" and "40" are not 1240."""

import re

from turbohtml import Element, Node, Text

from fetchwell.convert.html.css.cascade import Cascade
from fetchwell.convert.html.tree import parent_of
from fetchwell.core.patterns import lazy_pattern

_ITEMS = ("span", "a", "b", "strong", "em", "i", "small", "time", "data", "ins")
_FLEXED = ":is(.flex,.d-flex) > span + span"
_MAY_BE_WORD = f":is(span,a,time,small,strong,b,del,s) + :is(span[class],time,small,ins),{_FLEXED}"
_BOXED = f":is(div,a) > [class] + [class],{_FLEXED}"
_LAYS_OUT = ".flex,.inline-flex,.d-flex,.d-inline-flex,.grid,.inline-grid,.d-grid,.is-flex,.uk-flex,.tw-flex,.hstack"
_BLOCK_LEVEL = ("block", "flex")
_GAP = lazy_pattern(r"gap(?:-x)?[-:]\s*[\d.]*[1-9]|between")
_GAP_BEFORE = lazy_pattern(r"(?:^| )[mp][lsx]-[1-9]|(?:margin|padding)-left:\s*(?:[3-9]|\d\d|[\d.]+r?em)")
_GAP_AFTER = lazy_pattern(r"(?:^| )[mp][rex]-[1-9]|(?:margin|padding)-right:\s*(?:[3-9]|\d\d|[\d.]+r?em)")
_FLOATS = lazy_pattern(
    r"(?:^| )(?:(?:uk-)?(?:float|pull|is-pulled)[-_]?(?:[Ll]eft|[Rr]ight|start|end)|f[lr]) |float:\s*[lr]"
)
_RUNS_TOGETHER = lazy_pattern(r"[a-z%)][A-Z$€£]|\d[A-Z$€£]|[a-z]\d|[:.!?][A-Z$€£]")


def part_neighbours(root: Element, cascade: Cascade) -> None:
    for item in list(root.iter_elements(_ITEMS)):
        before, after = item.previous_sibling, item.next_sibling
        if before is not None and not (left := before.text)[-1:].isspace():
            is_apart = left[-1:].isalnum() and _are_apart(before, item, item, cascade)
            if is_apart or (isinstance(before, Element) and _starts_word(item, left)):
                item.insert_before(Text(" "))
        if isinstance(after, Text) and after.data[:1].isalnum() and _are_apart(item, after, item, cascade):
            item.insert_after(Text(" "))


def _starts_word(item: Element, left: str) -> bool:
    """Where no style is known, the letters on both sides tell."""
    if len(left) < 2:
        return False  # an initial, or a word that is animated letter by letter
    joint = left[-1] + item.text[:2]
    are_boxes = len(joint) == 3 and joint[:2].isalnum() and item.matches(_BOXED)
    if are_boxes and joint.islower() and "text-decoration" in (item.attr("style") or ""):
        return False  # an editor's run of text, which may start inside a word
    return (
        bool(are_boxes or _RUNS_TOGETHER.match(joint)) and item.matches(_MAY_BE_WORD) and not item.closest("code,.sig")
    )


def _are_apart(left: Node, right: Node, item: Element, cascade: Cascade) -> bool:
    """The children of a flex box or a grid stand apart, whatever their tags, and so do floats."""
    before, after, box = left.text, right.text, parent_of(item)
    joint = before[-1:] + after[:1]
    if len(joint) < 2 or not joint.isalnum() or box is None or box.closest("pre,code"):
        return False
    lays_out = box.matches(_LAYS_OUT) or (cascade.inline(box).get("display") or "").endswith(("flex", "grid"))
    if len(before) == 1 and len(after) == 1:  # it may be a word or a counter, animated sign by sign
        return lays_out and _styled(box, _GAP)
    if lays_out or _styled(item, _GAP_AFTER if item == left else _GAP_BEFORE):
        return True
    if isinstance(left, Element) and _styled(left, _GAP_AFTER):
        return True
    # A float of one sign is the large initial of its word.
    if _floats(right, joint, cascade) or (len(before) > 1 and _floats(left, joint, cascade)):
        return True
    if not (isinstance(left, Element) and isinstance(right, Element) and joint.isascii()):
        return False  # searching the sheets is slow, and Chinese has such a joint at every tag
    if cascade.value(box, "display").endswith(("flex", "grid")):
        return True
    display = cascade.value(item, "display")
    return display in _BLOCK_LEVEL or (joint.isdigit() and display in ("inline-block", "table-cell"))


def _floats(node: Node, joint: str, cascade: Cascade) -> bool:
    """Only two figures that would read as one are worth a search of the sheets."""
    if not isinstance(node, Element):
        return False
    return _styled(node, _FLOATS) or (joint.isdigit() and cascade.value(node, "float") not in ("", "none"))


def _styled(element: Element, pattern: re.Pattern[str]) -> bool:
    return pattern.search(f"{element.attr('class') or ''} {element.attr('style') or ''}") is not None
