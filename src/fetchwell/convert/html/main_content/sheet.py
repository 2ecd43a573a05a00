"""A table of features, with a row per feature and a column per block."""

from typing import Any

import numpy as np

from fetchwell.convert.html.main_content.arrays import Floats

_WIDEST = 12


class Sheet:
    """Collects features. Each is a row, a stack of rows, or one number for the whole page."""

    def __init__(self, blocks: int) -> None:
        self._blocks = blocks
        self.plain: list[Any] = []
        """Shares, flags and scores."""
        self.amounts: list[Any] = []
        """Counts and distances, which go in on a logarithmic scale."""

    def table(self) -> Floats:
        features = [*self.plain, *self.amounts]
        rows = [feature.size // self._blocks or 1 for feature in features]
        table = np.empty((sum(rows), self._blocks), np.float32)
        row = 0
        for feature, count in zip(features, rows, strict=True):
            table[row : row + count] = feature.reshape(count, -1) if count > 1 else feature
            row += count
        amounts = table[sum(rows[: len(self.plain)]) :]
        np.arcsinh(amounts, out=amounts)
        return table.clip(-_WIDEST, _WIDEST, out=table)
