"""Decide which parts of a page are its content, and prune the rest from the tree.

The steps, in order: `walk`, `layout`, `features`, `model`, `choice`, `copies`, `omissions`, `pruning`.
docs/extraction.md explains them.
"""

from typing import NamedTuple

import numpy as np
from turbohtml import Element

from fetchwell.convert.html.content.choice import choose, is_beyond_doubt
from fetchwell.convert.html.content.copies import without_copies
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.hints import Hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.model import shipped_model
from fetchwell.convert.html.content.omissions import Omission, Omissions
from fetchwell.convert.html.content.pruning import prune
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.walk import walk
from fetchwell.core.regions import Region


class Pruned(NamedTuple):
    likeliest: tuple[Region, ...] = ()
    """What may be content all the same."""
    rest: tuple[Omission, ...] = ()


def keep_main_content(body: Element, hints: Hints, *, names: bool = True, keep_rest: bool = False) -> Pruned:
    """Prunes `body` in place, and says what went."""
    found = walk(body, hints.host)
    if found is None:
        return Pruned()
    layout = BlockLayout(found, hints)
    if is_beyond_doubt(layout):
        if found.textless:  # only a picture or a field can go
            prune(found, layout, layout.index >= 0)
        return Pruned()
    model = shipped_model()
    features = Features(layout, Surroundings(layout), model.lexicon)
    logits = np.concatenate([model.network.predict(batch) for batch in features.batches()])
    del features.table  # most of the memory that a long page takes here
    choice = choose(features, logits)
    choice = without_copies(features, found.texts, choice)
    omissions = Omissions(found, layout, choice)
    pruned = Pruned(omissions.likeliest() if names else (), tuple(omissions.everything()) if keep_rest else ())
    prune(found, layout, choice.keep)
    return pruned
