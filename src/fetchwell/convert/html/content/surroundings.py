"""The surroundings of each block: the elements and the like blocks over which evidence is pooled."""

import numpy as np

from fetchwell.convert.html.content.arrays import Ints, ranks
from fetchwell.convert.html.content.layout import BlockLayout

_SHARE_OF_COLUMN = 0.2


class Surroundings:
    def __init__(self, layout: BlockLayout) -> None:
        parent, style = layout.parent, layout.style
        span: Ints = layout.end - layout.first
        is_outermost = span < span.take(parent)  # more than a layer inside a wrapper of the same blocks
        has_several = span > 1

        self.boxes: Ints = (is_outermost & has_several).nonzero()[0]
        """The elements of several blocks."""
        alike = ranks(style.take(self.boxes) ^ parent.take(self.boxes) << 42)
        self.repeats: Ints = np.bincount(alike).take(alike)
        """For each box, how many of its siblings, itself included, have the same markup."""
        self.like_cards: Ints = np.zeros(len(parent), np.intp)
        """The same for each element, or 0."""
        self.like_cards[self.boxes] = self.repeats
        self.card: Ints = layout.nearest(self.like_cards > 2).take(layout.main_element)
        """The closest repeated container of each block: a teaser, a product, a post."""

        self.container: Ints = layout.nearest(has_several).take(layout.main_element)
        """The closest element that holds other blocks too."""
        box = layout.nearest(is_outermost & has_several)
        self.outer_container: Ints = parent.take(box.take(self.container))
        """The closest that holds more blocks than that."""
        self.outer_box: Ints = box.take(self.outer_container)
        """The outermost wrapper of the same blocks."""
        is_column = layout.length_under > _SHARE_OF_COLUMN * layout.total_length
        self.column: Ints = layout.nearest(is_column).take(parent.take(layout.owner))
        """The closest ancestor that holds much of the page's text."""

        self.heading: Ints = np.maximum.accumulate(layout.index * layout.is_heading)
        """The last heading at or before each block."""

        self.same_path: Ints = ranks(layout.paths.take(layout.owner))
        """Groups the blocks that have the same markup from the root down."""
