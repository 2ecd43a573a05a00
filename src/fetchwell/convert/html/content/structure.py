"""Parts of a page that make sense only together, whatever the network says of each."""

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, Ints, groups, padded, pooled, running_total
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.tokens import CharClass

_SET_APART = Mark.NAMED_BYLINE | Mark.NAMED_RELATED | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION | Mark.NAMED_MENU
_NOT_ITS_PRICE = Mark.NAMED_RELATED | Mark.NAMED_MENU | Mark.LINK
_BUILT_IN = Mark.TABLE | Mark.ITEM | Mark.QUOTE | Mark.PRE | Mark.CODE | Mark.DETAILS | Mark.NAMED_PANEL
_APART_FROM_BODY = _SET_APART | Mark.NAMED_COMMENT | Mark.FORM | Mark.FOOTER
_MOSTLY = 0.8
_CROWDED = 3
_SHORT = 40
_LONGEST_PROFILE = 250
_PRICE_REACH = 40
_KEPT_OF_CARD = 0.3
_HOPELESS, _DOUBTFUL, _SURE, _CERTAIN = 0.1, 0.3, 0.9, 0.995


def atomic_groups(layout: BlockLayout) -> Ints:
    """Groups the blocks that stand or fall together: those of a plain list or a table of data.

    An item or a cell crowded with blocks is a card, a post or a column of the page, and its blocks are judged singly.
    The numbers rise in reading order, and only a list or a table has an odd one.
    """
    item = layout.nearest(layout.elements_with(Mark.ITEM))[layout.main_element]
    group = layout.elements_with(Mark.LIST) & (layout.under(pooled(item) > _CROWDED) == 0)
    if (is_table := layout.elements_with(Mark.TABLE)).any():
        cell = layout.nearest(layout.elements_with(Mark.CELL))[layout.main_element]
        crowded = layout.end[cell] - layout.first[cell] > _CROWDED
        has_header = layout.under(layout.blocks_with(Mark.HEADER_CELL) & ~crowded) > 1
        is_innermost = np.bincount(layout.nearest(is_table)[layout.parent], is_table, len(is_table)) == 0
        group |= is_table & ((layout.under(crowded) == 0) | has_header & is_innermost)
    outermost = layout.nearest(group & (layout.sum_along_path(group) == 1))[layout.main_element]
    return np.where(outermost > 0, 2 * layout.first[outermost] + 1, 2 * layout.index)


def alike_in_cards(features: Features, chance: Floats) -> Floats:
    """A short field gets the same verdict in every card of a grid, so that no item lacks what the others have."""
    layout, surroundings = features.layout, features.surroundings
    if features.page_type["article"] > 0.5:
        return chance
    is_field = (surroundings.card > 0) & (layout.prose == 0)
    grid = layout.parent[surroundings.card]
    field = groups(np.where(is_field, grid * layout.size + surroundings.same_path, ~layout.index))
    return pooled(field, chance) / pooled(field)


def keep_together(features: Features, group: Ints, keep: Flags, chance: Floats) -> Flags:
    """Add to the kept blocks what they need to be read rightly, and drop headings that are left over nothing."""
    layout = features.layout
    link_share = pooled(group, layout.linked + layout.controls) / pooled(group, layout.length)
    keep = keep | _rest_of_body(layout, keep, chance) & (link_share < 0.5)
    # The blocks of a group are consecutive, so its neighbours are those of its first and last.
    beside = padded(keep)
    follows, precedes = beside[group.searchsorted(group)], beside[group.searchsorted(group, "right") + 1]
    set_in_text = (group % 2 == 1) | layout.blocks_with(Mark.QUOTE)
    set_in_text |= layout.blocks_with(Mark.CAPTION) & ((chance > _DOUBTFUL) | ~features.has_credit)
    in_text = follows & precedes & set_in_text & ~layout.blocks_with(_SET_APART) & (link_share < _MOSTLY)
    code = follows & layout.blocks_with(Mark.PRE)
    keep = _with_headings(features, keep | in_text | code, chance)
    return keep | _other_halves(layout, keep) | _authors(layout, keep) | _prices(features, keep)


