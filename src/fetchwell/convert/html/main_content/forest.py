"""Boosted decision trees, evaluated for all blocks at once.

Every split of every tree is tested. A split that sends a block right rules out the leaves on its left, and the
block's leaf is the first one not ruled out (the QuickScorer method).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.main_content.arrays import Bytes, Floats, Ints

LEAVES = 16
_BATCH = 512


@dataclass(frozen=True, slots=True)
class Forest:
    feature: Ints
    """As (split, tree)."""
    threshold: Bytes
    left_leaves: NDArray[np.uint16]
    """A bit for each leaf on the left of the split."""
    value: Floats
    """As (tree, leaf)."""

    def predict(self, table: Bytes) -> Floats:
        """The log-odds for each column of the table."""
        batches = range(0, table.shape[1], _BATCH)
        return np.concatenate([self._predict(np.ascontiguousarray(table[:, at : at + _BATCH])) for at in batches])

    def _predict(self, table: Bytes) -> Floats:
        ruled_out = np.zeros((len(self.value), table.shape[1]), np.uint16)
        for feature, threshold, leaves in zip(self.feature, self.threshold, self.left_leaves, strict=True):
            ruled_out |= (table.take(feature, axis=0) > threshold[:, None]) * leaves[:, None]
        leaf = np.bitwise_count(ruled_out & ~(ruled_out + 1)) + np.arange(0, self.value.size, LEAVES)[:, None]
        logits: Floats = self.value.take(leaf).sum(axis=0).astype(np.float64)
        return logits
