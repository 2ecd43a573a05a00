"""The surroundings of each block: ranges of blocks over which evidence is pooled."""

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints, groups, pooled
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.tokens import slots

_LEVELS = ("parent", "grandparent")
_LARGE_SHARES = {"section": 0.04, "column": 0.2}
"""The closest ancestors that hold these shares of the page's text."""
_WINDOWS = {"previous": (-1, 0), "next": (1, 2)}
_WINDOW_BOUNDS = np.array(list(_WINDOWS.values())).T[:, :, None]

CONTAINERS = (*_LEVELS, *_LARGE_SHARES, "card")
OUTER_CONTAINERS = (*_LEVELS, "card")
RANGES = (*CONTAINERS, *_WINDOWS)


class Surroundings:
    def __init__(self, layout: BlockLayout) -> None:
        self._layout = layout
        parent, index = layout.parent, layout.index
        span: Ints = layout.end - layout.first
        outermost = span < span[parent]  # more than a layer inside a wrapper of the same blocks
        outer = layout.nearest(outermost)

        alike = pooled(groups(layout.style ^ parent << 42), span > 0)
        self.repeats: Floats = alike * (outermost & (span > 1))
        """For each element of several blocks, how many of its siblings, itself included, have the same markup."""
        self.card: Ints = layout.nearest(self.repeats > 2)[layout.main_element]
        """The closest repeated container of each block: a teaser, a product, a post."""

        container = layout.nearest(span > 1)[layout.main_element]
        containers = []
        for _ in _LEVELS:
            containers.append(container)
            container = parent[outer[container]]
        for share in _LARGE_SHARES.values():
            large = layout.nearest(layout.length_under > share * layout.total_length)
            containers.append(large[parent[layout.owner]])
        self.containers: Ints = np.array([*containers, self.card])
        self.outer_containers: Ints = outer[np.array([*containers[: len(_LEVELS)], self.card])]

        self.heading: Ints = np.maximum.accumulate(index * layout.is_heading)
        """The last heading at or before each block."""

        style = slots(layout.style.view(np.uint64))
        style[0] = 0
        self.same_path: Ints = groups(layout.sum_along_path(style)[layout.owner])
        """Groups the blocks that have the same markup from the root down."""

    def ranges(self, blocks: slice) -> tuple[Ints, Ints]:
        """Where each of the `RANGES` of these blocks starts and ends, as (range, block)."""
        layout, containers = self._layout, self.containers[:, blocks]
        starts, ends = np.maximum(np.minimum(layout.index[blocks] + _WINDOW_BOUNDS, layout.size), 0)
        return np.concatenate([layout.first[containers], starts]), np.concatenate([layout.end[containers], ends])
