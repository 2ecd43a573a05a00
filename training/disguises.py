"""Variants of a page that keep its labels, so that the model leans on no one kind of evidence."""

from copy import copy

import numpy as np

from fetchwell.convert.html.content.layout import Layout
from fetchwell.convert.html.content.markup import NAMED
from fetchwell.convert.html.content.tokens import SLOTS, Tokens


def in_unknown_language(layout: Layout, random: np.random.Generator) -> Layout:
    """Every word becomes another, the same one each time."""
    disguised, key = copy(layout), random.integers(SLOTS)
    disguised.words = Tokens(layout.words.slot ^ key, layout.words.owner)
    disguised.title_words = layout.title_words ^ key
    return disguised


def with_meaningless_names(layout: Layout, random: np.random.Generator) -> Layout:
    """As a bundler leaves a page: tags stay, and class names and ids say nothing."""
    disguised, names = copy(layout), layout.names
    scrambled = names.slot ^ random.integers(SLOTS)
    tags = np.unique(names.owner, return_index=True)[1]
    disguised.names = Tokens(np.where(names.owner == layout.kind_count, names.slot, scrambled), names.owner)
    disguised.names.slot[tags] = names.slot[tags]
    disguised.marks, disguised.block_marks = layout.marks & ~NAMED.value, layout.block_marks & ~NAMED.value
    return disguised
