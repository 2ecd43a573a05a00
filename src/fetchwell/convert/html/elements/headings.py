"""The Markdown opens with the page's own heading."""

from copy import copy
from itertools import chain, islice

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import HEADINGS
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_WORD = lazy_pattern(r"\w+")
_LONGEST_HEADING = 300
_MOST_CANDIDATES = 40
_TAGS = HEADINGS.split(",")
_ALIKE = 0.5


def find_page_heading(draft: Draft) -> None:
    about = draft.metadata
    draft.heading = PageHeading(draft.document, about.title or about.stand_in_title, about.site_name)


def put_heading_first(draft: Draft) -> None:
    if draft.root.tag == "body":
        draft.heading.put_first(draft.root)


def choose_title(draft: Draft) -> None:
    about = draft.metadata
    draft.title = about.title or about.stand_in_title or draft.heading.text or _first_line(draft.root)


def _first_line(root: Element) -> str:
    from textwrap import shorten  # few pages need it

    first = root.select_one(f"{HEADINGS},p") or root
    return shorten(single_line(first.text[:400]), 80, placeholder="…")


class PageHeading:
    """The heading that is most like the title. It keeps a copy, in case selection prunes it."""

    def __init__(self, document: Document, title: str, site_name: str | None) -> None:
        title_words = set(_words(title))
        self.element = _find_heading(document, title_words, _words(site_name or ""))
        self._copy = copy(self.element)
        self.text = single_line(self.element.text).rstrip("¶# ") if self.element else ""
        self._is_sure = _likeness(_words(self.text), title_words) >= _ALIKE

    def put_first(self, root: Element) -> None:
        if self.element is None or self._copy is None:
            return
        first = list(islice(root.iter_elements(_TAGS), 3))
        opens_with_h1 = bool(first) and first[0].tag == "h1" and _opens(root, first[0])
        if opens_with_h1 and not self._is_sure:
            heading = first[0]
        elif root in self.element.ancestors:
            heading = self.element
        else:
            heading = next((found for found in first if _words(found.text) == _words(self.text)), self._copy)
        heading.tag = "h1"
        root.insert(0, heading)


def _opens(root: Element, heading: Element) -> bool:
    return next(root.stripped_strings, None) == next(heading.stripped_strings, "")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.strip()[: 2 * _LONGEST_HEADING].lower())


def _likeness(words: list[str], title: set[str]) -> float:
    return shared / len(title.union(words)) if (shared := len(title.intersection(words))) else 0


def _find_heading(document: Document, title: set[str], site_name: list[str]) -> Element | None:
    best, best_score = None, 0.0
    for heading in chain(document.select("h1")[:_MOST_CANDIDATES], islice(document.iter_elements(("h2", "h3")), 12)):
        if heading.tag != "h1" and best_score >= 2:
            break
        words = _words(heading.text)
        if not words or len(" ".join(words)) > _LONGEST_HEADING:
            continue
        likeness = _likeness(words, title)
        if heading.tag != "h1" and likeness < _ALIKE:
            continue
        if words == site_name or heading.select_one('a[href="/"],a[rel=home]') or heading.closest("footer"):
            continue  # the site's logo
        if heading.tag == "h1":
            score = 1 + 3 * likeness + bool(heading.closest("main,article,[role=main]")) - bool(heading.closest("nav"))
        else:
            score = 1.5 + likeness
        if score > best_score:
            best, best_score = heading, score
    return best
