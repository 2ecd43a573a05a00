"""The Markdown opens with the page's own heading, and each section can be found by the fragment that names it."""

import re
from copy import deepcopy

from turbohtml import Document, Element, Text

from fetchwell.convert.characters import single_line
from fetchwell.convert.html.tree import HEADINGS, is_blank, neighbour

_LABEL = "data-fetchwell-anchors"
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
_MARKER = re.compile(f"{_OPENS}(\\d+){_CLOSES}")
_LONGEST_HEADING = 300
_MOST_CANDIDATES = 40
_SECTION_HEADINGS = ("h2", "h3", "h4", "h5", "h6")


class PageHeading:
    """Made before selection, which may prune the heading with the banner that it stands in."""

    def __init__(self, document: Document, title: str, site_name: str | None) -> None:
        self._element = _find_heading(document, _words(title), _words(site_name or ""))
        self._copy = deepcopy(self._element)
        self.text = single_line(self._element.text).rstrip("¶# ") if self._element else ""

    def put_first(self, root: Element) -> None:
        if self._element is None or self._copy is None:
            return
        wanted = _words(self.text)
        first = root.select_one(HEADINGS)
        same = [found for found in root.select(HEADINGS)[:3] if _words(found.text) == wanted]
        if root in self._element.ancestors and self._element not in same:
            if first is not None and first.tag == "h1" and first != self._element and _opens(root, first):
                return
            same.insert(0, self._element)
        elif not same and first is not None and first.tag == "h1" and _opens(root, first):
            return
        heading = same[0] if same else self._copy
        heading.tag = "h1"
        root.insert(0, heading)


def _opens(root: Element, heading: Element) -> bool:
    return root.text.lstrip().startswith(heading.text.strip())


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text[: 2 * _LONGEST_HEADING].lower()))


def _find_heading(document: Document, title: str, site_name: str) -> Element | None:
    best, best_score = None, 0.0
    for heading in (*document.select("h1")[:_MOST_CANDIDATES], *document.select("h2,h3")[:12]):
        if heading.tag != "h1" and best_score >= 2:
            break
        words = _words(heading.text)
        if not words or len(words) > _LONGEST_HEADING:
            continue
        share_of_title = len(words) / len(title) if words in title else 0
        is_logo = words == site_name or heading.select_one('a[href="/"],a[rel=home]') or heading.closest("footer")
        if heading.tag != "h1":
            score = 1.5 + share_of_title if share_of_title > 0.4 and not is_logo else 0
        else:
            score = (
                0
                if is_logo
                else 1
                + (heading.closest("main,article,[role=main]") is not None)
                + 3 * share_of_title
                - 0.9 * bool(heading.closest("nav"))
            )
        if score > best_score:
            best, best_score = heading, score
    return best


def note_anchors(root: Element) -> None:
    """Runs before links are rewritten, since the id is often on the permalink mark."""
    for named in root.select("[id],a[name]"):
        heading = named if named.tag == "dt" else named.closest(HEADINGS) or _heading_opened_by(named)
        if heading is not None:
            names = heading.attr(_LABEL) or ""
            if len(names) < _LONGEST_HEADING:
                heading.attrs[_LABEL] = f"{names} {named.attr('id') or named.attr('name')}"


def _heading_opened_by(element: Element) -> Element | None:
    """The heading that starts a section's wrapper, or that follows an empty anchor. `#main` is more than its `h1`."""
    is_anchor = not len(element) and element.tag in ("a", "span")
    node = neighbour(element.next_siblings if is_anchor else iter(element))
    for _ in range(3):
        if not isinstance(node, Element):
            break
        if node.tag in _SECTION_HEADINGS:
            return node
        node = neighbour(iter(node) if len(node) else node.next_siblings)
    return None


def mark_anchors(root: Element) -> list[list[str]]:
    """Put a numbered marker in each named heading, and return the names for each number."""
    sections: list[list[str]] = []
    for heading in root.select(f"{HEADINGS},dt[id]"):
        names = heading.attr(_LABEL)
        if is_blank(heading):
            heading.extract()
        elif names and not heading.closest("a,code"):
            marker = f"{_OPENS}{len(sections)}{_CLOSES}"
            # A heading's last `#` is escaped only while it is last, and a term's first `-` only while it is first.
            if heading.tag == "dt":
                heading.append(Text(f" {marker}"))
            else:
                heading.insert(0, Text(f"{marker} "))
            sections.append(single_line(names).split())
    return sections


def take_anchors(marked: str, sections: list[list[str]]) -> tuple[str, dict[str, int]]:
    """The Markdown without its markers, and the offset of each marker's line."""
    pieces = _MARKER.split(marked.replace(f" {_OPENS}", _OPENS))
    anchors: dict[str, int] = {}
    size = line_start = 0
    for text, number in zip(pieces[::2], pieces[1::2], strict=False):
        if "\n" in text:
            line_start = size + text.rindex("\n") + 1
        size += len(text)
        for name in sections[int(number)]:
            anchors.setdefault(name, line_start)
            anchors.setdefault(name.removeprefix("user-content-"), line_start)
    return "".join(pieces[::2]), anchors
