"""Text that a page holds twice, for two sizes of screen or to loop a carousel, is kept once."""

import numpy as np

from fetchwell.convert.html.content.arrays import first_of_group, pooled
from fetchwell.convert.html.content.choice import Choice
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.markup import Mark

_MEANT_TO_REPEAT = Mark.QUOTE | Mark.PRE | Mark.CELL
_SHORTEST, _SHORTEST_APART = 40, 100


def without_copies(features: Features, texts: list[str], choice: Choice) -> Choice:
    """Drops each run of blocks that repeats the run just before it, or a long one at another depth of the tree.

    What repeats more often, or further on at the same depth, stays: it is said of each card or section in turn.
    """
    layout, (keep, chance) = features.layout, choice
    if not np.count_nonzero(keep & features.is_repeat & (layout.length > _SHORTEST)):
        return choice
    if features.page_type["documentation"] > 0.3:
        return choice
    kept = keep.nonzero()[0]
    place, same_text = layout.index[: len(kept)], features.same_text.take(kept)
    first = first_of_group(same_text)
    distance, originals = place - first, kept.take(first)
    run = np.concatenate(((0,), distance[1:] != distance[:-1])).cumsum()
    depth = layout.sum_along_path(np.ones(len(layout.parent))).take(layout.owner)
    length = pooled(run, layout.length.take(kept))
    is_apart = (length > _SHORTEST_APART) & (pooled(run, depth.take(kept) == depth.take(originals)) == 0)
    is_copy = is_apart | (length > _SHORTEST) & (distance == pooled(run))
    stays = layout.blocks_with(_MEANT_TO_REPEAT)
    if features.page_type["article"] > 0.5:  # a refrain, or a paragraph that a summary above has quoted
        stays |= features.is_usual
    is_copy &= (pooled(run, stays.take(kept)) == 0) & (pooled(run, pooled(same_text) == 2) > 0)
    if not np.count_nonzero(is_copy):
        return choice

    # Blocks were matched by the stems of their words, and all digits are alike there.
    bounds = [*layout.first_text.tolist(), len(texts)]
    pairs = zip(kept[is_copy].tolist(), originals[is_copy].tolist(), strict=True)
    differs = ["".join(texts[bounds[a] : bounds[a + 1]]) != "".join(texts[bounds[b] : bounds[b + 1]]) for a, b in pairs]
    copies = kept[is_copy][pooled(run[is_copy], np.array(differs)) == 0]
    keep, chance = keep.copy(), chance.copy()
    keep[copies], chance[copies] = False, 0
    return Choice(keep, chance)
