"""A table of named features, with a row per feature and a column per block."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import BATCH_BLOCKS, Floats

Names = str | tuple[str, ...]
"""The name of one row, or those of a stack of rows."""

Rows = dict[Names, NDArray[Any]]

_LEAST, _MOST = np.float32(-12), np.float32(12)


class _NarrowRows(Rows):
    """Keeps no more of each number than the network is given, which halves the memory for a long page."""

    def __setitem__(self, names: Names, rows: NDArray[Any]) -> None:
        super().__setitem__(names, rows.astype(np.float32) if rows.itemsize > 4 else rows)


class FeatureTable:
    """Collects features by name. The rows come out as those of `page`, `plain` and `amounts`, in the order set."""

    def __init__(self, columns: int) -> None:
        self._columns = columns
        self.page: dict[str, float] = {}
        """Numbers that hold for every column."""
        self.plain: Rows = {} if columns <= BATCH_BLOCKS else _NarrowRows()
        """Shares, flags and scores."""
        self.amounts: Rows = {} if columns <= BATCH_BLOCKS else _NarrowRows()
        """Counts and distances. They are never negative, and go in on a logarithmic scale."""

    def names(self) -> list[str]:
        names = list(self.page)
        for key, rows in (*self.plain.items(), *self.amounts.items()):
            stack = [key] if isinstance(key, str) else key
            if rows.size != len(stack) * self._columns:
                raise ValueError(f"{key} names {len(stack)} of {rows.size // self._columns} rows.")
            names += stack
        return names

    def part(self, columns: slice) -> "FeatureTable":
        if (count := len(range(self._columns)[columns])) == self._columns:
            return self
        part = FeatureTable(count)
        part.page = self.page
        for ours, theirs in ((self.plain, part.plain), (self.amounts, part.amounts)):
            theirs.update({names: rows[..., columns] for names, rows in ours.items()})
        return part

    def values(self) -> Floats:
        page = np.array(list(self.page.values()), np.float32).repeat(self._columns)
        table = np.concatenate([page, *self.plain.values(), *self.amounts.values()], axis=None, dtype=np.float32)
        amounts = table[-sum([amount.size for amount in self.amounts.values()]) :]
        amounts += 1
        np.log(amounts, out=amounts)  # which is several times quicker than log1p
        return table.clip(_LEAST, _MOST, out=table).reshape(-1, self._columns)


def each(pattern: str, *axes: Iterable[object]) -> tuple[str, ...]:
    """The names of a stack of rows: the pattern filled with every combination, the last axis changing fastest."""
    return tuple(pattern.format(*parts).lower() for parts in product(*axes))