def _rest_of_body(layout: BlockLayout, keep: Flags, chance: Floats) -> Flags:
    """Tables, lists and doubtful paragraphs in the element that holds the text. The network mistrusts its ends."""
    container = layout.parent[layout.owner]
    body = np.bincount(container, layout.prose * keep).argmax()
    inside = slice(layout.first[body], layout.end[body])
    rest = np.zeros(layout.size, np.bool_)
    if (layout.length * keep)[inside].sum() > _MOSTLY * layout.length_under[body]:
        marks = layout.block_marks[inside] & ~layout.marks[body]
        belongs = (marks & int(_BUILT_IN) != 0) | (container[inside] == body) & (chance[inside] > _DOUBTFUL)
        rest[inside] = belongs & (marks & int(_APART_FROM_BODY) == 0)
    return rest


def _other_halves(layout: BlockLayout, keep: Flags) -> Flags:
    """A short label that ends in a colon and the short value after it."""
    short = layout.length < _SHORT
    label = (layout.ending[:-1] == int(CharClass.COLON)) & short[:-1] & short[1:] & (keep[:-1] | keep[1:])
    label &= layout.parent[layout.owner[:-1]] == layout.parent[layout.owner[1:]]
    label &= ~layout.blocks_with(_SET_APART)[1:]
    pairs = padded(label)
    halves: Flags = pairs[1:] | pairs[:-1]
    return halves


def _authors(layout: BlockLayout, keep: Flags) -> Flags:
    """The first name in each kept post, on a page that has several."""
    authors = np.zeros(layout.size, np.bool_)
    is_person = layout.elements_with(Mark.NAMED_PERSON) & (layout.length_under < _LONGEST_PROFILE)
    if np.count_nonzero(is_person) < 2:
        return authors
    is_name = (layout.nearest(is_person)[layout.holder] > 0) & (layout.text_length > 2) & (layout.text_length < _SHORT)
    named = np.logical_or.reduceat(is_name, layout.first_text) & (layout.controls == 0) & (layout.prose == 0)
    names = named.nonzero()[0]
    kept = layout.under(keep & ~named)
    post = layout.nearest(kept > 0)[layout.main_element[names]]
    in_post = kept[post] < kept[0]
    posts, first = np.unique(post[in_post], return_index=True)
    authors[names[in_post][first]] = len(posts) > 1
    return authors


def _prices(features: Features, keep: Flags) -> Flags:
    """The price in each kept card. On a product's page, also the first from its name on, with any beside it."""
    layout, card = features.layout, features.surroundings.card
    if features.page_type["article"] > 0.5:
        return np.zeros(layout.size, np.bool_)
    prices: Flags = layout.is_price & (card > 0) & (pooled(card, layout.length * (keep - _KEPT_OF_CARD)) > 0)
    if features.page_type["product"] > 0.5:
        priced = layout.is_price & ~layout.blocks_with(_NOT_ITS_PRICE)
        found = features.headline + priced[features.headline : features.headline + _PRICE_REACH].nonzero()[0]
        prices[found[found < found[:1].sum() + 3]] = True
    return prices


def _with_headings(features: Features, keep: Flags, chance: Floats) -> Flags:
    """A heading stays with the text under it, and goes when that text goes. One that links is an item of a listing."""
    layout = features.layout
    text = running_total(keep & (~layout.is_heading | (layout.linked > 0)))
    section_end = features.surroundings.heading.searchsorted(layout.index, "right")
    ahead = np.minimum(np.maximum(section_end + 1, layout.index + 4), layout.size)
    orphan = (text[ahead] == text[:-1]) & (text[:-1] > 0) & (chance < np.where(text[:-1] < text[-1], _SURE, _CERTAIN))
    if layout.length[keep & orphan].sum() > 0.3 * layout.length[keep].sum():  # a page written in headings
        orphan[:] = False
    stays = keep & ~(layout.is_heading & orphan)
    # The question that opens a panel is its heading, however much it looks like any other button.
    asks = layout.blocks_with(Mark.CONTROL) & (layout.is_heading | (layout.ending == int(CharClass.STOP)))
    titles = layout.is_heading & (chance > _HOPELESS)
    if features.page_type["article"] > 0.5:  # there, a link to another page is a teaser set between paragraphs
        titles &= (layout.linked < _MOSTLY * layout.length) | layout.blocks_with(Mark.LINK_WITHIN | Mark.LINK_OUT)
    leads = (asks | titles) & padded(stays)[2:]
    kept: Flags = stays | leads
    return kept
