"""The numbers from which the network judges a passage. None of them knows a particular word or kind of page."""

import numpy as np

from fetchwell.excerpt.search.matching import STEM_SIMILARITY, Flags, similarity_to_query
from fetchwell.excerpt.search.passages import Findings
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats, product
from fetchwell.excerpt.search.wording import bm25, pair_score, specificity

_MANY_SECTIONS = 4


class Groups:
    """Runs of passages, such as those of one block."""

    def __init__(self, opens: Flags) -> None:
        opens = np.concatenate([[True], opens[1:]])
        self._firsts = np.flatnonzero(opens)
        self._group = np.cumsum(opens) - 1
        self.rank = np.arange(len(opens)) - self._firsts[self._group]
        """How many passages of its group come before each."""

    def total(self, values: Floats) -> Floats:
        """For each passage, the sum over its group."""
        return self._sums(values).take(self._group)

    def bm25(self, weights: Floats, counts: Floats, length: Floats) -> Floats:
        """For each passage, the score of its group."""
        return bm25(weights, self._sums(counts), self._sums(length)).take(self._group)

    def _sums(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self._firsts, axis=-1)


def feature_rows(query: Query, found: Findings) -> Floats:
    """A row for each passage. After any change here, fit the network again."""
    text, heading = found.text, found.heading
    blocks, sections = Groups(found.opens_block), Groups(found.opens_section)
    specific = query.weights * specificity(text.stem)
    # A longer query has more to match. Dividing by the root leaves it some of that advantage, as surer evidence.
    scale = np.sqrt(specific.sum())
    weights, shares = specific / scale, query.weights / query.weights.sum()
    near = bm25(weights, text.near, text.length)
    follows = ~found.opens_section
    named = {
        "exact": bm25(query.weights * specificity(text.exact), text.exact, text.length) / scale,
        "stem": bm25(weights, text.stem, text.length),
        "pairs": pair_score(query, text) / scale,
        "near": near,
        "nearest": product(weights, text.nearest),
        "nearest_of_all": product(shares, text.nearest),
        "window": text.window / np.sqrt(query.weights.sum()),
        "first_mention": product(shares, (text.stem > 0) / np.maximum(found.earlier, 1)),
        "meaning": similarity_to_query(text.meaning, text.mass),
        "previous_near": np.roll(near, 1) * follows,
        "next_near": np.roll(near * follows, -1),
        "block_stem": blocks.bm25(weights, text.stem, text.length),
        "block_near": blocks.bm25(weights, text.near, text.length),
        "block_meaning": similarity_to_query(blocks.total(text.meaning), blocks.total(text.mass)),
        "section_near": sections.bm25(weights, text.near, text.length),
        "heading_stem": product(weights, (heading.nearest >= STEM_SIMILARITY).astype(np.float32)),
        "heading_nearest": product(weights, heading.nearest),
        "heading_meaning": similarity_to_query(heading.meaning, heading.mass),
        "position": found.position,
        "opens_block": blocks.rank == 0,
        "rank_in_section": np.log1p(sections.rank),
        "length": np.log(text.length),
        "block_length": np.log(blocks.total(text.length)),
        "numbers": np.minimum(text.numbers, 3),
        "rarity": text.rarity,
        # The rest are the same for a whole page. They tell the network how far to trust the others.
        "has_sections": found.sections >= _MANY_SECTIONS,
        "query_weight": np.log(query.weights.sum()),
        "query_specificity": np.log(scale),
        "best_coverage": product(weights, np.minimum(text.stem, 1)).max(),
    }
    return np.column_stack(np.broadcast_arrays(*named.values())).astype(np.float32)
