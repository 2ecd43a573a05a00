"""The small network that scores a passage by its features. `python -m training.ranking network` fits it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from fetchwell.excerpt.search.vectors import Floats, product

NETWORK = Path(__file__).with_name("network.npz")


@dataclass(frozen=True)
class PassageNetwork:
    """One hidden layer beside a linear one. A score is the logarithm of the odds that the passage is the answer."""

    low: Floats
    high: Floats
    """Each feature's range in training. Beyond it the network would only guess, so features are held within it."""
    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, features: Floats) -> Floats:
        """`features` has a row for each passage."""
        inputs = np.clip(features, self.low, self.high)
        layer = np.tanh(product(inputs, self.hidden) + self.bias)
        scores: Floats = (inputs * self.linear).sum(axis=1) + (layer * self.output).sum(axis=1)
        return scores

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))


@cache
def shipped_network() -> PassageNetwork:
    with np.load(NETWORK, allow_pickle=False) as arrays:
        return PassageNetwork(**arrays)
