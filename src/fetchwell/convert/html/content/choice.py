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
_MARGINS = Mark.HEADER | Mark.NAMED_SIDEBAR | Mark.FORM

# A page is small up to this much text and this many kinds of element. At twice either, it is not small at all.
_SMALL_LENGTH, _SMALL_MARKUP = 1500, 25
_BARE_MARKUP = 8  # with so few kinds there is no template to take away, however long the text
_SMALL_BONUS = 8
_MENU_LINKS, _TEASER_LINKS = 8, 2
# Added to the log-odds. What is doubtful in an article or a shop is mostly about others. Elsewhere it is content.
_LEANINGS = {"article": -0.3, "forum": 0.5, "listing": 1.0, "service": 0.8, "documentation": 0.9}
_MISTRUST = 4  # taken from the log-odds of what has the pattern of boilerplate
_MAYBE = 0.2
_READINGS = np.array([-3.2, -1.3, 0, 1.3, 3.2])[:, None]
_SHARPENING = 1.55  # the readings blur each block's chance, and this makes up for it


class Choice(NamedTuple):
    keep: Flags
    chance: Floats
    """That each block is content."""


def choose(features: Features, logits: Floats) -> Choice:
    layout = features.layout
    leaning = sum(features.page_type[kind] * lean for kind, lean in _LEANINGS.items())
    junk = _junk(features, logits)
    bonus = _benefit_of_doubt(layout)
    if np.count_nonzero(bonus):
        menus = _menus(features, logits)
        bonus *= ~junk & ~menus
        junk |= menus & (layout.index < features.headline)
    chance = sigmoid(logits + leaning + bonus - _MISTRUST * junk)
    chance = alike_in_cards(features, chance)
    group = atomic_groups(layout)
    chance = (pooled(group, chance * layout.length) / pooled(group, layout.length)).clip(1e-6, 1 - 1e-6)
    keep = keep_together(features, group, _best_expected_f1(chance, layout.length), chance)
    return Choice(pooled(group, keep) > 0, chance)


def is_beyond_doubt(layout: BlockLayout) -> bool:
    """A small, plain page with nothing marked as boilerplate is all content, so the model is not asked."""
    return bool(
        np.min(_benefit_of_doubt(layout)) == _SMALL_BONUS
        and np.count_nonzero(_is_link(layout)) < _TEASER_LINKS
        and not may_have_notices(layout)
    )


def _junk(features: Features, logits: Floats) -> Flags:
    """Consent notices and small print. Teasers too, if they follow an article: alone, they are a listing."""
    layout, teasers = features.layout, features.is_teaser
    junk = features.is_consent | features.is_small_print
    if features.page_type["article"] + features.page_type["listing"] > _MAYBE and teasers.any():
        article = layout.prose * (logits > 0) * ~teasers
        last = layout.index[article > 0].max(initial=0)
        teasers = teasers & (layout.index > last)
        if article.sum() > layout.length[teasers].sum():
            junk |= teasers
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
    order = (-chance).argsort()
    ranked, length = chance[order], length[order]
    found = (sigmoid(np.log(ranked / (1 - ranked)) * _SHARPENING + _READINGS) * length).cumsum(axis=1)
    keep: Flags = chance >= ranked[(found / (length.cumsum() + found[:, -1:])).sum(axis=0).argmax()]
    return keep


def _benefit_of_doubt(layout: BlockLayout) -> Floats | float:
    """On a small, plain page a stray line costs little and a lost one much: only what is marked as boilerplate goes."""
    size = min(layout.total_length / _SMALL_LENGTH, layout.kind_count / _BARE_MARKUP)
    smallness = min(1, 2 - max(size, layout.kind_count / _SMALL_MARKUP))
    if smallness <= 0:
        return 0
    inside = layout.blocks_with(Mark.MAIN | Mark.ARTICLE)
    has_inside = layout.length[inside].sum() > 0.3 * layout.total_length
    marked = layout.blocks_with(_BOILERPLATE | _EXTRAS) & ~layout.blocks_with(Mark.QUOTE)
    marked |= layout.controls > 0.9 * layout.length
    side_links = layout.blocks_with(Mark.ASIDE) & (layout.is_heading | (layout.linked > 0.5 * layout.length))
    marked |= ~inside & (has_inside | side_links | layout.blocks_with(_MARGINS))
    bonus: Floats = _SMALL_BONUS * smallness * ~marked
    return bonus
