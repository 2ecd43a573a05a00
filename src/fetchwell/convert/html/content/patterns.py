"""Boilerplate that reads like prose and is often unnamed, recognised by its shape and its words."""

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Ints, running_total
from fetchwell.convert.html.content.cues import CUE_KINDS, CUES, cue_row
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.tokens import CharClass

_COOKIES, _CONSENT, _RIGHTS, _LEGAL = map(cue_row, ("cookies", "consent", "rights", "legal"))
_NO_TITLE = Mark.LINK_WITHIN | Mark.NAMED_PERSON | Mark.CELL
_COPYRIGHT = int(CharClass.COPYRIGHT)
_SHORTEST_TITLE = 15
_LONGEST_TEASER, _MOST_BLOCKS_OF_TEASER = 500, 7
_LETTERS_PER_CUE = 70
_LONGEST_SMALL_PRINT = 700


def may_have_notices(layout: BlockLayout) -> bool:
    """Whether it has any word or sign of a consent notice or of small print."""
    counts = np.bincount(CUES[layout.words.slot], minlength=len(CUE_KINDS) + 1)[1:]
    return bool(counts[_COOKIES] or counts[_RIGHTS] or layout.chars[:, _COPYRIGHT].any())


def linked_titles(layout: BlockLayout) -> Flags:
    """The blocks that are mostly a link to another page, and as long as a title."""
    found: Flags = (layout.linked > np.maximum(0.7 * layout.length, _SHORTEST_TITLE)) > layout.blocks_with(_NO_TITLE)
    return found


def teasers(layout: BlockLayout, surroundings: Surroundings, is_title: Flags) -> Flags:
    """The blocks of short, repeated cards that each have a title which links to another page."""
    titles = running_total(is_title)
    cards = surroundings.boxes[surroundings.repeats > 1]
    first, end = layout.first.take(cards), layout.end.take(cards)
    is_short = (layout.length_under.take(cards) < _LONGEST_TEASER) & (end - first <= _MOST_BLOCKS_OF_TEASER)
    return layout.blocks_under(cards[is_short & (titles.take(end) > titles.take(first))])


def consent_notices(layout: BlockLayout, cues: Ints, headline: int) -> Flags:
    """The blocks of elements that keep asking for consent, unless that is the page's own subject."""
    if not cues[_CONSENT].dot(cues[_COOKIES] + cues[_LEGAL]) or _COOKIES + 1 in CUES[layout.title_words]:
        return np.zeros(layout.size, np.bool_)
    asks, subject = layout.under(cues[_CONSENT]), layout.under(cues[_COOKIES] + cues[_LEGAL])
    buttons = layout.under((layout.controls > 0) & (cues[_CONSENT] + cues[_COOKIES] > 0))
    # An article beside the notice has running text with no such word, so their common wrapper is not taken.
    other_text = layout.under(layout.prose * (cues[_COOKIES] + cues[_CONSENT] + cues[_LEGAL] == 0))
    found = (asks > 0) & (subject > 0) & ((buttons > 0) | (layout.under(cues[_COOKIES]) > 0) & (asks + subject > 2))
    found &= ((asks + subject + buttons) * _LETTERS_PER_CUE > layout.length_under) & (
        other_text < 0.3 * layout.length_under
    )
    return layout.blocks_under(found & ((headline < layout.first) | (layout.end <= headline)))


def small_print(layout: BlockLayout, cues: Ints) -> Flags:
    """Claims of copyright and terms of use, after which little text follows."""
    found: Flags = np.logical_or(cues[_RIGHTS], layout.chars[:, _COPYRIGHT])
    if not np.count_nonzero(found):
        return found
    terms = cues[_RIGHTS] + 2 * (layout.chars[:, _COPYRIGHT] > 0) + cues[_LEGAL]
    found &= (terms > 1) & (terms * _LETTERS_PER_CUE > layout.length)
    if np.count_nonzero(found):
        before = running_total(layout.prose * ~found)
        found &= (before[-1] - before[1:] < np.minimum(before[1:], _LONGEST_SMALL_PRINT)) & ~layout.blocks_with(
            Mark.PRE
        )
    return found
