"""A table of features, with a row per feature and a column per block."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import Floats

_WIDEST = 12


class Sheet:
    """Collects features. Each is a row, or a stack of rows."""

    def __init__(self, blocks: int) -> None:
        self._blocks = blocks
        self.page: list[float] = []
        """Numbers that hold for every block."""
        self.plain: list[NDArray[Any]] = []
        """Shares, flags and scores."""
        self.amounts: list[NDArray[Any]] = []
        """Counts and distances, which go in on a logarithmic scale."""

    def table(self) -> Floats:
        page = np.repeat(self.page, self._blocks)
        table = np.concatenate([page, *self.plain, *self.amounts], axis=None, dtype=np.float32)
        amounts = table[-sum(amount.size for amount in self.amounts) :]
        np.arcsinh(amounts, out=amounts)
        return table.clip(-_WIDEST, _WIDEST, out=table).reshape(-1, self._blocks)
