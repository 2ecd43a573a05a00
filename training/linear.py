"""Fit the lexicon: regularised logistic regressions over hashed tokens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, sparse, special

from fetchwell.convert.html.content.arrays import Flags, Floats, Ints
from fetchwell.convert.html.content.cues import count_cues
from fetchwell.convert.html.content.headline import likeness_to_head
from fetchwell.convert.html.content.lexicon import Lexicon, Weights, count_by_owner, damping
from fetchwell.convert.html.content.page_type import PAGE_TYPES, type_evidence
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.tokens import SLOTS, Tokens
from training.augmentation import without_address
from training.corpus import Example

FEWEST_HOSTS = 4
"""A token seen on fewer hosts gets no weight, so that the model cannot learn single sites."""
MOST_TOKENS = 12_000
"""In each table. The rest weigh next to nothing, and would crowd these out of the processor's cache."""
STEPS = 40
PENALTIES = {"name": 0.8, "word": 0.05, "page_type": 0.03}
OWN_SHARE = 1.3
"""A token's weight is a part that all types of page share, and a part for each type, which is scaled by this."""
_TYPE_WEIGHTS = np.array([0.7 if kind == "article" else 1.6 for kind in PAGE_TYPES])
"""Most pages are articles, and would otherwise be the answer to every doubt."""
_ADDRESS_SHARES = np.array([0.7, 0.3])
_VARIANT_WEIGHT = 0.3


@dataclass(slots=True)
class Problem:
    """One row per sample, one column per slot."""

    matrix: Any
    label: Floats
    weight: Floats
    page: Ints


class LexiconTrainer:
    """Builds the matrices once, to fit on any subset of the pages. Variants teach only the page's type."""

    def __init__(self, examples: list[Example], samples: list[tuple[Ints, Floats]]) -> None:
        self._host = np.unique([example.host for example in examples], return_inverse=True)[1]
        # A page of no stated type is nearly always an article.
        self._type = np.array(
            [PAGE_TYPES.index(each.page_type) if each.page_type in PAGE_TYPES else 0 for each in examples]
        )
        self._problems = {}
        for name, build in BUILDERS.items():
            used = [number for number, example in enumerate(examples) if build is _page or not example.is_variant]
            matrices, labels, weights = zip(*(build(examples[number], samples[number]) for number in used), strict=True)
            page = np.repeat(used, [len(weight) for weight in weights])
            matrix = sparse.vstack(matrices, format="csr")
            self._problems[name] = Problem(matrix, np.concatenate(labels), np.concatenate(weights), page)

    def fit(self, pages: Flags) -> Lexicon:
        return Lexicon(**{name: self._fit(problem, pages, PENALTIES[name]) for name, problem in self._problems.items()})

    def _fit(self, problem: Problem, pages: Flags, penalty: float) -> Weights:
        rows = (pages[problem.page] & (problem.weight > 0)).nonzero()[0]
        matrix, label, weight, page = (
            part[rows] for part in (problem.matrix, problem.label, problem.weight, problem.page)
        )
        hosts = _incidence(self._host[page], np.arange(len(rows)), (self._host.max() + 1, len(rows)))
        seen_on = np.bincount((hosts @ matrix).indices, minlength=SLOTS)
        known = (seen_on >= FEWEST_HOSTS).nonzero()[0]
        matrix = matrix[:, known]
        if not len(known):
            weights = np.zeros((0, len(PAGE_TYPES)))
        elif label.ndim > 1:
            weights = _regress(matrix, label, weight, penalty)
        else:
            parts = _regress(_by_type(matrix, self._type[page]), label, weight, penalty).reshape(-1, len(known))
            weights = (parts[0] + OWN_SHARE * parts[1:]).T
        strongest = (-np.abs(weights).max(axis=1)).argsort(kind="stable")[:MOST_TOKENS]
        strongest = strongest[(-seen_on[known[strongest]]).argsort(kind="stable")]  # common ones share cache lines
        return Weights(known[strongest], weights[strongest].astype(np.float16))


