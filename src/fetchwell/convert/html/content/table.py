"""A table of named features, with a row per feature and a column per block."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import BATCH_BLOCKS, Floats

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
        return self._join([*self.plain.values()], [*self.amounts.values()], self._columns)

    def batches(self) -> Iterator[Floats]:
        """The values, some columns at a time, so that a long page is not held twice."""
        if self._columns <= BATCH_BLOCKS:
            yield self.values()
            return
        for start in range(0, self._columns, BATCH_BLOCKS):
            stop = min(start + BATCH_BLOCKS, self._columns)
            plain, amounts = ([rows[..., start:stop] for rows in part.values()] for part in (self.plain, self.amounts))
            yield self._join(plain, amounts, stop - start)

    def _join(self, plain: list[NDArray[Any]], amounts: list[NDArray[Any]], columns: int) -> Floats:
        page = np.array(list(self.page.values())).repeat(columns)
        table = np.concatenate([page, *plain, *amounts], axis=None, dtype=np.float32)
        scaled = table[-sum([rows.size for rows in amounts]) :]
        np.arcsinh(scaled, out=scaled)
        return table.clip(-_LARGEST, _LARGEST, out=table).reshape(-1, columns)


def each(pattern: str, *axes: Iterable[object]) -> tuple[str, ...]:
    """The names of a stack of rows: the pattern filled with every combination, the last axis changing fastest."""
    return tuple(pattern.format(*parts).lower() for parts in product(*axes))
