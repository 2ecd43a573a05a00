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
_SMALL_BONUS, _SMALL_PENALTY = 8, 1.5
_MENU_LINKS, _TEASER_LINKS = 8, 2
_FIRST_TEXT = 0.3  # as a share of the most that any block has
_FOOT = 3
_LONGEST_LABEL, _SHORTEST_STORY = 25, 200
# Added to the log-odds. What is doubtful in an article is mostly about others. In a thread or a manual it is content.
_LEANINGS = {"article": -0.15, "forum": 0.7, "service": 0.4, "documentation": 0.5}
_MISTRUST = 4  # taken from the log-odds of what has the pattern of boilerplate
_MAYBE = 0.2
_READINGS = np.exp([-6, -2.4, 0, 2.4, 6])[:, None]
_SHARPENING = 2.5  # the readings blur each block's chance, and this makes up for it


class Choice(NamedTuple):
    keep: Flags
    chance: Floats
    """That each block is content."""


def choose(features: Features, logits: Floats) -> Choice:
    layout = features.layout
    leaning = sum(features.page_type[kind] * lean for kind, lean in _LEANINGS.items())
    junk = _junk(features, logits)
    if (bonus := _benefit_of_doubt(layout)) is not None:
        menus, frame = _frame(features, logits - _MISTRUST * junk)
        junk |= frame
        logits = logits + bonus * ~(junk | menus)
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


def _frame(features: Features, logits: Floats) -> tuple[Flags, Flags]:
    """The menus and teasers outside the element that holds the headline and the first text, and what is surely junk.

    That is those before the headline or beside an article and, on a page with menus, an address at the foot.
    """
    layout, headline = features.layout, features.headline
    text = sigmoid(logits) * (layout.length - layout.linked)
    text[headline] = 0
    best = int(text.argmax())
    opening = headline + int((text[headline:] >= _FIRST_TEXT * text[best]).argmax()) if best > headline else best
    first, last = sorted([headline, opening])
    holder = ((layout.first <= first) & (last < layout.end)).nonzero()[0][-1:]
    outside = ~layout.blocks_under(holder)
    # A menu may be one line of links, with bars between them.
    counts = np.add.reduceat(layout.marks[layout.holder] & int(Mark.LINK) > 0, layout.first_text, dtype=np.intp)
    links = (_is_link(layout) | (counts > 3) & (layout.linked > 0.7 * layout.length)) & outside
    has_menus = counts[links].sum() >= _MENU_LINKS
    address = features.is_address & outside & (layout.index >= layout.size - _FOOT) & has_menus
    menus = links & has_menus | features.is_teaser & outside
    menus[:-1] |= menus[1:] & (outside & (layout.length < _LONGEST_LABEL))[:-1]
    is_story = features.page_type["article"] > 0.5 and layout.prose[~outside].sum() > _SHORTEST_STORY
    return menus, menus & (is_story | (layout.index < headline)) | address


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
    found = odds + _READINGS
    np.divide(odds * length, found, out=found).cumsum(axis=1, out=found)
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
    bonus: Floats = smallness * np.where(marked, -_SMALL_PENALTY * layout.blocks_with(_BOILERPLATE), _SMALL_BONUS)
    return bonus
