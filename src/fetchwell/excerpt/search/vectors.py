"""What English words mean and how common they are, as a table that `python -m training.ranking vectors` builds."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.intp]

VECTORS = Path(__file__).with_name("vectors.npz")
UNKNOWN = 0
"""The row of every word that the table lacks. It is as rare as a word can be, and similar to nothing."""

_COMMON_SHARE = 1e-3


class WordTable:
    def __init__(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as arrays:
            self._rows = {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split(), 1)}
            self._vectors: NDArray[np.int8] = arrays["vectors"]
            self._scales: Floats = arrays["scales"]
            self.rarity: Floats = arrays["rarity"]
            """For each row, from 0 for a word that is in every document to 1 for a word that is in none."""
            self.weight: Floats = _COMMON_SHARE / (_COMMON_SHARE + arrays["shares"])
            """For each row, how much the word says of a text's subject: near 1 for all but the commonest."""

    def rows(self, words: Iterable[str]) -> Integers:
        return np.array([self._rows.get(word, UNKNOWN) for word in words], np.intp)

    def vectors(self, rows: Integers) -> Floats:
        """Of length 1, so that a product of two is their similarity."""
        return self._vectors[rows].astype(np.float32) * self._scales[rows, None]


def save_table(path: Path, words: Sequence[str], vectors: Floats, shares: Floats, rarity: Floats) -> None:
    """`shares` is each word's share of all running text."""
    steps = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 15)
    np.savez_compressed(
        path,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.insert(steps, UNKNOWN, 0, axis=0).astype(np.int8),
        scales=np.insert(1 / np.linalg.norm(steps, axis=1), UNKNOWN, 0).astype(np.float32),
        shares=np.insert(shares, UNKNOWN, 0).astype(np.float32),
        rarity=np.insert(rarity, UNKNOWN, 1).astype(np.float32),
    )


@cache
def word_table() -> WordTable:
    return WordTable(VECTORS)


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right`, but not by BLAS, whose threads would spin on every core for matrices as small as ours."""
    result: Floats = np.einsum("...i,ij->...j", left, right)
    return result
