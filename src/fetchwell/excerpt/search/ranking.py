"""Which passages answer a query, and in what order."""

import numpy as np

from fetchwell.excerpt.search.features import PassageRuns, feature_rows
from fetchwell.excerpt.search.matching import Flags, Matches, above_chance, similarity_to_query
from fetchwell.excerpt.search.network import PassageNetwork
from fetchwell.excerpt.search.passages import Findings
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.vectors import Floats, Integers
from fetchwell.excerpt.search.wording import bm25, exactness, pair_weights, specificity, wording_score

_NEIGHBOUR_SHARE = 0.05
_EXACTNESS_WEIGHT = 4.0
_LABEL_WORDS = 4
# What extraction left out is mostly menus and teasers, which repeat the words of the content.
_OUTSIDE_HANDICAP = 3.0
_WORDING_WEIGHT = 8.0
# Passages this far below the best are noise, which the reader would pay for.
_SCORE_RANGE = 8.0
_EVIDENCE_FLOOR = 0.25
_TEXT_FLOOR = 0.3


def ranked_passages(query: Query, found: Findings, network: PassageNetwork, is_outside: Flags) -> Integers:
    """The places of the passages that are worth showing, best first."""
    text = found.text
    odds = _worth(network.scores(feature_rows(query, found)), found) - _OUTSIDE_HANDICAP * is_outside
    # The network knows English. The less of the query it can read, the more the wording decides.
    wording = wording_score(query, text) + wording_score(query, found.heading) / 2
    wording += PassageRuns(found.opens_block).bm25(pair_weights(query, text), text.pairs, text.length)
    scores = odds + _WORDING_WEIGHT * query.unknown_share**2 * wording / (wording.max() or 1)
    scores += _EXACTNESS_WEIGHT * exactness(query, text)

    has_all = text.phrases[0] | found.heading.phrases[0]
    if query.is_literal and has_all.any():
        places = np.flatnonzero(has_all)
    else:
        places = np.flatnonzero(_has_evidence(query, found) & (scores > odds.max() - _SCORE_RANGE))
    return places[np.argsort(-scores[places], kind="stable")]


def ranked_texts(query: Query, matches: Matches) -> Integers:
    """The same for titles or records, which the network was not trained on. Wording and meaning count alike."""
    if query.is_literal and matches.phrases[0].any():
        return np.flatnonzero(matches.phrases[0])[np.argsort(matches.length[matches.phrases[0]], kind="stable")]
    weights = query.weights * query.is_subject * specificity(matches.stem)
    # A word of like meaning counts for little if many texts have one.
    alike = bm25(weights * specificity(matches.near), above_chance(matches.nearest), matches.length)
    near = np.maximum(bm25(weights, matches.stem, matches.length), alike)
    scores = (wording_score(query, matches) / 2 + 2 * near) / weights.sum() + exactness(query, matches)
    scores += similarity_to_query(matches.meaning, matches.mass) / 2
    places = np.flatnonzero((near > _TEXT_FLOOR * near.max()) & (scores > _TEXT_FLOOR * scores.max()))
    return places[np.argsort(-scores[places], kind="stable")]


def _worth(odds: Floats, found: Findings) -> Floats:
    """An answer often runs on into the next sentences of its block, and a long passage takes the room of others."""
    chance, runs_on = np.exp(odds - odds.max(), dtype=np.float64), ~found.opens_block
    neighbours = np.roll(chance, 1) * runs_on + np.roll(chance * runs_on, -1)
    worth: Floats = np.log(chance + _NEIGHBOUR_SHARE * neighbours) - np.log(found.text.length + _LABEL_WORDS) / 2
    return worth


def _has_evidence(query: Query, found: Findings) -> Flags:
    """Something in the passage's block or headings must bear on the query. A likely place is not enough."""
    text = found.text
    weights = query.weights * query.is_subject * specificity(text.stem)
    evidence = PassageRuns(found.opens_block).bm25(weights, text.near + found.heading.near, text.length)
    has_evidence: Flags = evidence > _EVIDENCE_FLOOR * evidence.max()
    return has_evidence
