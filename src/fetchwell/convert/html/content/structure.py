"""Parts of a page that make sense only together, whatever the network says of each."""

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, Ints, padded, pooled, ranks, running_total
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.tokens import CharClass

_SET_APART = Mark.NAMED_BYLINE | Mark.NAMED_RELATED | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION | Mark.NAMED_MENU
_NOT_ITS_PRICE = Mark.NAMED_RELATED | Mark.NAMED_MENU | Mark.LINK
_BUILT_IN = int(Mark.TABLE | Mark.ITEM | Mark.QUOTE | Mark.PRE | Mark.CODE | Mark.DETAILS | Mark.NAMED_PANEL)
_APART_FROM_BODY = int(_SET_APART | Mark.NAMED_COMMENT | Mark.FORM | Mark.FOOTER)
_NO_OTHER_PAGE = Mark.LINK_WITHIN | Mark.LINK_OUT
_COLON, _STOP = int(CharClass.COLON), int(CharClass.STOP)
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
    item = layout.nearest(layout.elements_with(Mark.ITEM)).take(layout.main_element)
    crowded_before = running_total(np.bincount(item).take(item) > _CROWDED)
    lists = layout.elements_with(Mark.LIST).nonzero()[0]
    whole = lists[crowded_before.take(layout.first.take(lists)) == crowded_before.take(layout.end.take(lists))]
    if np.count_nonzero(is_table := layout.elements_with(Mark.TABLE)):
        cell = layout.nearest(layout.elements_with(Mark.CELL)).take(layout.main_element)
        crowded = layout.end.take(cell) - layout.first.take(cell) > _CROWDED
        has_header = layout.under(layout.blocks_with(Mark.HEADER_CELL) > crowded) > 1
        is_innermost = np.bincount(layout.nearest(is_table).take(layout.parent), is_table, len(is_table)) == 0
        is_table &= (layout.under(crowded) == 0) | has_header & is_innermost
        whole = np.concatenate((whole, is_table.nonzero()[0]))
    # The blocks of the outermost share where it ends.
    ends = np.zeros(layout.size + 1, np.intp)
    np.maximum.at(ends, layout.first.take(whole), layout.end.take(whole))
    end = np.maximum.accumulate(ends[:-1])
    numbers: Ints = np.maximum(2 * end - 1, 2 * layout.index)
    return numbers


def alike_in_cards(features: Features, chance: Floats) -> Floats:
    """A short field gets the same verdict in every card of a grid, so that no item lacks what the others have."""
    layout, surroundings = features.layout, features.surroundings
    if features.page_type["article"] > 0.5:
        return chance
    is_field = surroundings.card.astype(np.bool_) > layout.prose.astype(np.bool_)
    grid = layout.parent.take(surroundings.card)
    field = ranks(np.where(is_field, grid * layout.size + surroundings.same_path, ~layout.index))
    return pooled(field, chance) / pooled(field)


def keep_together(features: Features, group: Ints, keep: Flags, chance: Floats, link_share: Floats) -> Flags:
    """Add to the kept blocks what they need to be read rightly, and drop headings that are left over nothing."""
    layout = features.layout
    keep = keep | _rest_of_body(features, keep, chance) & (link_share < 0.5)
    # The blocks of a group are consecutive, so its neighbours are those of its first and last.
    beside = padded(keep)
    follows = beside.take(group.searchsorted(group))
    keep |= follows & layout.blocks_with(Mark.PRE)
    if np.count_nonzero(in_text := follows & beside[1:].take(group.searchsorted(group, "right")) & ~keep):
        is_caption = layout.blocks_with(Mark.CAPTION) & ((chance > _DOUBTFUL) | ~features.has_credit)
        in_text &= np.logical_or(group & 1, is_caption) | layout.blocks_with(Mark.QUOTE)
        in_text &= (chance > _HOPELESS) | (pooled(group, layout.length) < np.add.reduce(layout.length[keep]))
        keep |= in_text & (layout.blocks_with(_SET_APART) < (link_share < _MOSTLY))
    keep = _with_headings(features, keep, chance)
    return keep | _other_halves(layout, keep) | _authors(features, keep) | _prices(features, keep)


