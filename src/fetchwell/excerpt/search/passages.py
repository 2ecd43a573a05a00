"""The passages of one text: what a query finds in them, and how they are shown."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fetchwell.excerpt.document import Document, Heading, without_addresses
from fetchwell.excerpt.paging import mended
from fetchwell.excerpt.search.cutting import passage_starts
from fetchwell.excerpt.search.matching import Flags, Matches, PerText, TextIndex
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats

_MAX_PATH_CHARS = 160
_MAX_TITLE_CHARS = 30
# Names, lists, asides, formulae and percentages
_MARKS = [re.compile(pattern) for pattern in (r" [A-Z](?<=[a-z,] .)", ",", r"\(", r"[$\\=_{]", "%")]


@dataclass(frozen=True)
class Findings(PerText):
    """All that the ranking knows of each passage."""

    text: Matches
    heading: Matches
    """For the path of headings above the passage."""
    earlier: Floats
    """For each term, how many passages of the page have it, up to this one."""
    marks: Floats
    """For each kind of mark, how many the passage has."""
    opens_block: Flags
    opens_section: Flags
    position: Floats
    """From 0 at the start of the page to 1 at its end."""
    rank: Floats
    """How many passages of the page come before it."""
    sections: Floats
    """How many the page has."""


class Passages:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.starts = passage_starts(document)
        text, starts = document.text, self.starts[:-1]
        tops = [heading for heading in document.headings if not heading.parent]
        self._title = tops[0] if len(tops) == 1 else None
        texts = [without_addresses(text[start:end]) for start, end in pairwise(self.starts)]
        self._texts = TextIndex(texts)
        self._marks = np.array([[len(mark.findall(each)) for each in texts] for mark in _MARKS], np.float32)
        self._sections = np.array([document.headings_up_to(start) for start in starts], np.intp)
        self._headings = TextIndex(["", *(self._path(heading, title_chars=0) for heading in document.headings)])
        self._opens_section = np.diff(self._sections, prepend=-1) > 0
        after_gap = np.array([text.endswith(("\n\n", "\n\r\n"), 0, start) for start in starts], np.bool_)
        self._opens_block = self._opens_section | after_gap

    def places(self, start: int, stop: int) -> slice:
        """The numbers of the passages that lie, even in part, between two offsets."""
        return slice(bisect_right(self.starts, start) - 1, bisect_left(self.starts, stop))

    def find(self, query: Query) -> Findings:
        matches = self._texts.match(query)
        return Findings(
            text=matches,
            heading=self._headings.match(query)[self._sections],
            earlier=np.cumsum(matches.stem > 0, axis=1, dtype=np.float32),
            marks=self._marks,
            opens_block=self._opens_block,
            opens_section=self._opens_section,
            position=np.array(self.starts[:-1], np.float32) / self.starts[-1],
            rank=np.arange(len(self._sections), dtype=np.float32),
            sections=np.full(len(self._sections), self._opens_section.sum(), np.float32),
        )

    def section_of(self, place: int) -> int:
        return int(self._sections[place])

    def path_at(self, offset: int) -> str:
        heading = self.document.heading_over(offset)
        return self._path(heading, _MAX_TITLE_CHARS) if heading else ""

    def body(self, start: int, end: int, max_chars: int) -> str:
        """The text between two offsets, fit to stand alone, less a first heading that its path says in full."""
        heading = self.document.heading_over(start)
        if heading and heading.start == start and heading.source.strip() in self.path_at(start):
            start = min(heading.body, end)
        return mended(self.document, start, end, max_chars).lstrip("\r\n").rstrip()

    def _path(self, heading: Heading, title_chars: int) -> str:
        """A heading over all the others is the page's title, which tells no passage from another."""
        steps = (step for step in heading.path if step is not self._title or len(step.title) <= title_chars)
        path = " > ".join(step.title for step in steps if step.title)
        return f"…{path[-_MAX_PATH_CHARS:]}" if len(path) > _MAX_PATH_CHARS else path
