"""Finding what answers a query, by wording and by meaning. Importing this loads numpy, so only a query does.

cutting -> passages -> matching (a query against the word table) -> features -> network -> ranking -> packing
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fetchwell.excerpt.search.matching import TextIndex
from fetchwell.excerpt.search.network import PassageNetwork, shipped_network
from fetchwell.excerpt.search.packing import ChosenPassages, Scope, pack
from fetchwell.excerpt.search.passages import Findings, Passages
from fetchwell.excerpt.search.query import Query
from fetchwell.excerpt.search.ranking import ranked_passages, ranked_texts
from fetchwell.excerpt.search.relevance import NO_MATCH, Verdict, judge

__all__ = ["NO_MATCH", "ChosenPassages", "Passages", "Scope", "TextIndex", "Verdict", "rank_texts", "search"]


class Ranking(NamedTuple):
    places: list[int]
    verdict: Verdict


def search(
    scopes: Sequence[Scope], question: str, max_chars: int, network: PassageNetwork | None = None
) -> tuple[list[ChosenPassages], Verdict]:
    """The best passages of all the scopes together, as a choice from each."""
    query = Query(question)
    choices = [ChosenPassages(scope, max_chars) for scope in scopes]
    spans = [(choice, choice.scope.passages.places(choice.scope.start, choice.scope.stop)) for choice in choices]
    parts = [(choice, choice.scope.passages.find(query)[span]) for choice, span in spans if span.start < span.stop]
    if not parts:
        return choices, Verdict("none")
    for choice, part in parts:
        choice.is_relevant = judge(query, part.text, part.heading).relevance != "none"
    found = Findings.joined([part for _, part in parts])
    owners = [(choice, place) for choice, span in spans for place in range(span.start, span.stop)]
    is_outside = np.array([choice.scope.outside is not None for choice, _ in owners])
    order = ranked_passages(query, found, network or shipped_network(), is_outside)
    ranked = [owners[at] for at in order.tolist() if owners[at][0].is_relevant]
    verdict = judge(query, found.text, found.heading) if ranked else Verdict("none")
    pack(choices, ranked[: verdict.most], query, max_chars)
    return choices, verdict


def rank_texts(texts: TextIndex, question: str) -> Ranking:
    """The places of the texts that bear on the question, best first. It is for texts that each stand alone."""
    if len(texts):
        query = Query(question)
        matches = texts.match(query)
        verdict = judge(query, matches)
        if verdict.relevance != "none" and (places := ranked_texts(query, matches).tolist()):
            return Ranking(places, verdict)
    return Ranking([], Verdict("none"))
