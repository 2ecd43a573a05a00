"""A table of features, one byte each, with a row per feature and a column per block."""

from typing import Any

import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes


class Sheet:
    """Collects features by the way they are scaled to a byte. Each is a row, a stack of rows, or one number."""

    def __init__(self, blocks: int) -> None:
        self._blocks = blocks
        self.shares: list[Any] = []
        """From 0 to 1."""
        self.amounts: list[Any] = []
        """From 0 up, on a logarithmic scale."""
        self.scores: list[Any] = []
        """From about -8 to 8."""

    def to_bytes(self) -> Bytes:
        features = [*self.shares, *self.amounts, *self.scores]
        rows = [getattr(feature, "size", 1) // self._blocks or 1 for feature in features]
        table = np.empty((sum(rows), self._blocks), np.float32)
        row = 0
        for feature, count in zip(features, rows, strict=True):
            table[row : row + count] = feature.reshape(count, -1) if count > 1 else feature
            row += count
        first_amount, first_score = sum(rows[: len(self.shares)]), sum(rows[: len(self.shares) + len(self.amounts)])
        shares, amounts, scores = table[:first_amount], table[first_amount:first_score], table[first_score:]
        shares *= 250
        np.log2(np.abs(amounts) + 1, out=amounts)
        amounts *= 14
        scores *= 16
        scores += 128
        return table.clip(0, 255, out=table).astype(np.uint8)
