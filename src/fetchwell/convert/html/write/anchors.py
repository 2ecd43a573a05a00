"""Each section can be found by the fragment that names it."""

from turbohtml import Element, Node, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import ANCHOR_END, ANCHOR_NAMES, ANCHOR_START
from fetchwell.convert.html.tree import HEADINGS, is_blank
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_MARKER = lazy_pattern(f"{ANCHOR_START}(\\d+){ANCHOR_END}")
_NAMED = frozenset((*HEADINGS.split(","), "dt"))
_SUBHEADINGS = _NAMED - {"h1", "dt"}
_LONGEST_NAMES = 300


def note_anchors(draft: Draft) -> None:
    for named in draft.root.select("[id],a[name]"):
        heading = named if named.tag in _NAMED else named.closest(HEADINGS) or _heading_opened_by(named)
        if heading is not None:
            names = heading.attr(ANCHOR_NAMES) or ""
            if len(names) < _LONGEST_NAMES:
                heading.attrs[ANCHOR_NAMES] = f"{names} {named.attr('id') or named.attr('name')}"


def _heading_opened_by(element: Element) -> Element | None:
    """The heading that starts a section's wrapper, or that follows an empty anchor. `#main` is more than its `h1`."""
    if len(element):
        node: Node | None = element[0]
    else:
        node = element.next_sibling if element.tag in ("a", "span") else None
    for _ in range(3):
        while isinstance(node, Text) and not node.data.strip():
            node = node.next_sibling
        if not isinstance(node, Element):
            break
        if node.tag in _SUBHEADINGS:
            return node
        node = node[0] if len(node) else node.next_sibling
    return None


def mark_anchors(draft: Draft) -> None:
    """Put a numbered marker in each named heading."""
    sections = draft.sections = []
    for heading in list(draft.root.iter_elements(_NAMED)):
        is_term = heading.tag == "dt"
        if is_term and heading.attr("id") is None:
            continue
        if is_blank(heading):
            heading.extract()
        elif (names := heading.attr(ANCHOR_NAMES)) and not heading.closest("a,code"):
            marker = f"{ANCHOR_START}{len(sections)}{ANCHOR_END}"
            # A heading's last `#` is escaped only while it is last, and a term's first `-` only while it is first.
            if is_term:
                heading.append(Text(f" {marker}"))
            elif isinstance(first := heading[0], Text):
                first.data = f"{marker} {first.data}"
            else:
                heading.insert(0, Text(f"{marker} "))
            sections.append(single_line(names).split())


def take_anchors(draft: Draft) -> None:
    """Remove the markers from the Markdown, and note the offset of each one's line."""
    anchors = draft.anchors = {}
    if not draft.sections:
        return
    pieces = _MARKER.split(draft.markdown)
    draft.markdown = ""  # a long one is not to be held three times
    pieces[:-1:2] = [text.removesuffix(" ") for text in pieces[:-1:2]]
    size = line_start = 0
    for text, number in zip(pieces[::2], pieces[1::2], strict=False):
        if "\n" in text:
            line_start = size + text.rindex("\n") + 1
        size += len(text)
        for name in draft.sections[int(number)]:
            anchors.setdefault(name, line_start)
            anchors.setdefault(name.removeprefix("user-content-"), line_start)
    draft.markdown = "".join(pieces[::2])
