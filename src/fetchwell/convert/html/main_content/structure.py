"""Parts of a page that make sense only together, whatever the network says of each."""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Flags, Floats, Ints, pooled, running_total
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.layout import Layout
from fetchwell.convert.html.main_content.markup import Mark

_SET_APART = Mark.NAMED_BYLINE | Mark.NAMED_RELATED | Mark.NAMED_SHARING | Mark.NAMED_PROMOTION | Mark.NAMED_MENU
_MOSTLY = 0.8
_CROWDED = 3
_LONGEST_NAME = 40
_HOPELESS, _SURE = 0.1, 0.9


def wholes(layout: Layout) -> Ints:
    """Groups the blocks that stand or fall together: those of a plain list or a table of data.

    An item or a cell crowded with blocks is a card, a post or a column of the page, and its blocks are judged singly.
    """
    item = layout.nearest(layout.elements_with(Mark.ITEM))[layout.tip]
    whole = layout.elements_with(Mark.LIST) & (layout.under(pooled(item) > _CROWDED) == 0)
    if (is_table := layout.elements_with(Mark.TABLE)).any():
        cell = layout.nearest(layout.elements_with(Mark.CELL))[layout.tip]
        crowded = layout.end[cell] - layout.first[cell] > _CROWDED
        has_header = layout.under(layout.blocks_with(Mark.HEADER_CELL) & ~crowded) > 1
        is_innermost = np.bincount(layout.nearest(is_table)[layout.parent], is_table, len(is_table)) == 0
        whole |= is_table & ((layout.under(crowded) == 0) | has_header & is_innermost)
    outermost = layout.nearest(whole & (layout.sum_along_path(whole) == 1))[layout.tip]
    return np.where(outermost > 0, outermost, len(whole) + layout.index)


def keep_together(features: Features, whole: Ints, keep: Flags, chance: Floats) -> Flags:
    layout = features.layout
    # The blocks of a whole are consecutive, so its neighbours are those of its first and last.
    starts = np.append(True, whole[1:] != whole[:-1])
    bounds, number = np.append(starts.nonzero()[0], layout.size), starts.cumsum() - 1
    padded = np.concatenate([[False], keep, [False]])
    follows, precedes = padded[bounds[:-1]][number], padded[bounds[1:] + 1][number]
    mostly_links = pooled(whole, features.linked + features.controls) > _MOSTLY * pooled(whole, layout.length)
    set_in_text = (whole < len(layout.parent)) | layout.blocks_with(Mark.CAPTION | Mark.QUOTE)
    in_text = follows & precedes & set_in_text & ~layout.blocks_with(_SET_APART) & ~mostly_links
    code = follows & layout.blocks_with(Mark.PRE)
    return _with_headings(features, keep | in_text | code | _authors(features, keep), chance)


def _authors(features: Features, keep: Flags) -> Flags:
    """The first name in each kept post, on a page that has several."""
    layout = features.layout
    named = layout.blocks_with(Mark.NAMED_PERSON) & (layout.length > 2) & (layout.length < _LONGEST_NAME)
    names = (named & (features.controls == 0)).nonzero()[0]
    authors = np.zeros(layout.size, np.bool_)
    if len(names) > 1:
        kept_text = layout.under(features.prose * keep + (keep & ~named))
        post = layout.nearest(kept_text > 0)[layout.tip[names]]
        in_post = kept_text[post] < kept_text[0]
        posts, first = np.unique(post[in_post], return_index=True)
        authors[names[in_post][first]] = len(posts) > 1
    return authors


def _with_headings(features: Features, keep: Flags, chance: Floats) -> Flags:
    """A heading stays with the text under it, and goes when that text goes."""
    layout = features.layout
    kept = running_total(keep)
    ahead = np.minimum(np.maximum(features.regions.section_end + 1, layout.index + 4), layout.size)
    orphan = (kept[ahead] == kept[1:]) & (chance < _SURE) & (kept[:-1] > 0)
    leads = np.append(keep[1:], False) & (chance > _HOPELESS)
    return np.where(layout.is_heading, keep & ~orphan | leads, keep)
