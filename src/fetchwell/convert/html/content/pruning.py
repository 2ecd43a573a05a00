"""Remove from the tree what was not chosen."""

import numpy as np
from turbohtml import Element

from fetchwell.convert.html.content.arrays import Flags, padded, running_total
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.walk import Walk

_FIGURE = Mark.FIGURE | Mark.NAMED_CAPTION
_NO_PICTURES = Mark.NAV | Mark.FOOTER | Mark.DIALOG | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION | Mark.NAMED_CONSENT


def prune(walk: Walk, layout: BlockLayout, keep: Flags) -> None:
    """Leave only the kept blocks and the pictures that belong to them."""
    kept_leaf = _kept_leaves(layout, keep)
    kept_before = running_total(kept_leaf)
    alive = kept_before[layout.end_leaf] > kept_before[layout.first_leaf]
    dead = ~alive & alive[layout.parent]
    is_block, is_cell = layout.elements_with(Mark.BLOCK), layout.elements_with(Mark.CELL)
    # A dropped block amid loose text still parts it, and a dropped cell still holds its column.
    amid_text = np.bincount(layout.owner, keep, len(dead))[layout.nearest(is_block)[layout.parent]] > 1
    for element in dead.nonzero()[0].tolist():
        if is_cell[element]:
            walk.elements[element].clear()
        elif amid_text[element] and is_block[element]:
            walk.elements[element].replace_with(Element("div"))
        else:
            walk.elements[element].extract()
    for leaf in (~kept_leaf & alive[layout.leaf_parent]).nonzero()[0].tolist():
        walk.leaves[leaf].extract()


def _kept_leaves(layout: BlockLayout, keep: Flags) -> Flags:
    """Text follows its block. A picture follows the text beside it, in the closest element that has any."""
    kept_text = keep[layout.text_block]
    around = padded(kept_text)
    position = layout.texts_before[:-1]
    first_text, end_text = layout.first_text_under, layout.end_text_under
    home = layout.nearest(end_text > first_text)[layout.leaf_parent]
    before, after = around[position], around[position + 1]
    before_at_home = before & (position > first_text[home])
    after_at_home = after & (position < end_text[home])
    marks = layout.marks[layout.leaf_parent]
    # A figure whose caption was dropped still belongs to the text on both sides of it.
    beside = padded(keep)
    flanked = beside[layout.first[home]] & beside[layout.end[home] + 1] & (marks & int(_FIGURE) != 0)
    kept: Flags = (before_at_home | after_at_home | flanked) & (marks & ~layout.marks[home] & int(_NO_PICTURES) == 0)
    kept[layout.text_leaves] = kept_text
    return kept
