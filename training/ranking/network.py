"""Fit the network, so that a softmax over a page's passages falls on the evidence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from fetchwell.excerpt.document import Document
from fetchwell.excerpt.search.features import feature_rows
from fetchwell.excerpt.search.network import PassageNetwork
from fetchwell.excerpt.search.passages import Passages
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats
from training.ranking.questions import SHARES, Article, runs

_UNITS = 16
_DECAY = 0.01
_STEPS = 80
_MIN_OVERLAP = 0.3


class Example(NamedTuple):
    features: Floats
    target: Floats
    """Each passage's share of the evidence."""


def examples_of(article: Article) -> Iterator[Example]:
    passages = Passages(Document(article.markdown))
    texts = [runs(article.markdown[start:end]) for start, end in pairwise(passages.starts)]
    for question in article.questions:
        overlaps = [
            [len(piece & text) / (min(len(piece), len(text)) or 1) for text in texts] for piece in question.evidence
        ]
        target = np.max(np.reshape(overlaps, (-1, len(texts))), axis=0, initial=0).astype(np.float32)
        target[target < _MIN_OVERLAP] = 0
        if target.any():
            query = Query(question.text)
            yield Example(feature_rows(query, passages.find(query)), target / target.sum())


def fit(sets: Mapping[str, Sequence[Example]]) -> PassageNetwork:
    """Each set counts by its share, whatever its size."""
    examples = [example for each in sets.values() for example in each]
    weights = np.array([SHARES[name] / len(each) for name, each in sets.items() for _ in each], np.float32)
    raw = np.vstack([example.features for example in examples])
    low, high = np.quantile(raw, [0, 1], axis=0).astype(np.float32)
    mean, spread = raw.mean(axis=0), raw.std(axis=0) + 1e-6
    loss = _Loss((raw - mean) / spread, examples, weights / weights.sum())
    start = np.random.default_rng(0).normal(0, 0.1, len(mean) * (1 + _UNITS) + 2 * _UNITS)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    linear, hidden, bias, output = _layers(best)
    hidden = hidden / spread[:, None]  # the network takes features as they come
    return PassageNetwork(low, high, linear / spread, hidden, bias - mean @ hidden, output)


def _layers(flat: np.ndarray) -> tuple[Floats, Floats, Floats, Floats]:
    inputs, bias, output = np.split(flat.astype(np.float32), [-2 * _UNITS, -_UNITS])
    inputs = inputs.reshape(-1, 1 + _UNITS)
    return inputs[:, 0], inputs[:, 1:], bias, output


class _Loss:
    """Half for finding any of the evidence, and half for finding all of it."""

    def __init__(self, inputs: Floats, examples: Sequence[Example], weights: Floats) -> None:
        self._inputs = inputs
        self._target = np.concatenate([example.target for example in examples])
        self._sizes = np.array([len(example.target) for example in examples])
        self._weights = np.repeat(weights, self._sizes)

    def __call__(self, flat: np.ndarray) -> tuple[float, np.ndarray]:
        linear, hidden, bias, output = _layers(flat)
        layer = np.tanh(self._inputs @ hidden + bias)
        scores = self._inputs @ linear + layer @ output
        odds = np.exp(scores - self._by_question(np.maximum, scores)) + 1e-20
        chance = odds / self._by_question(np.add, odds)
        found = self._by_question(np.add, chance * self._target)
        loss = -np.sum(self._weights * self._target * (np.log(found) + np.log(chance)), dtype=np.float64) / 2

        slope = self._weights * (chance - self._target * (1 + chance / found) / 2)
        inner = slope[:, None] * output * (1 - layer**2)
        by_input = self._inputs.T @ np.column_stack([slope, inner])
        gradient = np.concatenate([by_input.ravel(), inner.sum(axis=0), slope @ layer])
        return loss + _DECAY * flat @ flat, gradient + 2 * _DECAY * flat

    def _by_question(self, reduce: np.ufunc, values: Floats) -> Floats:
        return np.repeat(reduce.reduceat(values, np.cumsum(self._sizes) - self._sizes), self._sizes)
