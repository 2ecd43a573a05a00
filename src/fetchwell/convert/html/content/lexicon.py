"""Linear scores over hashed names and words: what the training pages taught about each token."""

from dataclasses import dataclass

import numpy as np

from fetchwell.convert.html.content.arrays import Floats
from fetchwell.convert.html.content.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Weights, indexed by slot."""

    name: Floats
    """Of tags, classes and ids, summed over all the elements above a block."""
    element: Floats
    """Of the same names, judging each element alone."""
    thread: Floats
    """As `name`, learned from forums alone: there, a comment is content."""
    word: Floats
    page_type: Floats
    """Of the evidence in `page_type`, with a column for each type."""


def damping(tokens: Tokens, owners: int) -> Floats:
    """What each owner's sum is multiplied by, so that many tokens count for more than few, but not in proportion."""
    return 1 / np.sqrt(np.bincount(tokens.owner, minlength=owners) + 1)


def score(tokens: Tokens, weights: Floats, owners: int) -> Floats:
    """The sum of the weights of each owner's tokens."""
    return np.bincount(tokens.owner, weights.take(tokens.slot), owners).astype(np.float64, copy=False)
