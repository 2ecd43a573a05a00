"""The passages that best match a query, by BM25.

A page meets only a few queries, so it gets no inverted index: counting a term in each passage's folded text is quicker.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, repeat

from fetchwell.excerpt.document import Document, without_addresses
from fetchwell.excerpt.paging import cut, mended, piece
from fetchwell.excerpt.words import words

_PASSAGE_CHARS = 700
_MAX_WORDS = 48
_K1, _B = 0.9, 0.4
_STEM_WEIGHT, _PAIR_WEIGHT, _CHARACTER_PAIR_WEIGHT, _FRAMING_WEIGHT = 0.7, 0.4, 2.0, 0.25
# What makes a question a question is rare in the page that answers it, so rarity alone would prize it.
_FRAMING = frozenset(
    words(
        "what which who whom when where why how do does did is are was were can could should would will "
        "i me my we you it this that there a an the of to in on for with about and or"
    )
)
# Passages this far below the best are noise, which the reader would pay for.
_FLOOR = 0.2
_MAX_MISFITS = 20
_MAX_PATH_CHARS = 160
# A rough stem will do, since it is only a second chance: common Latin-script endings, or else the last few letters.
_ENDING = re.compile(
    r"(?<=\w{3})(?:ations?|ions?|ing|ies|ied|ers?|e[dsnm]?|ly|y|s)$"
    r"|(?<=[^\x00-\x7f]{4})\w{1,2}$|(?<=[^\x00-\x7f]{5})\w{3}$"
)


class Passages:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts: list[int] = []
        self._folded: list[str] = []
        text = document.text
        for first, stop, title in _stretches(document):
            start = first
            while start < stop:
                end = cut(document, start, stop, _PASSAGE_CHARS)
                heading = title if start > first else ""  # the first passage holds it already
                self._starts.append(start)
                self._folded.append(f" {' '.join(words(f'{heading} {without_addresses(text[start:end])}'))} ")
                start = end
        self._starts.append(len(text))
        mean = sum(map(len, self._folded)) / max(len(self._folded), 1)
        self._damping = [_K1 * (1 - _B + _B * len(folded) / mean) for folded in self._folded]

    def best(self, query: str, start: int, stop: int, max_chars: int) -> tuple[str, list[int]]:
        """The best passages between two offsets that fit, in page order under their heading paths, and their starts."""
        scores = self._scores(query, bisect_left(self._starts, start), bisect_left(self._starts, stop))
        ranked = sorted(scores, key=lambda place: (-scores[place], place))
        chosen: list[int] = []
        room, misfits = max_chars, 0
        for place in ranked:
            if scores[place] < _FLOOR * scores[ranked[0]] or misfits > _MAX_MISFITS:
                break
            size = len(self._shown(self._starts[place], self._starts[place + 1], max_chars)) + 2
            if size <= room:
                chosen.append(place)
                room -= size
            elif chosen:
                misfits += 1
            else:
                return self._heart_of(place, query, max_chars), [self._starts[place]]
        spans = self._joined(sorted(chosen))
        return "\n\n".join(self._shown(start, end, max_chars) for start, end in spans), [start for start, _ in spans]

    def _scores(self, query: str, low: int, high: int) -> dict[int, float]:
        passages = self._folded[low:high]
        scores: dict[int, float] = {}
        for term, weight in _terms(query).items():
            counts = [(place, n) for place, n in enumerate(map(str.count, passages, repeat(term)), low) if n]
            weight *= math.log(1 + (len(passages) - len(counts) + 0.5) / (len(counts) + 0.5))
            for place, count in counts:
                scores[place] = scores.get(place, 0) + weight * count / (count + self._damping[place])
        return scores

    def _joined(self, places: list[int]) -> list[tuple[int, int]]:
        """Neighbours under one heading become one span."""
        spans: list[tuple[int, int]] = []
        for place in places:
            start, end = self._starts[place], self._starts[place + 1]
            heading = self._document.heading_over(start)
            if spans and spans[-1][1] == start and not (heading and heading.start == start):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _shown(self, start: int, end: int, max_chars: int) -> str:
        heading = self._document.heading_over(start)
        label = self._label(start)
        if heading and heading.start == start and heading.source.strip() in label:
            start = min(heading.body, end)  # no need to say it twice
        return (label + mended(self._document, start, end, max_chars).lstrip("\r\n")).rstrip()

    def _label(self, start: int) -> str:
        heading = self._document.heading_over(start)
        path = " > ".join(step.title for step in heading.path) if heading else ""
        if len(path) > _MAX_PATH_CHARS:
            path = f"…{path[-_MAX_PATH_CHARS:]}"
        return f"[{path}, at {start}]\n" if path else f"[at {start}]\n"

    def _heart_of(self, place: int, query: str, max_chars: int) -> str:
        """When not even the best passage fits, the piece of it with the most of the query in it."""
        start, stop = self._starts[place : place + 2]
        label = self._label(start) if len(self._label(start)) <= max_chars // 2 else ""
        pieces = []
        while start < stop:
            text, start = piece(self._document, start, stop, max_chars - len(label))
            pieces.append(text.rstrip())
        terms = _terms(query)
        return label + max(pieces, key=lambda text: sum(len(t) for t in terms if t in f" {' '.join(words(text))} "))


def _stretches(document: Document) -> Iterator[tuple[int, int, str]]:
    """The text from each heading to the next, with that heading's title."""
    start, title = 0, ""
    for heading in document.headings:
        yield start, heading.start, title
        start, title = heading.start, heading.title
    yield start, len(document.text), title


def _terms(query: str) -> dict[str, float]:
    """What to count, with its weight: each word, the words that start as it does, and each pair of neighbours."""
    asked = words(query)[:_MAX_WORDS]
    weights = {word: _FRAMING_WEIGHT if word in _FRAMING else 1.0 for word in asked}
    terms = {f" {word} ": weight for word, weight in weights.items()}
    for word in asked:
        if len(word) > 2 and word.isalpha() and word not in _FRAMING:
            terms[f" {_ENDING.sub('', word)}"] = _STEM_WEIGHT
    for a, b in pairwise(asked):
        terms[f" {a} {b} "] = (_CHARACTER_PAIR_WEIGHT if len(a + b) == 2 else _PAIR_WEIGHT) * min(
            weights[a], weights[b]
        )
    return terms
