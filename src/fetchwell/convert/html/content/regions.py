"""The surroundings of each block: ranges of blocks over which evidence is pooled."""

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints, groups, pooled
from fetchwell.convert.html.content.layout import Layout
from fetchwell.convert.html.content.tokens import slots

_WINDOWS = np.array([(-1, 0), (1, 2), (-4, 0), (1, 5)]).T[:, :, None]
_CONTAINERS = 2
_LARGE_SHARES = (0.04, 0.2)


class Regions:
    def __init__(self, layout: Layout) -> None:
        parent, index = layout.parent, layout.index
        span: Ints = layout.end - layout.first
        outermost = span < span[parent]  # more than a layer inside a wrapper of the same blocks
        outer = layout.nearest(outermost)

        alike = pooled(groups(layout.style ^ parent << 42), span > 0)
        self.card: Ints = layout.nearest(outermost & (alike > 2) & (span > 1))[layout.tip]
        """The closest repeated container of each block: a teaser, a product, a post."""

        container = layout.nearest(span > 1)[layout.tip]
        containers = []
        for _ in range(_CONTAINERS):
            containers.append(container)
            container = parent[outer[container]]
        for share in _LARGE_SHARES:
            large = layout.nearest(layout.length_under > share * layout.total_length)
            containers.append(large[parent[layout.owner]])
        self.containers: Ints = np.array([*containers, self.card])
        self.outer_containers: Ints = outer[np.array([*containers[:2], self.card])]

        self.heading: Ints = np.maximum.accumulate(index * layout.is_heading)
        """The last heading at or before each block."""
        window_starts, window_ends = np.maximum(np.minimum(index + _WINDOWS, layout.size), 0)
        self.starts: Ints = np.concatenate([layout.first[self.containers], window_starts])
        self.ends: Ints = np.concatenate([layout.end[self.containers], window_ends])

        style = slots(layout.style.view(np.uint64))
        style[0] = 0
        self.same_path: Ints = groups(layout.sum_along_path(style)[layout.owner])
        """Groups the blocks that have the same markup from the root down."""

    def sums(self, quantities: Floats) -> Floats:
        """Each row of quantities summed over each region of each block, as (quantity, region, block)."""
        total = np.zeros((quantities.shape[1] + 1, len(quantities)))  # by block, since whole rows are quicker to take
        quantities.T.cumsum(axis=0, out=total[1:])
        sums = total.take(self.ends, axis=0)
        sums -= total.take(self.starts, axis=0)
        return sums.transpose(2, 0, 1).astype(np.float32, "C")
