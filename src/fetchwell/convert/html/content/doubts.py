"""Which of the elements that were not kept may be content all the same, by the model's own odds."""

from typing import NamedTuple

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, Ints, groups, ranks, running_total
from fetchwell.convert.html.content.choice import Choice
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark

MOST_NAMED = 3

_MENUS = Mark.NAV | Mark.FOOTER | Mark.NAMED_MENU | Mark.NAMED_FOOTER | Mark.NAMED_CONSENT
_TEMPERING = 0.5
"""The chances of what was dropped are raised to this power: where the model loses much, it is too sure of itself."""
_MISNAMED = 0.02
"""With this chance of being content, what the markup calls a menu or a footer is not taken for one."""
_WORTH_READING = 0.085
"""Text is worth naming if it has this chance of being content: reading it costs far less than missing it."""
_COST_OF_REPEAT = 0.09
"""What kept text inside a region counts against it."""
_USUAL_LENGTH, _CHEAPEST, _DEAREST = 5000, 0.2, 2
"""That is for a page of the usual length. A shorter one is cheaper to read again, and a longer one dearer."""
_ALARM = 0.04
"""Regions are named if they are expected to hold this much content, as a share of what was kept."""
_LEAST_SHARE = 0.05
_SHORTEST = 60
_MOST_SPANS = 3
_SIMPLER = 0.98


class Doubt(NamedTuple):
    """Elements that one selector can name: spans of siblings, or all those that have the same markup."""

    members: Ints
    spans: list[tuple[int, int]]
    """The first and last element of each, or none if the members are named by their markup."""


def open_blocks(layout: BlockLayout, choice: Choice) -> Flags:
    """Those that were not kept, and are not of a menu or a footer."""
    return ~choice.keep & ~(layout.blocks_with(_MENUS) & (choice.chance < _MISNAMED))


def likeliest(layout: BlockLayout, choice: Choice) -> list[Doubt]:
    """Up to three, or none if all that was left out is unlikely to matter."""
    keep = choice.keep
    kept = np.add.reduce((layout.length * choice.chance)[keep])
    alarm, dearness = _ALARM * kept, min(max(kept / _USUAL_LENGTH, _CHEAPEST), _DEAREST)
    chance = choice.chance**_TEMPERING
    content = layout.length * chance * open_blocks(layout, choice)
    if np.add.reduce(content[chance > _WORTH_READING]) <= alarm:
        return []
    lost = np.add.reduce(content)
    gain = content - layout.length * np.where(keep, _COST_OF_REPEAT * dearness, _WORTH_READING)
    kinds = ranks(layout.paths)
    is_whole = whole_elements(layout)
    is_whole[0] = False  # the body would bring the menus back
    is_dropped = is_whole & (layout.under(keep) == 0)
    found: list[tuple[float, Doubt]] = []
    for _ in range(MOST_NAMED):
        members, spans = _best(layout, layout.under(gain) * is_whole, is_dropped, kinds, keep)
        blocks = layout.blocks_under(members)
        worth = content[blocks].sum()
        if worth <= _LEAST_SHARE * lost or layout.length[blocks & ~keep].sum() < _SHORTEST:
            break
        found.append((worth, Doubt(members, spans)))
        gain[blocks], content[blocks] = -layout.length[blocks], 0
        if content[gain > 0].sum() <= _LEAST_SHARE * lost:
            break
    found.sort(key=lambda each: -each[0])
    return [doubt for _, doubt in found] if lost - content.sum() > alarm else []


def whole_elements(layout: BlockLayout) -> Flags:
    """Those that hold one block or more, and no part of another."""
    block_starts = np.concatenate((layout.first_text, (len(layout.text_block),)))
    starts, ends = layout.first_text_under, layout.end_text_under
    whole: Flags = (block_starts[layout.first] == starts) & (block_starts[layout.end] == ends) & (starts < ends)
    return whole


def runs(layout: BlockLayout, members: Ints, apart: Flags) -> Ints:
    """Numbers the elements alike if they have one parent, and none of the blocks `apart` lies between them."""
    return groups(layout.parent[members] * (layout.size + 1) + running_total(apart)[layout.first[members]])


def _best(
    layout: BlockLayout, gains: Floats, is_dropped: Flags, kinds: Ints, keep: Flags
) -> tuple[Ints, list[tuple[int, int]]]:
    """What gains most: one element, some children of one, or all of one kind. The simpler wins a close contest."""
    is_candidate = is_dropped & (gains > 0)
    by_parent, by_kind = np.bincount(layout.parent, gains * is_candidate), np.bincount(kinds, gains)
    children = (is_candidate & (layout.parent == by_parent.argmax())).nonzero()[0]
    run = runs(layout, children, keep)
    by_run = np.bincount(run, gains[children])
    best_runs = np.sort((-by_run).argsort()[:_MOST_SPANS])
    of_children = by_run[best_runs].sum()
    one = int(gains.argmax())
    if gains[one] <= 0:
        return children[:0], []
    if gains[one] >= _SIMPLER * max(of_children, by_kind.max()):
        return np.array([one]), [(one, one)]
    if by_kind.max() >= _SIMPLER * of_children:
        return (kinds == by_kind.argmax()).nonzero()[0], []
    spans = [(int(each[0]), int(each[-1])) for number in best_runs for each in [children[run == number]]]
    is_child = layout.parent == layout.parent[children[0]]
    return np.concatenate([first + is_child[first : last + 1].nonzero()[0] for first, last in spans]), spans
