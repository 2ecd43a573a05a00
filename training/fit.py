"""Fit the whole model.

Each stage learns from what the stage before says about hosts that it was not fitted on, since that is what it will
be given in use.
"""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes, Flags, Floats, Ints
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.model import Model
from fetchwell.convert.html.main_content.regions import Regions
from training.corpus import Example
from training.descent import fit_network
from training.linear import LexiconTrainer

FOLDS = 4
LIGHTEST = 0.012
HEAVIEST = 0.25
HEAVIEST_PAGE = 3


def sample(example: Example, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Some of a page's blocks, with weights. Light blocks are drawn seldom and count for those that were not."""
    weight = np.minimum(example.weight, HEAVIEST)
    weight *= min(1, HEAVIEST_PAGE / (weight.sum() + 1e-9))
    blocks = (random.random(len(weight)) * LIGHTEST < weight).nonzero()[0]
    return blocks, np.maximum(weight[blocks], LIGHTEST)


class Trainer:
    def __init__(self, examples: list[Example], seed: int) -> None:
        self.examples, self.seed = examples, seed
        random = np.random.default_rng(seed)
        self.samples = [sample(example, random) for example in examples]
        self.fold = np.array([example.fold(FOLDS) for example in examples])
        self.lexicons = LexiconTrainer(examples, self.samples)

    def fit(self) -> Model:
        rows = np.vstack([f.table[:, b].T for f, (b, _) in zip(self.unseen_features(), self.samples, strict=True)])
        label = np.concatenate([e.label[b] for e, (b, _) in zip(self.examples, self.samples, strict=True)])
        weight = np.concatenate([w for _, w in self.samples])
        return Model(
            self.lexicons.fit(self.fold >= 0), fit_network(rows, label, weight, np.random.default_rng(self.seed))
        )

    def unseen_features(self) -> list[Features]:
        lexicons = [self.lexicons.fit(self.fold != fold) for fold in range(FOLDS)]
        return [
            Features(example.layout, Regions(example.layout), lexicons[fold])
            for example, fold in zip(self.examples, self.fold, strict=True)
        ]
