"""Fit the network: AdamW on weighted cross-entropy, with dropout."""

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, sigmoid
from fetchwell.convert.html.content.perceptron import Perceptron

UNITS = 32
EPOCHS = 14
FEWEST_STEPS = 200
BATCH = 512
RATE = 5e-3
DECAY = 0.5
FEATURE_DROPOUT = 0.15
UNIT_DROPOUT = 0.1


def fit_network(rows: Floats, label: Floats, weight: Floats, random: np.random.Generator) -> Perceptron:
    """The network that comes out takes unscaled features."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.1
    data = [part.astype(np.float32) for part in ((rows - mean) / spread, label, weight / weight.mean())]
    hidden, hidden_bias, output, output_bias = _descend(*data, random)
    hidden /= spread[:, None]
    return Perceptron(np.ascontiguousarray(hidden.T), hidden_bias - mean @ hidden, output, output_bias)


def _descend(rows: Floats, label: Floats, weight: Floats, random: np.random.Generator) -> list[Floats]:
    count, features = rows.shape
    hidden = random.standard_normal((features, UNITS), np.float32) * (0.6 / features**0.5)
    output = random.standard_normal(UNITS, np.float32) * (0.5 / UNITS**0.5)
    hidden_bias, output_bias = np.zeros(UNITS, np.float32), np.zeros(1, np.float32)
    parameters = [hidden, hidden_bias, output, output_bias]
    momenta, variances = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    # Drawing a fresh mask would cost more than the step itself, so each step takes a window of one long mask.
    feature_mask, unit_mask = _mask(features, FEATURE_DROPOUT, random), _mask(UNITS, UNIT_DROPOUT, random)

    steps = max(EPOCHS * count // BATCH, FEWEST_STEPS)
    order = np.concatenate([random.permutation(count) for _ in range(steps * BATCH // count + 1)])
    for step in range(1, steps + 1):
        batch = order[(step - 1) * BATCH : step * BATCH]
        here, there = random.integers(len(unit_mask) - BATCH, size=2)
        inputs = rows[batch] * feature_mask[here : here + BATCH]
        sums = inputs @ hidden + hidden_bias
        gates = (sums > 0) * unit_mask[there : there + BATCH]
        units = sums * gates
        error = (sigmoid(units @ output + output_bias) - label[batch]) * weight[batch] / BATCH
        unit_error = gates * output * error[:, None]
        slopes = [inputs.T @ unit_error, unit_error.sum(axis=0), error @ units, error.sum(keepdims=True)]

        rate = RATE * min(step / steps / 0.05, (1 - step / steps) / 0.95)
        for parameter, momentum, variance, slope in zip(parameters, momenta, variances, slopes, strict=True):
            momentum += 0.1 * (slope - momentum)
            variance += 0.01 * (slope * slope - variance)
            parameter -= rate * (momentum / (np.sqrt(variance / (1 - 0.99**step)) + 1e-8) + DECAY * parameter)
    return parameters


def _mask(width: int, dropout: float, random: np.random.Generator) -> Floats:
    return ((random.random((8 * BATCH, width)) > dropout) / (1 - dropout)).astype(np.float32)
