"""Fit the whole model: the lexicon, then the network."""

from itertools import compress

import numpy as np
from threadpoolctl import threadpool_limits

from fetchwell.convert.html.content.arrays import Floats, Ints
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.model import ContentModel
from fetchwell.convert.html.content.surroundings import Surroundings
from training.augmentation import at_random, in_unknown_language, with_meaningless_names
from training.corpus import Example, folds_by_host
from training.descent import fit_network
from training.linear import LexiconTrainer

LIGHTEST = 0.012
HEAVIEST = 0.25
HEAVIEST_PAGE = 2.5
"""Bounds on weights, where a page's true text weighs 1, so that no block or page outweighs many others."""
FOLDS = 5
VIEWS = (
    (lambda layout, random: layout, 1.0),
    (in_unknown_language, 0.3),
    (with_meaningless_names, 0.2),
)
"""The ways each page is shown to the network, and how much each counts."""
VARIANT_SHARE = 0.35
TYPE_SHARES = {"listing": 2.5, "forum": 1.3}
"""These are few, and what is their content is what the many articles teach to drop."""


@threadpool_limits.wrap(1)  # sums in a fixed order, so that a seed always gives the same weights
def fit(examples: list[Example], seed: int) -> ContentModel:
    random = np.random.default_rng(seed)
    lexicons = LexiconTrainer(examples, [sample(example, 1, random) for example in examples])
    hosts = [example.host for example in examples]
    rows, labels, weights = [], [], []
    # The network must see the lexicon as it will be in use: judging hosts that it was not fitted on.
    for held_out in folds_by_host(hosts, FOLDS, random):
        lexicon = lexicons.fit(~held_out)
        for example in compress(examples, held_out):
            surroundings = Surroundings(example.layout)
            for view, share in ((at_random, VARIANT_SHARE),) if example.is_variant else VIEWS:
                blocks, weight = sample(example, share, random)
                rows.append(Features(view(example.layout, random), surroundings, lexicon).table.values()[:, blocks].T)
                labels.append(example.label[blocks])
                weights.append(weight)
    network = fit_network(np.vstack(rows), np.concatenate(labels), np.concatenate(weights), random)
    return ContentModel(lexicons.fit(np.ones(len(examples), np.bool_)), network)


def sample(example: Example, share: float, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Some of a page's blocks, with weights. Light blocks are drawn seldom and count for those that were not."""
    weight = np.minimum(example.weight, HEAVIEST)
    weight *= share * TYPE_SHARES.get(example.page_type, 1) * min(1, HEAVIEST_PAGE / (weight.sum() + 1e-9))
    blocks = (random.random(len(weight)) * LIGHTEST < weight).nonzero()[0]
    return blocks, np.maximum(weight[blocks], LIGHTEST)
