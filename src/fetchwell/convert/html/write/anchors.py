"""Each section can be found by the fragment that names it."""

import re

from turbohtml import Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import ANCHOR_END, ANCHOR_NAMES, ANCHOR_START
from fetchwell.convert.html.tree import HEADINGS, is_blank, neighbour
from fetchwell.convert.text.characters import single_line

_MARKER = re.compile(f"{ANCHOR_START}(\\d+){ANCHOR_END}")
_TAGS = HEADINGS.split(",")
_LONGEST_NAMES = 300


def note_anchors(draft: Draft) -> None:
    for named in draft.root.select("[id],a[name]"):
        heading = named if named.tag == "dt" else named.closest(HEADINGS) or _heading_opened_by(named)
        if heading is not None:
            names = heading.attr(ANCHOR_NAMES) or ""
            if len(names) < _LONGEST_NAMES:
                heading.attrs[ANCHOR_NAMES] = f"{names} {named.attr('id') or named.attr('name')}"


def _heading_opened_by(element: Element) -> Element | None:
    """The heading that starts a section's wrapper, or that follows an empty anchor. `#main` is more than its `h1`."""
    is_anchor = not len(element) and element.tag in ("a", "span")
    node = neighbour(element.next_siblings if is_anchor else iter(element))
    for _ in range(3):
        if not isinstance(node, Element):
            break
        if node.tag in _TAGS[1:]:
            return node
        node = neighbour(iter(node) if len(node) else node.next_siblings)
    return None


def mark_anchors(draft: Draft) -> None:
    """Put a numbered marker in each named heading."""
    sections = draft.sections = []
    for heading in list(draft.root.iter_elements((*_TAGS, "dt"))):
        names = heading.attr(ANCHOR_NAMES)
        if heading.tag == "dt" and heading.attr("id") is None:
            continue
        if is_blank(heading):
            heading.extract()
        elif names and not heading.closest("a,code"):
            marker = f"{ANCHOR_START}{len(sections)}{ANCHOR_END}"
            # A heading's last `#` is escaped only while it is last, and a term's first `-` only while it is first.
            if heading.tag == "dt":
                heading.append(Text(f" {marker}"))
            else:
                heading.insert(0, Text(f"{marker} "))
            sections.append(single_line(names).split())


def take_anchors(draft: Draft) -> None:
    """Remove the markers from the Markdown, and note the offset of each one's line."""
    pieces = _MARKER.split(draft.markdown)
    pieces[:-1:2] = [text.removesuffix(" ") for text in pieces[:-1:2]]
    anchors = draft.anchors = {}
    size = line_start = 0
    for text, number in zip(pieces[::2], pieces[1::2], strict=False):
        if "\n" in text:
            line_start = size + text.rindex("\n") + 1
        size += len(text)
        for name in draft.sections[int(number)]:
            anchors.setdefault(name, line_start)
            anchors.setdefault(name.removeprefix("user-content-"), line_start)
    draft.markdown = "".join(pieces[::2])
