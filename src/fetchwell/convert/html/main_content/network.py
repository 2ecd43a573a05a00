"""A network with one hidden layer, from a block's features to the log-odds that it is content."""

from dataclasses import dataclass

import numpy as np

from fetchwell.convert.html.main_content.arrays import Floats

# OpenBLAS shares out any product with more multiplications than this among threads, which then spin.
_ONE_THREAD = 2**18


@dataclass(frozen=True, slots=True)
class Network:
    hidden: Floats
    """As (feature, unit)."""
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def predict(self, table: Floats) -> Floats:
        features, blocks = table.shape
        batch = _ONE_THREAD // self.hidden.size
        rows = np.zeros((blocks + -blocks % batch, features), np.float32)
        rows[:blocks] = table.T
        units = rows.reshape(-1, batch, features) @ self.hidden
        units += self.hidden_bias
        logits: Floats = (np.maximum(units, 0, out=units) @ self.output).ravel()[:blocks] + self.output_bias
        return logits.astype(np.float64)
