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
        whole = blocks - blocks % batch
        batches = table[:, :whole].reshape(features, -1, batch).transpose(1, 2, 0)
        units = np.vstack([(batches @ self.hidden).reshape(whole, len(self.output)), table[:, whole:].T @ self.hidden])
        units += self.hidden_bias
        logits: Floats = np.einsum("bu,u", np.maximum(units, 0, out=units), self.output) + self.output_bias
        return logits.astype(np.float64)
