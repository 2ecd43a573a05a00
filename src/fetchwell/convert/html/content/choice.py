"""From the network's verdict on each block to the blocks that are kept."""

from typing import NamedTuple

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, pooled, sigmoid
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.patterns import may_have_notices
from fetchwell.convert.html.content.structure import alike_in_cards, atomic_groups, keep_together

_BOILERPLATE = (
    Mark.NAV | Mark.FOOTER | Mark.DIALOG | Mark.NAMED_MENU | Mark.NAMED_FOOTER | Mark.NAMED_CONSENT | Mark.NAMED_OVERLAY
)
_EXTRAS = Mark.NAMED_RELATED | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION
_MARKED, _INSIDE = _BOILERPLATE | _EXTRAS, Mark.MAIN | Mark.ARTICLE
_MARGINS = Mark.HEADER | Mark.NAMED_SIDEBAR | Mark.FORM

# A page is small up to this much text and this many kinds of element. At twice either, it is not small at all.
_SMALL_LENGTH, _SMALL_MARKUP = 1500, 25
_BARE_MARKUP = 8  # with so few kinds there is no template to take away, however long the text
_SMALL_BONUS = 8
_MENU_LINKS, _TEASER_LINKS = 8, 2
# Added to the log-odds. Where the content has many parts, one that is doubtful is mostly another of them.
_LEANINGS = {"forum": 0.5, "listing": 0.5, "service": 0.4, "documentation": 0.5}
_MISTRUST = 4  # taken from the log-odds of what has the pattern of boilerplate
_MAYBE = 0.2
_READINGS = np.exp([-3.2, -1.3, 0, 1.3, 3.2])[:, None]
_SHARPENING = 1.55  # the readings blur each block's chance, and this makes up for it


class Choice(NamedTuple):
    keep: Flags
    chance: Floats
    """That each block is content."""


def choose(features: Features, logits: Floats) -> Choice:
    layout = features.layout
    leaning = sum(features.page_type[kind] * lean for kind, lean in _LEANINGS.items())
    junk = _junk(features, logits)
    if (bonus := _benefit_of_doubt(layout)) is not None:
        menus = _menus(features, logits)
        logits = logits + bonus * ~(junk | menus)
        junk |= menus & (layout.index < features.headline)
    chance = alike_in_cards(features, sigmoid(logits + leaning - _MISTRUST * junk))
    group = atomic_groups(layout)
    share = layout.length / pooled(group, layout.length)
    chance = pooled(group, chance * share)
    link_share = pooled(group, (layout.linked + layout.controls) * share / layout.length)
    keep = keep_together(features, group, _best_expected_f1(chance, layout.length), chance, link_share)
    return Choice(pooled(group, keep).astype(np.bool_), chance)


def is_beyond_doubt(layout: BlockLayout) -> bool:
    """A small, plain page with nothing marked as boilerplate is all content, so the model is not asked."""
    bonus = _benefit_of_doubt(layout)
    return bool(
        bonus is not None
        and bonus[bonus.argmin()] == _SMALL_BONUS
        and np.count_nonzero(_is_link(layout)) < _TEASER_LINKS
        and not may_have_notices(layout)
    )


def _junk(features: Features, logits: Floats) -> Flags:
    """Consent notices and small print. Teasers too, if they follow an article: alone, they are a listing."""
    layout, teasers = features.layout, features.is_teaser
    junk = features.is_consent | features.is_small_print
    if features.page_type["article"] + features.page_type["listing"] > _MAYBE and np.count_nonzero(teasers):
        article = ((logits > 0) > teasers) * layout.prose
        after = found[-1] + 1 if len(found := article.nonzero()[0]) else 1
        if np.add.reduce(article) > np.add.reduce(layout.length[after:][teasers[after:]]):
            junk[after:] |= teasers[after:]
    return junk


def _menus(features: Features, logits: Floats) -> Flags:
    """Teasers, and links if there are many, that lie outside the element which holds the headline and the text."""
    layout = features.layout
    first, last = sorted([features.headline, int((sigmoid(logits) * (layout.length - layout.linked)).argmax())])
    holder = ((layout.first <= first) & (last < layout.end)).nonzero()[0][-1:]
    outside = ~layout.blocks_under(holder)
    links = _is_link(layout) & outside
    menus: Flags = links & (np.count_nonzero(links) >= _MENU_LINKS) | features.is_teaser & outside
    return menus


def _is_link(layout: BlockLayout) -> Flags:
    linked: Flags = layout.linked > 0.9 * layout.length
    return linked


def _best_expected_f1(chance: Floats, length: Floats) -> Flags:
    """The likeliest blocks, up to where one more would lower the expected F1.

    Doubts are not independent: a page's comments are all content or none is. So the F1 is averaged over several
    readings of the page, from strict to generous, each of which shifts every block's odds the same way.
    """
    order = chance.argsort()[::-1]
    ranked, length = chance.take(order), length.take(order)
    odds = (ranked / (1.000001 - ranked)) ** _SHARPENING
    found = (odds * length / (odds + _READINGS)).cumsum(axis=1)
    found /= length.cumsum() + found[:, -1:]
    keep: Flags = chance >= ranked[np.add.reduce(found).argmax()]
    return keep


def _benefit_of_doubt(layout: BlockLayout) -> Floats | None:
    """On a small, plain page a stray line costs little and a lost one much: only what is marked as boilerplate goes."""
    size = min(layout.total_length / _SMALL_LENGTH, layout.kind_count / _BARE_MARKUP)
    smallness = min(1, 2 - max(size, layout.kind_count / _SMALL_MARKUP))
    if smallness <= 0:
        return None
    inside = layout.blocks_with(_INSIDE)
    has_inside = layout.length[inside].sum() > 0.3 * layout.total_length
    marked = layout.blocks_with(_MARKED) & ~layout.blocks_with(Mark.QUOTE)
    marked |= layout.controls > 0.9 * layout.length
    side_links = layout.blocks_with(Mark.ASIDE) & (layout.is_heading | (layout.linked > 0.5 * layout.length))
    marked |= ~inside & (has_inside | side_links | layout.blocks_with(_MARGINS))
    bonus: Floats = _SMALL_BONUS * smallness * ~marked
    return bonus
