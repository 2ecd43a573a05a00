"""The numbers from which the network judges a passage. None of them knows a particular word or kind of page."""

import numpy as np

from fetchwell.excerpt.search.matching import STEM_SIMILARITY, Flags, similarity_to_query
from fetchwell.excerpt.search.passages import Findings
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats, product
from fetchwell.excerpt.search.wording import bm25, pair_score, specificity

_MANY_SECTIONS = 4
_SHARPNESS = 8


class PassageRuns:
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
    blocks, sections = PassageRuns(found.opens_block), PassageRuns(found.opens_section)
    specific = query.weights * specificity(text.stem)
    # A longer query has more to match. Dividing by the root leaves it some of that advantage, as surer evidence.
    scale = np.sqrt(specific.sum())
    weights, shares = specific / scale, query.weights / query.weights.sum()
    near = bm25(weights, text.near, text.length)
    stem = bm25(weights, text.stem, text.length)
    block_length = np.log(blocks.total(text.length))
    follows = ~found.opens_section
    named = {
        "exact": bm25(query.weights * specificity(text.exact), text.exact, text.length) / scale,
        "stem": stem,
        "stem_of_best": stem / (stem.max() or 1),
        "pairs": pair_score(query, text) / scale,
        "near": near,
        "near_of_best": near / (near.max() or 1),
        "near_rank": np.log1p(np.searchsorted(np.sort(-near), -near)),
        "nearest": product(weights, text.nearest),
        "nearest_of_all": product(shares, text.nearest),
        "likelihood": product(query.weights, _log_lift(text.nearest)) / np.sqrt(query.weights.sum()),
        "window": text.window / np.sqrt(query.weights.sum()),
        "first_mention": product(shares, (text.stem > 0) / np.maximum(found.earlier, 1)),
        "earlier_mentions": product(weights, np.minimum(text.stem, 1) * np.log(np.maximum(found.earlier, 1))),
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
        "rank": np.log1p(found.rank),
        "opens_block": blocks.rank == 0,
        "ends_block": np.roll(blocks.rank == 0, -1),
        "rank_in_section": np.log1p(sections.rank),
        "length": np.log(text.length),
        "block_length": block_length,
        "numbers": np.minimum(text.numbers, 3),
        "rarity": text.rarity,
        # The rest are the same for a whole page. They tell the network how far to trust the others.
        "has_sections": found.sections >= _MANY_SECTIONS,
        "usual_block_length": block_length.mean(),
        "usual_rarity": text.rarity.mean(),
        "query_weight": np.log(query.weights.sum()),
        "query_specificity": np.log(scale),
        "best_coverage": product(weights, np.minimum(text.stem, 1)).max(),
    }
    rows = np.empty((len(near), len(named) + len(found.marks)), np.float32)
    for column, values in enumerate([*named.values(), *np.log1p(found.marks)]):
        rows[:, column] = values
    return rows


def _log_lift(nearest: Floats) -> Floats:
    """For each term, how much likelier each passage makes it than the page does, as in a smoothed language model."""
    odds = np.exp(_SHARPNESS * nearest)
    lift: Floats = np.log((1 + odds / odds.mean(axis=1, keepdims=True)) / 2)
    return lift
