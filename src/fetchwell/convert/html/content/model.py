"""The trained model, and its file: one record of plain arrays, in numpy's `.npy` format."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fetchwell.convert.html.content.lexicon import Lexicon, Weights
from fetchwell.convert.html.content.perceptron import Perceptron

WEIGHTS = Path(__file__).with_name("weights.npy")


class ContentModel(NamedTuple):
    lexicon: Lexicon
    network: Perceptron

    def save(self, path: Path, signature: dict[str, list[str]]) -> None:
        """`signature` is what the weights assume of the code. Only tests read it."""
        arrays: dict[str, Any] = self.network._asdict()
        for name, weights in self.lexicon._asdict().items():
            arrays[f"{name}_slots"] = weights.slots.astype(np.int32)
            arrays[name] = weights.of(weights.slots).astype(np.float16)
        arrays |= {part: np.array(values, np.bytes_) for part, values in signature.items()}
        fields = np.dtype([(name, array.dtype, array.shape) for name, array in arrays.items()])
        with path.open("wb") as file:
            np.save(file, np.array(tuple(arrays.values()), fields))

    @classmethod
    def load(cls, path: Path) -> "ContentModel":
        arrays = np.load(path, allow_pickle=False)
        lexicon = Lexicon(*(Weights(arrays[f"{name}_slots"], arrays[name]) for name in Lexicon._fields))
        return cls(lexicon, Perceptron(*(arrays[name].copy() for name in Perceptron._fields)))


@cache
def shipped_model() -> ContentModel:
    return ContentModel.load(WEIGHTS)
