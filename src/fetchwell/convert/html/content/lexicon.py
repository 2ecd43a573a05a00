"""Linear scores over hashed names and words: what the training pages taught about each token."""

from dataclasses import dataclass

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.tokens import Tokens

PAGE_TYPES = ("article", "forum", "product", "collection", "listing", "service", "documentation")


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Weights, indexed by slot."""

    name: Floats
    """Of tags, classes and ids, summed over all the elements above a block."""
    element: Floats
    """Of the same names, judging each element alone."""
    word: Floats
    page_type: Floats
    """Of the names on a page, with a column for each of `PAGE_TYPES`."""


def damping(tokens: Tokens, owners: int) -> Floats:
    """What each owner's sum is multiplied by, so that many tokens count for more than few, but not in proportion."""
    return 1 / np.sqrt(np.bincount(tokens.owner, minlength=owners) + 1)


def score(tokens: Tokens, weights: Floats, owners: int) -> Floats:
    """The sum of the weights of each owner's tokens."""
    return np.bincount(tokens.owner, weights.take(tokens.slot), owners).astype(np.float64, copy=False)


def page_names(layout: BlockLayout, damped: Floats) -> tuple[Ints, Floats]:
    """The names that tell a page's type, and the strength of each: it grows with the text under the name."""
    share = np.minimum(np.bincount(layout.kind, layout.length_under, layout.kind_count + 1) / layout.total_length, 1)
    share[-1] = 4
    strength = (np.sqrt(share) * damped)[layout.names.owner]
    return layout.names.slot, strength / np.sqrt((strength * strength).sum())
