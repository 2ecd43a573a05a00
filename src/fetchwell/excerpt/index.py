"""Finding a part of a page. Every offset counts characters of the whole Markdown."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from fetchwell.core.errors import InvalidRequest, Timeout
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern
from fetchwell.core.regions import Region
from fetchwell.excerpt.document import MAX_LANDMARKS, Document
from fetchwell.excerpt.paging import piece
from fetchwell.excerpt.part import Part, part_of
from fetchwell.excerpt.rest import Rest
from fetchwell.excerpt.sections import Sections
from fetchwell.system.forks import no_fork

if TYPE_CHECKING:
    from fetchwell.excerpt.json.index import JsonIndex
    from fetchwell.excerpt.search import Passages, Scope

_JSON_FENCE = lazy_pattern(r"(`{3,})json\n")


class Index:
    """What has been worked out about one text. Keep it to make the next part of that text quick."""

    def __init__(self, markdown: str, rest: Sequence[Region] = ()) -> None:
        self.markdown = markdown
        self._rest = Rest(rest)
        self._rest_index = Index(self._rest.text) if rest else None
        self._json_span = _json_span(markdown)
        landmarks = 0 if self._json_span else min(markdown.count("\n"), MAX_LANDMARKS)
        self.weight = 2048 + (4 if self._json_span else 2) * len(markdown) + 200 * landmarks
        """Roughly the most that it can grow to, in bytes."""
        self.weight += self._rest_index.weight + len(self._rest.text) if self._rest_index else 0
        self._lock = threading.RLock()
        self._passages: Passages | None = None

    @property
    def is_json(self) -> bool:
        return self._json_span is not None

    @cached_property
    def _document(self) -> Document:
        return Document(self.markdown)

    @cached_property
    def _sections(self) -> Sections:
        return Sections(self._document)

    @cached_property
    def _json(self) -> "JsonIndex":
        with no_fork:
            from fetchwell.excerpt.json.index import JsonIndex
        return JsonIndex(self._json_span)

    def _scope(self, start: int, stop: int) -> "Scope":
        with no_fork:
            from fetchwell.excerpt.search import Passages, Scope
        with self._lock:
            self._passages = self._passages or Passages(self._document)
            return Scope(self._passages, start, stop)

    def searchable(self, page: Page, part: Part) -> "tuple[Page, list[Scope]]":
        """Where a query looks, and the page with what the caller must know of that."""
        if found := self._from_rest(page, part):
            return Index(found.markdown).searchable(found, part)
        notes = [_OVERGROWN] if self._document.is_overgrown else []
        scopes = [self._scope(*self._span(page, part, notes))]
        if self._rest_index and not part.section:
            scopes.append(self._rest_index._scope(0, len(self._rest.text))._replace(outside=self._rest.label_at))
        return replace(page, notices=(*page.notices, *notes)), scopes

    def has_section(self, page: Page, part: Part) -> bool:
        return bool(self._sections.find(part, page.anchors))

    def _from_rest(self, page: Page, part: Part) -> Page | None:
        is_missing = self._rest_index and part.names_a_section and not self.has_section(page, part)
        return self._rest.page_with(page, part) if is_missing else None

    def select(self, page: Page, part: Part, shown: set[str] | None = None) -> Page:
        """`shown` has the JSON records that other pages of the reply gave, and gains this one's."""
        with self._lock:  # or calls that come together would each do the same work
            if part.json_path or (self._json_span and (part.query or part.outline) and not part.section):
                found, is_final = self._json.select(page, part, set() if shown is None else shown)
                if is_final:
                    return found
                if part.json_path:
                    return Index(found.markdown)._select_text(found, part)
            return self._select_text(page, part)

    def _select_text(self, page: Page, part: Part) -> Page:
        if part.query:
            with no_fork:
                from fetchwell.excerpt.answers import answer
            return answer([self.searchable(page, part)], part.query, part.max_chars or QUERY_CHARS)[0]
        if outside := self._from_rest(page, part):
            return select_part(outside, part)
        notes: list[Notice] = []
        total = len(self.markdown)
        first, stop = self._span(page, part, notes)
        start = part.start_index or first
        if part.start_index and not first <= start < stop:
            if page.is_late and start >= total:
                raise Timeout(_TOO_FAR)
            raise InvalidRequest(_outside(first, stop, total))
        overgrown = [_OVERGROWN] if self._document.is_overgrown else []
        offsets: list[int] = []
        if part.outline:
            text, end = self._sections.outline(start, stop, part.max_chars)
            offsets = [heading.start for heading in self._document.headings if start <= heading.start < end]
            notes.append(_about_outline(total) if text else _no_outline(stop - start))
        else:
            text, end = piece(self._document, start, stop, part.max_chars or 2 * total + 1000)
            if (start, end) == (0, total):
                return replace(page, notices=(*page.notices, *notes))
        notes += overgrown
        left = (page.estimated_chars or stop) - end
        if end < stop:
            offsets.append(end)
            fact = f"{'About ' * bool(page.estimated_chars)}{left} characters are left."
            notes.append(Notice("more", fact, _GO_ON, start_index=end))
            if self._json_span and not (part.start_index or part.json_path):
                notes.append(_LONG_JSON)
        elif part.start_index and not (page.progress and page.truncated):
            notes.append(Notice("last_part", "This is the last part."))
        found = part_of(page, text if end < stop else text.rstrip(), notes, offsets)
        return replace(found, remaining_chars=left, next_start_index=end if end < stop else None)

    def _span(self, page: Page, part: Part, notes: list[Notice]) -> tuple[int, int]:
        whole = span = (0, len(self.markdown))
        if part.section:
            span, *others = self._sections.named(part.section, page.anchors)
            if others:
                fact = f"This is the first of {len(others) + 1} that match."
                notes.append(Notice("several_sections", fact, "Name another as 'Parent > Heading'."))
        elif part.names_a_section:
            span = self._sections.at_fragment(part.fragment, page.anchors) or whole
        if span != whole:
            fact = f"This section is {span[1] - span[0]} of the page's {whole[1]} characters."
            notes.append(
                Notice("section", fact, "" if part.section else "For all of it, read its URL with no #fragment.")
            )
        return span


def select_part(page: Page, part: Part) -> Page:
    """For a page of which only one part will be asked."""
    return Index(page.markdown, page.rest).select(page, part)


def _json_span(markdown: str) -> slice | None:
    """Where the JSON lies, if the page is one block of it and nothing else."""
    if not (opener := _JSON_FENCE.match(markdown)):
        return None
    fence = opener[1]
    is_all = markdown.find(fence, opener.end()) == len(markdown) - len(fence)
    return slice(opener.end(), -len(fence) - 1) if is_all else None


_GO_ON = "To go on, repeat this call with {start_index}"
_OVERGROWN = Notice("overgrown", f"Only the first {MAX_LANDMARKS} headings, code blocks and tables are recognised.")
_TOO_FAR = Notice("deadline", "That offset was not reached in time.", "Ask for {pages}, or raise {timeout_secs}.")
_LONG_JSON = Notice("json", "This is JSON.", "Its {outline} is its shape, and {json_path} selects values.")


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
