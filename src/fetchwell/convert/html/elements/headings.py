"""The Markdown opens with the page's own heading, and each section can be found by the fragment that names it."""

import re
from copy import deepcopy
from itertools import chain, islice

from turbohtml import Document, Element, Text

from fetchwell.convert.html.tree import HEADINGS, is_blank, neighbour
from fetchwell.convert.text.characters import single_line

_LABEL = "data-fetchwell-anchors"
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
_MARKER = re.compile(f"{_OPENS}(\\d+){_CLOSES}")
_WORD = re.compile(r"\w+")
_LONGEST_HEADING = 300
_MOST_CANDIDATES = 40
_TAGS = HEADINGS.split(",")
_ALIKE = 0.5


class PageHeading:
    """Made before selection, which may prune the heading with the banner that it stands in."""

    def __init__(self, document: Document, title: str, site_name: str | None) -> None:
        title_words = set(_words(title))
        self._element = _find_heading(document, title_words, _words(site_name or ""))
        self._copy = deepcopy(self._element)
        self.text = single_line(self._element.text).rstrip("¶# ") if self._element else ""
        self._is_sure = _likeness(_words(self.text), title_words) >= _ALIKE

    def put_first(self, root: Element) -> None:
        if self._element is None or self._copy is None:
            return
        first = list(islice(root.iter_elements(_TAGS), 3))
        opens_with_h1 = bool(first) and first[0].tag == "h1" and _opens(root, first[0])
        if opens_with_h1 and not self._is_sure:
            heading = first[0]
        elif root in self._element.ancestors:
            heading = self._element
        else:
            heading = next((found for found in first if _words(found.text) == _words(self.text)), self._copy)
        heading.tag = "h1"
        root.insert(0, heading)


def _opens(root: Element, heading: Element) -> bool:
    return next(root.stripped_strings, None) == next(heading.stripped_strings, "")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.strip()[: 2 * _LONGEST_HEADING].lower())


def _likeness(words: list[str], title: set[str]) -> float:
    return len(title.intersection(words)) / (len(title.union(words)) or 1)


def _find_heading(document: Document, title: set[str], site_name: list[str]) -> Element | None:
    best, best_score = None, 0.0
    for heading in chain(document.select("h1")[:_MOST_CANDIDATES], islice(document.iter_elements(("h2", "h3")), 12)):
        if heading.tag != "h1" and best_score >= 2:
            break
        words = _words(heading.text)
        if not words or len(" ".join(words)) > _LONGEST_HEADING:
            continue
        likeness = _likeness(words, title)
        if words == site_name or heading.select_one('a[href="/"],a[rel=home]') or heading.closest("footer"):
            continue  # the site's logo
        if heading.tag == "h1":
            score = 1 + 3 * likeness + bool(heading.closest("main,article,[role=main]")) - bool(heading.closest("nav"))
        else:
            score = 1.5 + likeness if likeness >= _ALIKE else 0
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
        if node.tag in _TAGS[1:]:
            return node
        node = neighbour(iter(node) if len(node) else node.next_siblings)
    return None


def mark_anchors(root: Element) -> list[list[str]]:
    """Put a numbered marker in each named heading, and return the names for each number."""
    sections: list[list[str]] = []
    for heading in list(root.iter_elements((*_TAGS, "dt"))):
        names = heading.attr(_LABEL)
        if heading.tag == "dt" and heading.attr("id") is None:
            continue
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
    if not sections:
        return marked, {}
    pieces = _MARKER.split(marked)
    pieces[:-1:2] = [text.removesuffix(" ") for text in pieces[:-1:2]]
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
