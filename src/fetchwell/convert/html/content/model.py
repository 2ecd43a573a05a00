"""The trained model, and its file: plain arrays in a `.npz` archive."""

from dataclasses import dataclass, fields
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from fetchwell.convert.html.content.lexicon import Lexicon
from fetchwell.convert.html.content.perceptron import Perceptron
from fetchwell.convert.html.content.signature import signature
from fetchwell.convert.html.content.tokens import SLOTS

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True, slots=True)
class ContentModel:
    lexicon: Lexicon
    network: Perceptron

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {field.name: getattr(self.network, field.name) for field in fields(Perceptron)}
        for field in fields(Lexicon):
            weights = getattr(self.lexicon, field.name)
            used = weights.reshape(SLOTS, -1).any(axis=1)
            arrays |= {f"{field.name}_slots": np.packbits(used), field.name: weights[used].astype(np.float16)}
        arrays |= {part: np.array(values, np.bytes_) for part, values in signature(self.lexicon).items()}
        with path.open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "ContentModel":
        """Refuses weights that were trained with other features, hashing or word lists than the code now has."""
        with np.load(path, allow_pickle=False) as arrays:
            tables = []
            for field in fields(Lexicon):
                weights = arrays[field.name]
                tables.append(np.zeros((SLOTS, *weights.shape[1:]), np.float32))
                tables[-1][np.unpackbits(arrays[f"{field.name}_slots"]).view(np.bool_).nonzero()] = weights
            lexicon = Lexicon(*tables)
            for part, expected in signature(lexicon).items():
                _check(part, arrays[part].astype(str).tolist() if part in arrays else [], expected)
            return cls(lexicon, Perceptron(*(arrays[field.name] for field in fields(Perceptron))))


def _check(part: str, stored: list[str], expected: list[str]) -> None:
    for theirs, ours in zip_longest(stored, expected, fillvalue="nothing"):
        if theirs != ours:
            raise ValueError(
                f"The content model was trained with other {part}: its file has {theirs} where the code has {ours}. "
                "Train it again with `python -m training`."
            )


@cache
def shipped_model() -> ContentModel:
    return ContentModel.load(WEIGHTS)
