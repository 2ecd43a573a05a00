"""The trained model, and its file: plain arrays in a `.npz` archive."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fetchwell.convert.html.content.lexicon import Lexicon
from fetchwell.convert.html.content.network import Network
from fetchwell.convert.html.content.tokens import SLOTS

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True, slots=True)
class Model:
    lexicon: Lexicon
    network: Network

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {field.name: getattr(self.network, field.name) for field in fields(Network)}
        for field in fields(Lexicon):
            weights = getattr(self.lexicon, field.name)
            used = weights.reshape(SLOTS, -1).any(axis=1)
            arrays |= {f"{field.name}_slots": np.packbits(used), field.name: weights[used].astype(np.float16)}
        with path.open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as arrays:
            tables = []
            for field in fields(Lexicon):
                weights = arrays[field.name]
                tables.append(np.zeros((SLOTS, *weights.shape[1:]), np.float32))
                tables[-1][np.unpackbits(arrays[f"{field.name}_slots"]).view(np.bool_).nonzero()] = weights
            return cls(Lexicon(*tables), Network(*(arrays[field.name] for field in fields(Network))))


@cache
def shipped_model() -> Model:
    return Model.load(WEIGHTS)
