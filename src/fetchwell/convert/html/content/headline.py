"""How like each block is to the page's title and description, and so which block is the headline."""

from typing import NamedTuple

import numpy as np

from fetchwell.convert.html.content.arrays import Floats, Ints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.tokens import SLOTS

_IN_TITLE, _IN_DESCRIPTION = 1, 2


class Likeness(NamedTuple):
    headline: int
    """The block most like the page's headline, or the first."""
    to_title: Floats
    to_description: Floats


def likeness_to_head(layout: BlockLayout, word_count: Ints) -> Likeness:
    words, size = layout.words, layout.size
    in_head = np.zeros(SLOTS, np.uint8)
    in_head[layout.description_words] = _IN_DESCRIPTION
    in_head[layout.title_words] |= _IN_TITLE
    found = in_head[words.slot]
    in_title = np.bincount(words.owner[(found & _IN_TITLE).view(np.bool_)], minlength=size)
    to_title = in_title / np.maximum(word_count, len(layout.title_words) + 1)
    headline = int((to_title * (layout.is_heading + 1.0) + 0.6 * layout.blocks_with(Mark.H1)).argmax())

    # A description is mostly the standfirst or the opening. Words count in pairs: single ones match by chance.
    described, in_description = len(layout.description_words), found >= _IN_DESCRIPTION
    pairs = np.bincount(words.owner[1:][in_description[1:] & in_description[:-1]], minlength=size)
    return Likeness(headline, to_title, np.minimum(pairs, described) / np.sqrt((word_count + 1) * (described + 2)))
