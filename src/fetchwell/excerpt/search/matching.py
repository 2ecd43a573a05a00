"""How each of many texts matches each term of a query: to the letter, by its stem, and by meaning.

Texts meet only a few queries, so they get no inverted index. They are one array of word numbers, which a term scans.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import UNKNOWN, Floats, Integers, product, word_table
from fetchwell.excerpt.words import words

Flags = NDArray[np.bool_]

STEM_SIMILARITY = 0.9
_CHANCE_SIMILARITY = 0.35  # unrelated words seldom come nearer than this
_WINDOW_WORDS = 17


@dataclass(frozen=True)
class PerText:
    """Arrays whose last axis runs over the same texts."""

    def __getitem__(self, texts: slice | Integers) -> Self:
        values = (getattr(self, item.name) for item in fields(self))
        return type(self)(*(each[texts] if isinstance(each, PerText) else each[..., texts] for each in values))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        groups = ([getattr(part, item.name) for part in parts] for item in fields(cls))
        return cls(*(it[0].joined(it) if isinstance(it[0], PerText) else np.concatenate(it, -1) for it in groups))


@dataclass(frozen=True)
class Matches(PerText):
    exact: Floats
    """For each term, how often each text has it."""
    stem: Floats
    """The same for words that start as the term does."""
    near: Floats
    """The same for words of like meaning too, which count as a fraction."""
    nearest: Floats
    """For each term, the similarity of the text's most similar word."""
    pairs: Floats
    """For each pair of neighbouring terms, how often each text has it."""
    phrases: Flags
    """Whether each text has the whole query, and then each of its literals."""
    window: Floats
    """The most weight of terms that the text has close together."""
    meaning: Floats
    """The sum of each word's weight times its similarity to the whole query."""
    mass: Floats
    """The sum of each word's squared weight, by whose root `meaning` grows in a longer text."""
    length: Floats
    rarity: Floats
    """The mean rarity of the text's words."""
    numbers: Floats
    """How many of the text's words are numbers."""


class TextIndex:
    def __init__(self, texts: Iterable[str]) -> None:
        # The empty word ends each text, so that none is empty and no phrase spans two.
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        tokens, starts = array("i"), []
        for text in texts:
            starts.append(len(tokens))
            tokens.extend(map(numbers.__getitem__, words(text)))
            tokens.append(numbers[""])
        self._words = sorted(numbers)
        """In order, so that the words with one stem lie together."""
        self._tokens = np.argsort([numbers[word] for word in self._words]).astype(np.int32)[np.asarray(tokens)]
        self._edges = np.array([*starts, len(tokens)], np.intp)
        self._starts = self._edges[:-1]

        table = word_table()
        rows = table.rows(self._words)
        self._known = np.flatnonzero(rows != UNKNOWN)
        self._rows = rows[self._known]
        self._weights = np.where(rows == UNKNOWN, 0, table.weight[rows])
        self._length = np.diff(self._edges).astype(np.float32)
        self._mass = self._sums(self._weights**2)
        self._rarity = self._sums(table.rarity[rows]) / self._length
        self._numbers = self._sums(np.array([word.isdigit() for word in self._words]))

    def __len__(self) -> int:
        return len(self._starts)

    def match(self, query: Query) -> Matches:
        exact, stem, near, nearest = np.zeros((4, len(query.terms), len(self._starts)), np.float32)
        *similarities, to_query = self._similarities(np.vstack([query.vectors, query.meaning]))
        window = np.zeros(len(self._tokens), np.float32)
        places = []
        for term, similarity in enumerate(similarities):
            same = self._range(query.terms[term])
            alike = self._range(root, "\U0010ffff") if (root := query.stems[term]) else same
            similarity[alike] = np.maximum(similarity[alike], STEM_SIMILARITY)
            similarity[same] = 1
            places.append(self._places(alike))
            exact[term], stem[term] = self._counts(self._places(same)), self._counts(places[term])
            near[term] = self._sums(above_chance(similarity))
            nearest[term] = np.maximum.reduceat(similarity.take(self._tokens), self._starts)
            window += query.weights[term] * self._around(places[term])
        pairs = [self._counts(np.intersect1d(places[a], places[b] - 1, assume_unique=True)) for a, b in query.pairs]
        return Matches(
            exact=exact,
            stem=stem,
            near=near,
            nearest=nearest,
            pairs=np.array(pairs, np.float32).reshape(-1, len(self._starts)),
            phrases=np.array([self._has(phrase) for phrase in (query.words, *query.literals.values())]),
            window=np.maximum.reduceat(window, self._starts),
            meaning=self._sums(self._weights * to_query),
            mass=self._mass,
            length=self._length,
            rarity=self._rarity,
            numbers=self._numbers,
        )

    def _similarities(self, vectors: Floats) -> Floats:
        """Of each vector to each of our words."""
        found = np.zeros((len(vectors), len(self._words)), np.float32)
        found[:, self._known] = product(vectors, word_table().vectors(self._rows).T)
        return found

    def _range(self, word: str, ending: str = "") -> slice:
        """The numbers of the words from `word` to `word + ending`."""
        return slice(bisect_left(self._words, word), bisect_right(self._words, word + ending))

    def _places(self, numbers: slice) -> Integers:
        return np.flatnonzero((self._tokens >= numbers.start) & (self._tokens < numbers.stop))

    def _counts(self, places: Integers) -> Integers:
        """How many of these places, which are in order, lie in each text."""
        before = places.searchsorted(self._edges)
        return before[1:] - before[:-1]

    def _sums(self, value_of_word: NDArray[Any]) -> Floats:
        sums: Floats = np.add.reduceat(value_of_word.take(self._tokens), self._starts, dtype=np.float32)
        return sums

    def _around(self, places: Integers) -> Flags:
        covered = np.zeros(len(self._tokens) + _WINDOW_WORDS, np.bool_)
        for step in range(_WINDOW_WORDS):
            covered[step:][places] = True
        return covered[_WINDOW_WORDS // 2 :][: len(self._tokens)]

    def _has(self, phrase: list[str]) -> Flags:
        places = self._places(self._range(phrase[0]))
        for step, word in enumerate(phrase[1:], 1):
            numbers, following = self._range(word), self._tokens[places + step]
            places = places[(following >= numbers.start) & (following < numbers.stop)]
        return self._counts(places) > 0


def above_chance(similarity: Floats) -> Floats:
    """From 0 for words that are no more alike than by chance, to 1 for the same word."""
    scaled: Floats = np.maximum(similarity - _CHANCE_SIMILARITY, 0) / np.float32(1 - _CHANCE_SIMILARITY)
    return scaled


def similarity_to_query(meaning: Floats, mass: Floats) -> Floats:
    """Much like the cosine of the query and a text's mean vector, which would be costly to keep for every text."""
    similarity: Floats = meaning / np.sqrt(mass + np.float32(1e-3))
    return similarity