def _by_type(matrix: Any, types: Ints) -> Any:
    """The columns, and then a copy of them for each type of page, which only the rows of that type fill."""
    columns = matrix.indices + matrix.shape[1] * types.repeat(np.diff(matrix.indptr)).astype(np.int32)
    shape = (matrix.shape[0], matrix.shape[1] * len(PAGE_TYPES))
    return sparse.hstack([matrix, sparse.csr_array((OWN_SHARE * matrix.data, columns, matrix.indptr), shape)], "csr")


def _regress(matrix: Any, label: Floats, weight: Floats, penalty: float) -> Floats:
    """Binary when the labels are a vector, else one class a column."""
    shape = (matrix.shape[1], *label.shape[1:])
    # Dividing by the curvature lets rare and common tokens converge in the same few steps.
    scale = 1 / np.sqrt(0.1 * (matrix.power(2).T @ weight) + penalty)
    if label.ndim > 1:
        scale, weight = scale[:, None], weight[:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape) * scale
        logits = matrix @ weights
        if label.ndim > 1:
            logs = special.log_softmax(logits, axis=1)
            chance, cost = np.exp(logs), -label * logs
        else:
            chance, cost = special.expit(logits), np.logaddexp(0, logits) - label * logits
        slope = matrix.T @ (weight * (chance - label)) + penalty * weights
        return (weight * cost).sum() + penalty / 2 * (weights**2).sum(), (slope * scale).ravel()

    found = optimize.minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return found.x.reshape(shape) * scale


def _incidence(rows: Ints, columns: Ints, shape: tuple[int, int], values: Floats | None = None) -> Any:
    values = np.ones(len(rows)) if values is None else values
    return sparse.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)


def _bags(tokens: Tokens, owners: int) -> Any:
    return _incidence(tokens.owner, tokens.slot, (owners, SLOTS), damping(tokens, owners)[tokens.owner])


def _paths(example: Example, sample: tuple[Ints, Floats]) -> tuple[Any, Floats, Floats]:
    layout, (blocks, weight) = example.layout, sample
    rows, kinds = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
    element = layout.main_element[blocks]
    while element.any():
        rows.append(element.nonzero()[0])
        kinds.append(layout.kind[element[rows[-1]]])
        element = layout.parent[element]
    above = _incidence(np.concatenate(rows), np.concatenate(kinds), (len(blocks), layout.kind_count + 1))
    # Blocks under the same kinds of element make one sample.
    _, first, same = np.unique(
        above @ np.sqrt(np.arange(2, layout.kind_count + 3)), return_index=True, return_inverse=True
    )
    total = np.bincount(same, weight)
    label = np.bincount(same, weight * example.label[blocks]) / total
    return above[first] @ _bags(layout.names, layout.kind_count + 1), label, total


def _words(example: Example, sample: tuple[Ints, Floats]) -> tuple[Any, Floats, Floats]:
    blocks, weight = sample
    return _bags(example.layout.words, example.layout.size)[blocks], example.label[blocks], np.sqrt(weight) / 8


def _page(example: Example, _sample: tuple[Ints, Floats]) -> tuple[Any, Floats, Floats]:
    """With the shape of its address and without, so that a page which has none is not judged by that."""
    layout = example.layout
    likeness = likeness_to_head(layout, count_by_owner(layout.words, layout.size))
    rest = Surroundings(layout), damping(layout.names, layout.kind_count + 1), count_cues(layout), likeness
    (slots, shaped), (_, shapeless) = (type_evidence(view, *rest) for view in (layout, without_address(layout)))
    rows = _incidence(np.arange(2).repeat(len(slots)), np.tile(slots, 2), (2, SLOTS), np.append(shaped, shapeless))
    label = np.array([[float(example.page_type == kind) for kind in PAGE_TYPES]] * 2)
    return rows, label, label @ _TYPE_WEIGHTS * _ADDRESS_SHARES * (_VARIANT_WEIGHT if example.is_variant else 1)


BUILDERS: dict[str, Callable[[Example, tuple[Ints, Floats]], tuple[Any, Floats, Floats]]] = {
    "name": _paths,
    "word": _words,
    "page_type": _page,
}
