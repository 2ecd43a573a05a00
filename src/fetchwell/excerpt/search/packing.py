"""Filling a reply with the best passages that fit, each run of them under a label that says where it is from."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from fetchwell.excerpt.document import without_addresses
from fetchwell.excerpt.paging import piece
from fetchwell.excerpt.search.matching import TextIndex
from fetchwell.excerpt.search.passages import Passages
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.wording import wording_score

_MAX_MISFITS = 20
_MAX_REPEATS = 1000
_RUN_WORDS = 4


class Scope(NamedTuple):
    """A stretch of a text to search."""

    passages: Passages
    start: int
    stop: int
    outside: Callable[[int], str] | None = None
    """For a text that is not the page's Markdown, what its labels say in place of an offset."""


class ChosenPassages:
    """The passages that are chosen from one scope. Neighbours in a section become one span."""

    def __init__(self, scope: Scope, max_chars: int) -> None:
        self.scope = scope
        self._max_chars = max_chars
        self._last_by_first: dict[int, int] = {}
        self._first_by_last: dict[int, int] = {}
        self._sections: set[int] = set()
        self._heart = ""
        self.runs: set[tuple[str, ...]] = set()
        self.is_relevant = False
        """Whether the scope bears on the query at all."""
        self.had_repeats = False

    @property
    def text(self) -> str:
        """In page order. A section's path is said once, over the first of its spans."""
        spans = sorted(self._last_by_first.items())
        sections = groupby(spans, key=lambda span: self.scope.passages.section_of(span[0]))
        shown = (self._shown(*span, with_path=not rank) for _, each in sections for rank, span in enumerate(each))
        return self._heart or "\n\n".join(shown)

    @property
    def offsets(self) -> list[int]:
        return [self.scope.passages.starts[first] for first in sorted(self._last_by_first)]

    def runs_of(self, place: int) -> set[tuple[str, ...]]:
        """Its runs of words, by which a repeat is known however the two pages were cut."""
        passages = self.scope.passages
        start, end = passages.starts[place : place + 2]
        heading = passages.document.heading_over(start)
        start = heading.body if heading and start < heading.body < end else start
        words = without_addresses(passages.document.text[start:end]).casefold().split()
        return {tuple(words[at : at + _RUN_WORDS]) for at in range(max(len(words) - _RUN_WORDS, 0) + 1)}

    def add(self, place: int, room: int) -> int | None:
        """Take a passage if it fits, and say how many characters that took."""
        section_of = self.scope.passages.section_of
        section = section_of(place)
        first, last = self._first_by_last.get(place - 1, place), self._last_by_first.get(place + 1, place)
        first, last = (end if section_of(end) == section else place for end in (first, last))
        absorbed = [(start, end) for start, end in ((first, place - 1), (place + 1, last)) if start <= end]
        cost = len(self._shown(first, last, with_path=section not in self._sections)) + 2 * bool(self._sections)
        cost += 2 * bool(self.scope.outside and not self._sections)  # it follows the page's own passages
        cost -= sum(len(self._shown(*span, with_path=False)) + 2 for span in absorbed)
        if cost > room:
            return None
        for start, end in absorbed:
            del self._last_by_first[start], self._first_by_last[end]
        self._last_by_first[first], self._first_by_last[last] = last, first
        self._sections.add(section)
        return cost

    def add_heart(self, place: int, query: Query) -> None:
        """When not even the best passage fits, take the piece of it with the most of the query in it."""
        passages = self.scope.passages
        start, stop = passages.starts[place : place + 2]
        label = self._label(start, with_path=True)
        label = label if len(label) <= self._max_chars // 2 else ""
        pieces = []
        while start < stop:
            text, start = piece(passages.document, start, stop, self._max_chars - len(label))
            pieces.append(text.rstrip())
        best = pieces[wording_score(query, TextIndex(pieces).match(query)).argmax()]
        self._last_by_first[place], self._heart = place, label + best

    def _shown(self, first: int, last: int, *, with_path: bool) -> str:
        passages = self.scope.passages
        start, end = passages.starts[first], passages.starts[last + 1]
        return (self._label(start, with_path=with_path) + passages.body(start, end, self._max_chars)).rstrip()

    def _label(self, start: int, *, with_path: bool) -> str:
        path = self.scope.passages.path_at(start) if with_path else ""
        where = self.scope.outside(start) if self.scope.outside else f"at {start}"
        return f"[{path}, {where}]\n" if path else f"[{where}]\n"


def pack(
    choices: Sequence[ChosenPassages], ranked: Iterable[tuple[ChosenPassages, int]], query: Query, max_chars: int
) -> None:
    """Fill the choices. `ranked` gives one of them and the number of a passage in its scope, best first."""
    room, misfits, repeats = max_chars, 0, 0
    for choice, place in ranked:
        if misfits > _MAX_MISFITS or repeats > _MAX_REPEATS:
            break
        runs = choice.runs_of(place) if len(choices) > 1 else set()
        # One new word or number is enough to keep a passage: it may be just what the pages disagree on.
        if any(runs <= other.runs for other in choices if other is not choice or choice.scope.outside):
            choice.had_repeats = True
            repeats += 1
        elif (cost := choice.add(place, room)) is not None:
            choice.runs |= runs
            room -= cost
        elif room < max_chars:
            misfits += 1
        else:
            choice.add_heart(place, query)
            break
