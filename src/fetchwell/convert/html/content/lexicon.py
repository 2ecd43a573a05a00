"""Linear scores over hashed names and words: what the training pages taught about each token."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints
from fetchwell.convert.html.content.tokens import SLOTS, Tokens

_BATCH_TOKENS = 2**15


class Weights:
    """A row for each slot that training met. The other slots share a row of zeros, so the table stays in the cache."""

    def __init__(self, slots: Ints, rows: Floats) -> None:
        self.slots = slots
        self._row = np.zeros(SLOTS, np.min_scalar_type(len(slots)))
        self._row[slots] = np.arange(1, len(slots) + 1)
        self._rows = np.zeros((len(slots) + 1, rows.shape[1]), np.float32)
        self._rows[1:] = rows

    def of(self, slots: Ints) -> Floats:
        """As (slot, type of page)."""
        return self._rows.take(self._row.take(slots), axis=0)


class Lexicon(NamedTuple):
    """Each token has a weight for each type of page: a comment is content in a thread, and a price in a shop."""

    name: Weights
    """Of tags, classes and ids, to be summed over all the elements above a block."""
    word: Weights
    page_type: Weights
    """Of the evidence in `page_type`."""


def count_by_owner(tokens: Tokens, owners: int) -> Ints:
    """The owners must be in order."""
    bounds = tokens.owner.searchsorted(np.arange(owners + 1, dtype=tokens.owner.dtype))
    counts: Ints = bounds[1:] - bounds[:-1]
    return counts


def damping(tokens: Tokens, owners: int) -> Floats:
    return damping_of(np.bincount(tokens.owner, minlength=owners))


def damping_of(counts: Ints) -> Floats:
    """What each owner's sum is multiplied by, so that many tokens count for more than few, but not in proportion."""
    damped: Floats = (counts + 1.0) ** -0.5
    return damped


def score(tokens: Tokens, owners: int, weights: Weights, page_type: Floats) -> Floats:
    """The sum of the weights of each owner's tokens, on a page that has these chances of being of each type."""
    return sum_by_owner(tokens, owners, lambda slots: weights.of(slots).dot(page_type))


def sum_by_owner(tokens: Tokens, owners: int, value: Callable[[Ints], Floats | Ints]) -> Floats:
    """The values are worked out in batches, since a long page has a million tokens."""
    sums = np.zeros(owners)
    for start in range(0, len(tokens.slot), _BATCH_TOKENS):
        batch = slice(start, start + _BATCH_TOKENS)
        sums += np.bincount(tokens.owner[batch], value(tokens.slot[batch]), owners)
    return sums
