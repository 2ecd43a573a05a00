"""A table of named features, with a row per feature and a column per block."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import Floats

Names = str | tuple[str, ...]
"""The name of one row, or those of a stack of rows."""

_LARGEST = 12


class FeatureTable:
    """Collects features by name. The rows come out as those of `page`, `plain` and `amounts`, in the order set."""

    def __init__(self, columns: int) -> None:
        self._columns = columns
        self.page: dict[str, float] = {}
        """Numbers that hold for every column."""
        self.plain: dict[Names, NDArray[Any]] = {}
        """Shares, flags and scores."""
        self.amounts: dict[Names, NDArray[Any]] = {}
        """Counts and distances, which go in on a logarithmic scale."""

    def names(self) -> list[str]:
        names = list(self.page)
        for key, rows in (*self.plain.items(), *self.amounts.items()):
            stack = [key] if isinstance(key, str) else key
            if rows.size != len(stack) * self._columns:
                raise ValueError(f"{key} names {len(stack)} of {rows.size // self._columns} rows.")
            names += stack
        return names

    def values(self) -> Floats:
        page = np.repeat(list(self.page.values()), self._columns)
        table = np.concatenate([page, *self.plain.values(), *self.amounts.values()], axis=None, dtype=np.float32)
        amounts = table[-sum(amount.size for amount in self.amounts.values()) :]
        np.arcsinh(amounts, out=amounts)
        return table.clip(-_LARGEST, _LARGEST, out=table).reshape(-1, self._columns)


def each(pattern: str, *axes: Iterable[object]) -> tuple[str, ...]:
    """The names of a stack of rows: the pattern filled with every combination, the last axis changing fastest."""
    return tuple(pattern.format(*parts).lower() for parts in product(*axes))
