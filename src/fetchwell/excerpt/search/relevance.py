"""Whether texts bear on a query at all. A ranking cannot say, since some text always comes first."""

from typing import Literal, NamedTuple

import numpy as np

from fetchwell.core.errors import quoted
from fetchwell.core.notices import Notice
from fetchwell.excerpt.search.matching import STEM_SIMILARITY, Matches
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats, product

# Of questions that a page does answer, about 1 in 200 falls below the first, and 1 in 40 below the second.
_WEAK, _GOOD = 0.42, 0.62
_SYNONYM_SIMILARITY = 0.5
_MEANING_WEIGHT = 0.44
_SHORT_TEXT_MASS = 4
_UNKNOWN_ALLOWANCE = 0.4
_RARE = 0.6
_MOST = {"none": 0, "weak": 3, "good": None}

_TRY_AGAIN = "Try other words, in the page's language, or ask for the {outline}."
NO_MATCH = Notice("no_match", "No passage bears on the query.", _TRY_AGAIN)
_WEAK_MATCH = Notice("weak_match", "Nothing matches the query well, so only the closest is shown.", _TRY_AGAIN)


class Verdict(NamedTuple):
    relevance: Literal["none", "weak", "good"]
    missing: tuple[str, ...] = ()
    """The query's quotations, identifiers and numbers that no text has."""

    @property
    def most(self) -> int | None:
        """How many texts are worth showing."""
        return _MOST[self.relevance]

    @property
    def notices(self) -> list[Notice]:
        if self.relevance == "none":
            return [NO_MATCH]
        notices = [_WEAK_MATCH] if self.relevance == "weak" else []
        if self.missing:
            listed = ", ".join(quoted(literal, 60) for literal in self.missing)
            notices.append(Notice("not_found", f"Not found as written: {listed}."))
        return notices


def judge(query: Query, text: Matches, heading: Matches | None = None) -> Verdict:
    nearest = text.nearest if heading is None else np.maximum(text.nearest, heading.nearest)
    # Words that the table lacks add nothing to the meaning, so they count for more in the coverage.
    coverage = _coverage(query, nearest).max() * (1 + _UNKNOWN_ALLOWANCE * query.unknown_share)
    score = coverage + _MEANING_WEIGHT * (text.meaning / np.sqrt(text.mass + _SHORT_TEXT_MASS)).max()
    missing = tuple(literal for literal, has in zip(query.literals, text.phrases[1:], strict=True) if not has.any())
    if score >= _GOOD and not (query.is_literal and missing):
        return Verdict("good", missing)
    return Verdict("weak" if score >= _WEAK or _has_rare_part(query, text) else "none", missing)


def _coverage(query: Query, nearest: Floats) -> Floats:
    """The share of the query that each text has, in the same words or in synonyms."""
    weights = query.weights * query.is_subject * query.rarity
    held = np.clip((nearest - _SYNONYM_SIMILARITY) / (STEM_SIMILARITY - _SYNONYM_SIMILARITY), 0, 1)
    return product(weights / weights.sum(), held)


def _has_rare_part(query: Query, text: Matches) -> bool:
    """A list of names or identifiers is partly answered by any one of them."""
    is_rare = (query.rarity > _RARE) & [len(term) > 2 for term in query.terms]
    return bool(text.exact[is_rare].any() or text.phrases.any())
