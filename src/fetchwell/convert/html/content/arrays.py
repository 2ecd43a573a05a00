"""Array types, and the few whole-tree operations that take the place of loops over nodes.

A tree is an array of parent indices in document order. Node 0 is the root and is its own parent.
"""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

BATCH_BLOCKS = 2048
"""Work that takes much memory for each block is done on this many at a time."""


def as_array(numbers: Collection[int]) -> Ints:
    return np.fromiter(numbers, np.intp, len(numbers))


def padded(flags: Flags) -> Flags:
    """With a False before and after, so that every member has two neighbours."""
    wider = np.zeros(len(flags) + 2, np.bool_)
    wider[1:-1] = flags
    return wider


def jumps(parent: Ints) -> Iterator[Ints]:
    """Each node's ancestor 1, 2, 4... levels up, until every jump reaches the root."""
    while np.count_nonzero(parent):
        yield parent
        parent = parent[parent]


def running_total(values: NDArray[Any]) -> Floats:
    """Totals such that the values from `a` up to `b` sum to `total[b] - total[a]`."""
    total = np.zeros(len(values) + 1)
    np.add.accumulate(values, dtype=np.float64, out=total[1:])
    return total


def groups(keys: NDArray[Any]) -> Ints:
    """Number the distinct keys, so that `np.bincount` can pool over equal ones."""
    order = keys.argsort()
    ranked = keys[order]
    numbers = np.zeros(len(keys), np.intp)
    numbers[order[1:]] = (ranked[1:] != ranked[:-1]).cumsum()
    return numbers


def ranks(keys: NDArray[Any]) -> Ints:
    """As `groups`, and quicker, but with gaps: how many keys are less than each."""
    ranked = keys.copy()
    ranked.sort()
    return ranked.searchsorted(keys)


def first_of_group(group: Ints) -> Ints:
    """For each member, the index of the first that is in its group."""
    first = np.full(group.max() + 1, len(group))
    np.minimum.at(first, group, np.arange(len(group)))
    return first.take(group)


def pooled(group: Ints, values: NDArray[Any] | None = None) -> Floats:
    """For each member, the sum of `values` over its group, or the group's size."""
    return np.bincount(group, values)[group].astype(np.float64, copy=False)


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances
