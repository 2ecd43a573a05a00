"""A query, as the terms to look for."""

import re
from itertools import pairwise

import numpy as np

from fetchwell.excerpt.search.vectors import UNKNOWN, Floats, product, word_table
from fetchwell.excerpt.words import words

_MAX_WORDS = 48
_MAX_LITERALS = 8
_FRAMING_WEIGHT = 0.25
# What makes a question a question is rare in the page that answers it, so rarity alone would prize it.
_FRAMING = frozenset(
    words(
        "what which who whom when where why how do does did is are was were can could should would will "
        "i me my we you it this that there they their a an the of to in on for with about and or "
        "say says tell explain mention please"
    )
)
# A rough stem will do, since it is only a second chance: common Latin-script endings, or else the last few letters.
_ENDING = re.compile(
    r"(?<=\w{3})(?:ations?|ions?|ing|ies|ied|ers?|e[dsnm]?|ly|y|s)$"
    r"|(?<=[^\x00-\x7f]{4})\w{1,2}$|(?<=[^\x00-\x7f]{5})\w{3}$"
)
_QUOTED_OR_WORD = re.compile(r'["“`]([^"“”`]+)["”`]|([!-~]+)')
_CODE_LIKE = re.compile(r"\d|_|[a-z][A-Z]|\w\w(?:\.|::)\w|^--\w")


class Query:
    def __init__(self, text: str) -> None:
        table = word_table()
        self.words = words(text)[:_MAX_WORDS]
        self.terms = list(dict.fromkeys(self.words))
        self.pairs = list(dict.fromkeys(pairwise(map(self.terms.index, self.words))))
        """Neighbouring words, by their places in `terms`."""
        self.stems = [_stem(term) for term in self.terms]
        self.literals = _literals(text)
        """The words of each part that must match to the letter: quotations, identifiers and numbers."""
        self.is_literal = self.words in self.literals.values()

        framing = np.array([term in _FRAMING for term in self.terms])
        self.is_subject = ~framing | framing.all()
        """Which terms say what is asked about."""
        rows = table.rows(self.terms)
        emphasis = np.where(self.is_subject, 1, _FRAMING_WEIGHT).astype(np.float32)
        self.weights: Floats = emphasis * np.sqrt(table.weight[rows])
        self.rarity: Floats = table.rarity[rows]
        self.unknown_share = float(self.weights[rows == UNKNOWN].sum() / self.weights.sum())
        """How much of the query the word table cannot interpret."""
        self.vectors = table.vectors(rows)
        meaning = product(emphasis * table.weight[rows], self.vectors)
        self.meaning: Floats = meaning / (np.linalg.norm(meaning) or 1)


def _stem(term: str) -> str | None:
    return _ENDING.sub("", term) if len(term) > 2 and term.isalpha() and term not in _FRAMING else None


def _literals(text: str) -> dict[str, list[str]]:
    found = (quote or word for quote, word in _QUOTED_OR_WORD.findall(text) if quote or _CODE_LIKE.search(word))
    parts = [(part.strip("?!.,;:"), words(part)[:_MAX_WORDS]) for part in found]
    return dict([part for part in parts if part[1]][:_MAX_LITERALS])
