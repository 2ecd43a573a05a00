"""Fit the whole model.

Each stage learns from what the stage before says about hosts that it was not fitted on, since that is what it will
be given in use.
"""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes, Flags, Floats, Ints
from fetchwell.convert.html.main_content.context import with_context
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.forest import Forest
from fetchwell.convert.html.main_content.model import Model
from fetchwell.convert.html.main_content.regions import Regions
from training.corpus import Example
from training.linear import LexiconTrainer
from training.trees import boost, to_forest

FOLDS = 4
LIGHTEST = 0.012
HEAVIEST = 0.25
HEAVIEST_PAGE = 3
FIRST = {"trees": 80, "learning_rate": 0.15}
SECOND = {"trees": 160, "learning_rate": 0.06}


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
        everything = self.fold >= 0
        features = self.unseen_features()
        tables = [each.table for each in features]
        second = self.forest(self.unseen_context(features), everything, SECOND)
        return Model(self.lexicons.fit(everything), self.forest(tables, everything, FIRST), second)

    def unseen_features(self) -> list[Features]:
        lexicons = [self.lexicons.fit(self.fold != fold) for fold in range(FOLDS)]
        return [
            Features(example.layout, Regions(example.layout), lexicons[fold])
            for example, fold in zip(self.examples, self.fold, strict=True)
        ]

    def unseen_context(self, features: list[Features]) -> list[Bytes]:
        tables = [each.table for each in features]
        forests = [self.forest(tables, self.fold != fold, FIRST) for fold in range(FOLDS)]
        return [
            with_context(each, forests[fold].predict(each.table))
            for each, fold in zip(features, self.fold, strict=True)
        ]

    def forest(self, tables: list[Bytes], pages: Flags, settings: dict[str, float]) -> Forest:
        chosen = [(tables[page], self.examples[page], *self.samples[page]) for page in pages.nonzero()[0]]
        rows = np.vstack([table[:, blocks].T for table, _, blocks, _ in chosen])
        label = np.concatenate([example.label[blocks] for _, example, blocks, _ in chosen])
        weight = np.concatenate([weight for *_, weight in chosen])
        return to_forest(boost(rows, label, weight, seed=self.seed, **settings))
