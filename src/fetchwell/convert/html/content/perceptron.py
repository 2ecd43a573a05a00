"""A network with one hidden layer, from a block's features to the log-odds that it is content."""

from typing import NamedTuple

import numpy as np

from fetchwell.convert.html.content.arrays import Floats

# OpenBLAS shares out any product with more multiplications than this among threads, which then spin.
_ONE_THREAD = 2**18


class Perceptron(NamedTuple):
    hidden: Floats
    """As (unit, feature)."""
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def predict(self, table: Floats) -> Floats:
        batch = _ONE_THREAD // self.hidden.size
        units = np.empty((len(self.hidden), table.shape[1]), np.float32)
        for start in range(0, table.shape[1], batch):
            np.matmul(self.hidden, table[:, start : start + batch], out=units[:, start : start + batch])
        units += self.hidden_bias[:, None]
        logits: Floats = np.add(self.output.dot(np.maximum(units, 0, out=units)), self.output_bias, dtype=np.float64)
        return logits
