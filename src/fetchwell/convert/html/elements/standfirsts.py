"""The summary under a headline belongs to the article, although it often stands apart from it."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import lineage, make, names_of, text_size
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_NAME = lazy_pattern(
    r"stand-?first|sub[-_]?(?:head|titl|titul|line)|strapline|chap(?:o|eau)|entradilla|bajada|vorspann|sommario|ingress"
    r"|perex|(?<![a-z])(?:dek|deck|lead|lede|intro|summary|excerpt)(?![a-z])",
    re.IGNORECASE,
)
_NOT_A_SUMMARY = ":is([class*=author i],[class*=byline i],[class*=discl i],[class*=affiliate i],[class*=credit i])"
_SENTENCE = r"\D{40,}\.|\D+。"
"""With a figure it may be a dateline."""
_SHORTEST, _LONGEST = 25, 600
_MOST_NEIGHBOURS = 12


def find_standfirst(draft: Draft) -> None:
    draft.standfirst = ""
    heading, description = draft.heading.element, (draft.metadata.description or "").rstrip(".… ")
    for element in islice(_after(heading), _MOST_NEIGHBOURS) if heading else ():
        if len(element.find_all(limit=6)) == 6 or element.select_one("time,button") or element.closest("a,aside"):
            continue
        if any(near.matches(_NOT_A_SUMMARY) and not near.select_one("h1") for near in lineage(element, 2)):
            continue
        text = single_line(element.text)
        if _SHORTEST <= len(text) <= _LONGEST and text != draft.heading.text and not _is_links(element):
            is_described = len(description) >= _SHORTEST and text.startswith(description)
            is_named = _NAME.search(names_of(element)) or element.matches("hgroup > *,[itemprop=description]")
            is_sentence = element.matches("header > h1 + *") and re.fullmatch(_SENTENCE, text)
            if is_described or is_named or (is_sentence and not element.select_one("*")):
                draft.standfirst = text
                return


def restore_standfirst(draft: Draft) -> None:
    heading = draft.root.select_one("h1") if draft.standfirst else None
    if heading is None:
        return
    text, opening = draft.root.text[:20_000], draft.standfirst.split()[:8]
    if " ".join(opening) in text:
        return
    may_be_there = all(word in text for word in opening[1:])  # the first may have a large initial
    if not may_be_there or "".join(opening) not in "".join(text.split()):
        heading.insert_after(make("p", draft.standfirst))


def _is_links(element: Element) -> bool:
    return 3 * sum(map(text_size, element.select("a"))) > text_size(element)


def _after(heading: Element) -> Iterator[Element]:
    """What follows the headline, up to the first long text."""
    for box in lineage(heading, 2):
        for sibling in islice(box.next_siblings, 2 * _MOST_NEIGHBOURS):
            if isinstance(sibling, Element):
                yield sibling
                if len(sibling.find_all(limit=20)) == 20 or text_size(sibling) > _LONGEST:
                    return
                yield from sibling.select("p,h2,div")
