"""From a Page to the part of it that was asked for. No I/O. Every offset counts characters of the whole Markdown."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.options import PartOptions
from fetchwell.excerpt.document import MAX_LANDMARKS, Document
from fetchwell.excerpt.paging import piece
from fetchwell.excerpt.search import Passages
from fetchwell.excerpt.sections import Sections
from fetchwell.excerpt.words import words

__all__ = ["Index", "Part"]


@dataclass(frozen=True, kw_only=True)
class Part(PartOptions):
    """What is wanted of a page, by the options and by the URL's fragment."""

    fragment: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query and not words(self.query):
            raise InvalidRequest("query must hold a word or a number. Punctuation is not searched.")
        if self.query and (self.outline or self.start_index):
            raise InvalidRequest("query cannot be combined with outline or start_index. For more, raise max_chars.")

    def is_all_of(self, page: Page) -> bool:
        fits = self.max_chars is None or len(page.markdown) <= self.max_chars
        return fits and not (self.start_index or self.outline or self.section or self.query or self.fragment)


class Index:
    """What has been worked out about one text. Keep it to make the next part of that text quick."""

    def __init__(self, markdown: str) -> None:
        self.markdown = markdown
        self.weight = 2048 + len(markdown) + 200 * min(markdown.count("\n"), MAX_LANDMARKS)
        """Roughly the most that it can grow to, in bytes."""
        self._lock = threading.Lock()

    @cached_property
    def _document(self) -> Document:
        return Document(self.markdown)

    @cached_property
    def _sections(self) -> Sections:
        return Sections(self._document)

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self._document)

    def select(self, page: Page, part: Part) -> Page:
        with self._lock:  # or calls that come together would each do the same work
            return self._select(page, part)

    def _select(self, page: Page, part: Part) -> Page:
        notes: list[Notice] = []
        total = len(self.markdown)
        first, stop = self._scope(page, part, notes)
        start = part.start_index or first
        if part.start_index and not first <= start < stop:
            raise InvalidRequest(_outside(first, stop, total))
        offsets: list[int] = []
        if part.query:
            text, offsets = self._passages.best(part.query, start, stop, part.max_chars or QUERY_CHARS)
            end = stop
            notes.append(_about_passages(stop - start) if text else _NO_PASSAGES)
        elif part.outline:
            text, end = self._sections.outline(start, stop, part.max_chars)
            offsets = [heading.start for heading in self._document.headings if start <= heading.start < end]
            notes.append(_about_outline(total) if text else _no_outline(stop - start))
        else:
            text, end = piece(self._document, start, stop, part.max_chars or 2 * total + 1000)
            if (start, end) == (0, total):
                return replace(page, notices=(*page.notices, *notes))
        if self._document.is_overgrown:
            notes.append(_OVERGROWN)
        if end < stop:
            offsets.append(end)
            notes.append(Notice("more", f"{stop - end} characters are left.", _GO_ON, start_index=end))
        elif part.start_index:
            notes.append(Notice("last_part", "This is the last part."))
        return replace(
            page,
            markdown=text if end < stop else text.rstrip(),
            notices=(*page.notices, *notes),
            anchors={},
            offsets=tuple(offsets),
            total_chars=total,
            remaining_chars=stop - end,
            next_start_index=end if end < stop else None,
        )

    def _scope(self, page: Page, part: Part, notes: list[Notice]) -> tuple[int, int]:
        whole = span = (0, len(self.markdown))
        if part.section:
            span, *others = self._sections.named(part.section, page.anchors)
            if others:
                fact = f"This is the first of {len(others) + 1} that match."
                notes.append(Notice("several_sections", fact, "Name another as 'Parent > Heading'."))
        elif part.fragment and not (part.query or part.outline):
            # A fragment often just comes with a link, so it never narrows a search or an outline.
            span = self._sections.at_fragment(part.fragment, page.anchors) or whole
        if span != whole:
            fact = f"This section is {span[1] - span[0]} of the page's {whole[1]} characters."
            notes.append(
                Notice("section", fact, "" if part.section else "For all of it, read its URL with no #fragment.")
            )
        return span


_GO_ON = "To go on, repeat this call with {start_index}"
_OVERGROWN = Notice("overgrown", f"Only the first {MAX_LANDMARKS} headings, code blocks and tables are recognised.")
_NO_PASSAGES = Notice(
    "no_passages", "No passage has any of these words.", "Try others, in the page's language, or ask for the {outline}."
)


def _about_passages(chars: int) -> Notice:
    advice = "To read on from one, pass its 'at' number as {start_index}."
    return Notice("passages", f"These are the best passages of {chars} characters.", advice)


def _about_outline(chars: int) -> Notice:
    advice = "Pass a heading as {section}, or its 'at' number as {start_index}."
    return Notice("outline", f"This outlines a page of {chars} characters.", advice)


def _no_outline(chars: int) -> Notice:
    advice = "Use {query}, or read them in order."
    return Notice("no_outline", f"There are no headings in these {chars} characters.", advice)


def _outside(first: int, stop: int, total: int) -> Notice:
    if (first, stop) == (0, total):
        fact, advice = f"start_index is past the end: the page has {stop} characters.", ""
    else:
        fact = f"start_index is outside this section, which runs from {first} to {stop}."
        advice = "To read elsewhere, leave out the {section} or the URL's #fragment."
    return Notice("bad_offset", fact, advice)
