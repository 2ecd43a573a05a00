"""The scores that need no training: BM25, and the bonus for having exactly what was asked for."""

import numpy as np

from fetchwell.excerpt.search.matching import Matches
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats, product

_K1, _B = 0.9, 0.4
_STEM_WEIGHT, _PAIR_WEIGHT, _CHARACTER_PAIR_WEIGHT = 0.7, 0.4, 2.0


def specificity(counts: Floats) -> Floats:
    """BM25's inverse document frequency of each row, scaled to 1 for what no text has. Counts may be fractions."""
    texts, holding = counts.shape[1], np.minimum(counts, 1).sum(axis=1)
    scaled: Floats = (np.log1p((texts - holding + 0.5) / (holding + 0.5)) / np.log(2 + 2 * texts)).astype(np.float32)
    return scaled


def bm25(weights: Floats, counts: Floats, length: Floats) -> Floats:
    return product(weights, counts / (counts + _K1 * (1 - _B + _B * length / length.mean())))


def pair_weights(query: Query, matches: Matches) -> Floats:
    """In a script without spaces, it is pairs of characters that make words."""
    weights = [
        (_CHARACTER_PAIR_WEIGHT if len(query.terms[a] + query.terms[b]) == 2 else _PAIR_WEIGHT)
        * min(query.weights[a], query.weights[b])
        for a, b in query.pairs
    ]
    return np.array(weights, np.float32) * specificity(matches.pairs)


def pair_score(query: Query, matches: Matches) -> Floats:
    return bm25(pair_weights(query, matches), matches.pairs, matches.length)


def wording_score(query: Query, matches: Matches) -> Floats:
    """By the query's words, their stems and their pairs. It works in any language."""
    exact = bm25(query.weights * specificity(matches.exact), matches.exact, matches.length)
    stem = bm25(query.weights * specificity(matches.stem), matches.stem, matches.length)
    return exact + np.float32(_STEM_WEIGHT) * stem + pair_score(query, matches)


def exactness(query: Query, matches: Matches) -> Floats:
    """1 each for having the whole query, one of its literals, and all its words. Texts that have the same share it."""
    has = np.vstack([matches.phrases, matches.exact[query.is_subject].all(axis=0)])
    shares: Floats = (has / np.maximum(has.sum(axis=1, keepdims=True), 1)).sum(axis=0, dtype=np.float32)
    return shares
