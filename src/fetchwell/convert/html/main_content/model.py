"""The trained model, and its file: plain arrays in a `.npz` archive."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fetchwell.convert.html.main_content.arrays import Floats, sigmoid
from fetchwell.convert.html.main_content.context import with_context
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.forest import Forest
from fetchwell.convert.html.main_content.lexicon import Lexicon
from fetchwell.convert.html.main_content.tokens import SLOTS

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True, slots=True)
class Model:
    lexicon: Lexicon
    first: Forest
    second: Forest

    def chances(self, features: Features) -> Floats:
        """For each block, the chance that it is content."""
        return sigmoid(self.second.predict(with_context(features, self.first.predict(features.table))))

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for field in fields(Lexicon):
            weights = getattr(self.lexicon, field.name)
            used = weights.reshape(SLOTS, -1).any(axis=1)
            arrays |= {f"{field.name}.used": np.packbits(used), field.name: weights[used].astype(np.float16)}
        for stage, forest in (("first", self.first), ("second", self.second)):
            arrays |= {f"{stage}.{field.name}": getattr(forest, field.name) for field in fields(Forest)}
        with path.open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as arrays:
            tables = []
            for field in fields(Lexicon):
                weights = arrays[field.name]
                tables.append(np.zeros((SLOTS, *weights.shape[1:]), np.float32))
                tables[-1][np.unpackbits(arrays[f"{field.name}.used"]).nonzero()] = weights
            forests = [
                Forest(*(arrays[f"{stage}.{field.name}"] for field in fields(Forest))) for stage in ("first", "second")
            ]
        return cls(Lexicon(*tables), *forests)


@cache
def shipped_model() -> Model:
    return Model.load(WEIGHTS)
