"""Decide which parts of a page are its content, and prune the rest from the tree.

The steps, in order: `walk`, `layout`, `features`, `model`, `choice`, `pruning`. docs/extraction.md explains them.
"""

import numpy as np
from turbohtml import Element

from fetchwell.convert.html.content.arrays import Flags
from fetchwell.convert.html.content.choice import choose, is_beyond_doubt, left_out
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.hints import Hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.model import shipped_model
from fetchwell.convert.html.content.pruning import prune
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.walk import walk


def keep_main_content(body: Element, hints: Hints) -> float:
    """Prunes `body` in place, and returns the share of its text, menus apart, that went."""
    found = walk(body, hints.host)
    if found is None:
        return 0
    layout = BlockLayout(found, hints)
    keep = np.ones(layout.size, np.bool_) if is_beyond_doubt(layout) else _judge(layout)
    prune(found, layout, keep)
    return left_out(layout, keep)


def _judge(layout: BlockLayout) -> Flags:
    model = shipped_model()
    features = Features(layout, Surroundings(layout), model.lexicon)
    return choose(features, model.network.predict(features.table.values()))