def _rest_of_body(features: Features, keep: Flags, chance: Floats) -> Flags:
    """Tables, lists and doubtful paragraphs in the element that holds the text. The network mistrusts its ends."""
    layout = features.layout
    container = layout.parent.take(layout.owner)
    body = np.bincount(container, layout.prose * keep).argmax()
    inside = slice(layout.first[body], layout.end[body])
    rest = np.zeros(layout.size, np.bool_)
    if 0 < np.add.reduce(layout.length[inside][~keep[inside]]) < (1 - _MOSTLY) * layout.length_under[body]:
        marks = layout.block_marks[inside] & ~layout.marks[body]
        belongs = np.logical_or(marks & _BUILT_IN, (container[inside] == body) & (chance[inside] > _DOUBTFUL))
        rest[inside] = belongs & np.logical_not(marks & _APART_FROM_BODY)
    return rest


def _other_halves(layout: BlockLayout, keep: Flags) -> Flags:
    """A short label that ends in a colon and the short value after it."""
    halves = np.zeros(layout.size, np.bool_)
    label = ((layout.ending[:-1] == _COLON) & (keep[:-1] ^ keep[1:])).nonzero()[0]
    if len(label):
        value, container = label + 1, layout.parent.take(layout.owner)
        is_pair = (np.maximum(layout.length[label], layout.length[value]) < _SHORT) & (
            container[label] == container[value]
        )
        is_pair &= ~layout.blocks_with(_SET_APART)[value]
        halves[label[is_pair]] = halves[value[is_pair]] = True
    return halves


def _authors(features: Features, keep: Flags) -> Flags:
    """The first name in each kept post, on a page that has several."""
    layout = features.layout
    authors = np.zeros(layout.size, np.bool_)
    if features.page_type["article"] > _SURE:
        return authors
    is_person = layout.elements_with(Mark.NAMED_PERSON) & (layout.length_under < _LONGEST_PROFILE)
    if np.count_nonzero(is_person) < 2:
        return authors
    is_name = (layout.nearest(is_person)[layout.holder] > 0) & (layout.text_length > 2) & (layout.text_length < _SHORT)
    named = np.logical_or.reduceat(is_name, layout.first_text) & (layout.controls == 0) & (layout.prose == 0)
    names = named.nonzero()[0]
    kept = layout.under(keep & ~named)
    post = layout.nearest(kept > 0)[layout.main_element[names]]
    in_post = kept[post] < kept[0]
    first_names = dict(zip(post[in_post][::-1].tolist(), names[in_post][::-1].tolist(), strict=True))
    if len(first_names) > 1:
        authors[list(first_names.values())] = True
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
    stays = keep.copy()
    headings = (keep & layout.is_heading).nonzero()[0]
    text = running_total(np.logical_or(layout.linked, ~layout.is_heading) & keep)
    ahead = np.maximum(features.surroundings.heading.searchsorted(headings, "right") + 1, headings + 4)
    before = text.take(headings)
    if len(orphans := headings[(text.take(ahead, mode="clip") == before) & (before > 0)]):
        orphans = orphans[chance[orphans] < np.where(text[orphans] < text[-1], _SURE, _CERTAIN)]
        # A page may be written in headings.
        stays[orphans] = np.add.reduce(layout.length[orphans]) > 0.3 * np.add.reduce(layout.length[keep])
    # The question that opens a panel is its heading, however much it looks like any other button.
    asks = layout.blocks_with(Mark.CONTROL) & (layout.is_heading | (layout.ending == _STOP))
    titles = layout.is_heading & (chance > _HOPELESS)
    if features.page_type["article"] > 0.5:  # there, a link to another page is a teaser set between paragraphs
        titles &= (layout.linked < _MOSTLY * layout.length) | layout.blocks_with(_NO_OTHER_PAGE)
    stays[:-1] |= (asks | titles)[:-1] & stays[1:]
    return stays
