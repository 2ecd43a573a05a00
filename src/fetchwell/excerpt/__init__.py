"""From a Page to the part of it that was asked for. No I/O. Every offset counts characters of the whole Markdown."""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import MAX_QUERY_CHARS, QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.excerpt.document import MAX_LANDMARKS, Document
from fetchwell.excerpt.paging import piece
from fetchwell.excerpt.search import Passages
from fetchwell.excerpt.sections import Sections
from fetchwell.excerpt.words import words

__all__ = ["Index", "Part"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """What is wanted of a page."""

    max_chars: int | None = None
    start_index: int | None = None
    outline: bool = False
    section: str | None = None
    query: str | None = None
    fragment: str = ""

    def __post_init__(self) -> None:
        for name, least in (("max_chars", 1), ("start_index", 0)):
            if (value := getattr(self, name)) is not None and (type(value) is not int or value < least):
                raise InvalidRequest(f"{name} must be a whole number, {least} or more.")
        for name in ("section", "query"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, str) and value.strip() and len(value) <= MAX_QUERY_CHARS):
                raise InvalidRequest(f"{name} must be text of 1 to {MAX_QUERY_CHARS} characters.")
        if self.query and not words(self.query):
            raise InvalidRequest("query must hold a word or a number. Punctuation is not searched.")
        if self.query and (self.outline or self.start_index):
            raise InvalidRequest("query cannot be combined with outline or start_index. For more, raise max_chars.")

    @property
    def is_follow_up(self) -> bool:
        """Whether its offsets and headings must agree with an earlier call's."""
        return self.start_index is not None or bool(self.outline or self.section or self.query)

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
        notes: list[str] = []
        total = len(self.markdown)
        first, stop = self._scope(page, part, notes)
        start = part.start_index or first
        if part.start_index and not first <= start < stop:
            if (first, stop) == (0, total):
                raise InvalidRequest(f"start_index is past the end: the page has {total} characters.")
            raise InvalidRequest(
                f"start_index is outside this section, which runs from {first} to {stop}. "
                "To read elsewhere, leave out the section or the URL's #fragment."
            )
        if part.query:
            text, end = self._passages.best(part.query, start, stop, part.max_chars or QUERY_CHARS), stop
            notes.append(_PASSAGES.format(stop - start) if text else _NO_PASSAGES)
        elif part.outline:
            text, end = self._sections.outline(start, stop, part.max_chars)
            notes.append(_OUTLINE.format(total) if text else _NO_OUTLINE.format(stop - start))
        else:
            text, end = piece(self._document, start, stop, part.max_chars or 2 * total + 1000)
            if (start, end) == (0, total):
                return replace(page, notices=(*page.notices, *notes))
        if self._document.is_overgrown:
            notes.append(f"Only the first {MAX_LANDMARKS} headings, code blocks and tables are recognised.")
        if end < stop:
            notes.append(f"{stop - end} characters are left. To go on, repeat this call with start_index={end}")
        elif part.start_index:
            notes.append("This is the last part.")
        return replace(
            page,
            markdown=text if end < stop else text.rstrip(),
            notices=(*page.notices, *notes),
            anchors={},
            total_chars=total,
            remaining_chars=stop - end,
            next_start_index=end if end < stop else None,
        )

    def _scope(self, page: Page, part: Part, notes: list[str]) -> tuple[int, int]:
        whole = span = (0, len(self.markdown))
        if part.section:
            span, *others = self._sections.named(part.section, page.anchors)
            if others:
                notes.append(f"This is the first of {len(others) + 1} that match. Name another as 'Parent > Heading'.")
        elif part.fragment and not (part.query or part.outline):
            # A fragment often just comes with a link, so it never narrows a search or an outline.
            span = self._sections.at_fragment(part.fragment, page.anchors) or whole
        if span != whole:
            how = "" if part.section else " Leave the #fragment out of the URL for all of it."
            notes.append(f"This section is {span[1] - span[0]} of the page's {whole[1]} characters.{how}")
        return span


_PASSAGES = "These are the best passages of {} characters. To read on from one, pass its 'at' number as start_index."
_NO_PASSAGES = "No passage has any of these words. Try others, in the page's language, or ask for the outline."
_OUTLINE = "This outlines a page of {} characters. Pass a heading as section, or its 'at' number as start_index."
_NO_OUTLINE = "There are no headings in these {} characters. Use query, or read them in order."
