"""Variants of a page that keep its labels, so that the model leans on no one kind of evidence."""

from copy import copy

import numpy as np

from fetchwell.convert.html.content.hints import SHAPELESS
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.markup import NAMED
from fetchwell.convert.html.content.tokens import SLOTS, Tokens


def in_unknown_language(layout: BlockLayout, random: np.random.Generator) -> BlockLayout:
    """Every word becomes another, the same one each time."""
    variant, key = copy(layout), random.integers(SLOTS)
    variant.words = Tokens(layout.words.slot ^ key, layout.words.owner)
    variant.title_words = layout.title_words ^ key
    variant.description_words = layout.description_words ^ key
    return variant


def with_meaningless_names(layout: BlockLayout, random: np.random.Generator) -> BlockLayout:
    """As a bundler leaves a page: tags stay, and class names and ids say nothing."""
    variant, names = copy(layout), layout.names
    scrambled = names.slot ^ random.integers(SLOTS)
    tags = np.unique(names.owner, return_index=True)[1]
    variant.names = Tokens(np.where(names.owner == layout.kind_count, names.slot, scrambled), names.owner)
    variant.names.slot[tags] = names.slot[tags]
    variant.marks, variant.block_marks = layout.marks & ~NAMED.value, layout.block_marks & ~NAMED.value
    vars(variant).pop("mark_bits", None)
    return variant


def without_address(layout: BlockLayout) -> BlockLayout:
    variant = copy(layout)
    variant.address_shape = SHAPELESS
    return variant


def at_random(layout: BlockLayout, random: np.random.Generator) -> BlockLayout:
    """With either change, both or neither."""
    layout = in_unknown_language(layout, random) if random.random() < 0.5 else layout
    return with_meaningless_names(layout, random) if random.random() < 0.3 else layout
