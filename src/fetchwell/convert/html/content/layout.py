"""A page as blocks of text under a tree of elements, held in arrays.

A block is a run of text that a browser would set as one paragraph, cell or heading. Blocks are numbered in reading
order, so the blocks under an element are always a range.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import Bytes, Flags, Floats, Ints, as_array, jumps, running_total
from fetchwell.convert.html.content.hints import Hints
from fetchwell.convert.html.content.markup import HEADING, NAME_MARKS, NAMED, TAG_MARKS, Mark
from fetchwell.convert.html.content.tokens import CharClass, Tokens, name_tokens, with_pairs, word_tokens
from fetchwell.convert.html.content.walk import Walk

# About how many letters of English each class of character is worth, so that lengths compare across scripts.
_WIDTHS = np.array([{CharClass.WIDE: 2.5, CharClass.SPACE: 0}.get(kind, 1) for kind in CharClass])
_MARK_COUNT = len(Mark)
_LONGEST_NAMES = 200
_LONGEST_LABEL = 25
_WRAPPER_SHARE = 0.55
_PROSE_LENGTH = 70
_LONGEST_PRICE = 40
_MOST_OF_BLOCK = 0.6
_VOID_ON_WRAPPER = int(NAMED ^ Mark.NAMED_CONSENT)
_VOID_ON_PAGE = int(NAMED | Mark.NAV | Mark.HEADER | Mark.FOOTER | Mark.ASIDE | Mark.FORM | Mark.DIALOG)
INLINE_MARKS = (Mark.LINK, Mark.CONTROL, Mark.STRONG, Mark.EMPHASIS, Mark.LINK_OUT, Mark.LINK_WITHIN)
_INLINE = np.array(INLINE_MARKS)[:, None]
_LEADING = np.arange(3)[:, None]
_BREAK, _PICTURE, _FIELD = 1, 2, 3
_LEAF_KINDS = {"br": _BREAK, "hr": _BREAK, "input": _FIELD, "select": _FIELD, "textarea": _FIELD}


class BlockLayout:
    """Built from a walk that found some text."""

    def __init__(self, walk: Walk, hints: Hints) -> None:
        words, chars, endings = word_tokens([*walk.texts, hints.title, hints.description])
        self.text_length = np.einsum("tc,c", chars[:-2], _WIDTHS) + 0.01
        self.address_shape = hints.address_shape
        self._read_elements(walk, hints)
        self._cut_blocks(walk)
        self._measure_blocks(words, chars, endings)

    def _read_elements(self, walk: Walk, hints: Hints) -> None:
        self.parent: Ints = walk.parents
        self.kind: Ints = walk.kinds
        """Elements with the same tag and names are of one kind, and are tokenised once."""
        self.kind_count = len(walk.descriptions)
        names = [f"{tag} {names[:_LONGEST_NAMES]}" if names else tag for tag, names in walk.descriptions]
        stems = name_tokens([*names, hints.nature])
        self.names = with_pairs(stems)
        """The tokens of each kind of element and, as one more kind, of the page's nature."""

        bounds: Ints = stems.owner.searchsorted(np.arange(self.kind_count + 1))  # a tag always gives a token
        marks = np.bitwise_or.reduceat(NAME_MARKS[stems.slot[: bounds[-1]]], bounds[:-1])
        marks |= as_array([TAG_MARKS.get(tag, 0) for tag, _ in walk.descriptions])
        self.own_marks: Ints = marks[self.kind]
        self.own_marks[as_array(walk.marks)] |= as_array(walk.marks.values())
        self.own_marks[0] = Mark.BLOCK

        # The tag and the first two stems stand for the markup: later names tend to be a single item's own.
        leading: Ints = bounds[:-1] + _LEADING
        np.minimum(leading, bounds[1:] - 1, out=leading)
        tag, first, second = stems.slot[leading]
        self.style: Ints = (tag + (first << 12) + (second << 24))[self.kind]

    def _cut_blocks(self, walk: Walk) -> None:
        self.leaf_parent: Ints = walk.leaf_parents
        leaves = len(self.leaf_parent)
        self._elements = np.arange(len(self.parent))
        # Every element has a leaf under it, and is numbered when its first one is reached.
        self.first_leaf: Ints = np.maximum.accumulate(self.leaf_parent).searchsorted(self._elements)
        self.end_leaf: Ints = np.zeros(len(self.parent), np.intp)
        np.maximum.at(self.end_leaf, self.leaf_parent, np.arange(1, leaves + 1))
        self.jumps = list(jumps(self.parent))
        for ancestor in self.jumps:
            np.maximum.at(self.end_leaf, ancestor, self.end_leaf.copy())
        self.end_leaf[0] = leaves
        self._end_element = self.first_leaf.searchsorted(self.end_leaf)

        leaf_kind = np.zeros(leaves, np.int8)
        leaf_kind[list(walk.textless)] = [_LEAF_KINDS.get(tag, _PICTURE) for tag in walk.textless.values()]
        is_text = leaf_kind == 0
        self.text_leaves = is_text.nonzero()[0]
        self.holder: Ints = self.leaf_parent[self.text_leaves]
        """The parent of each text leaf."""
        self.texts_before: Ints = np.zeros(leaves + 1, np.intp)
        """For each position among the leaves, how many text leaves come before it."""
        is_text.cumsum(out=self.texts_before[1:])
        first_text, end_text = self.texts_before[self.first_leaf], self.texts_before[self.end_leaf]
        self._inherit_marks(first_text, end_text)

        in_code = self.marks & int(Mark.PRE) != 0
        opens_block = self.elements_with(Mark.BLOCK) & ~in_code[self.parent]
        owner = self.nearest(opens_block)[self.holder]
        breaks = (leaf_kind == _BREAK).cumsum()[self.text_leaves]
        starts = np.ones(len(owner), np.bool_)
        starts[1:] = (owner[1:] != owner[:-1]) | ((breaks[1:] - breaks[:-1] > 1) & ~in_code[owner[1:]])
        self.text_block: Ints = starts.cumsum() - 1
        """The block of each text leaf."""
        self.first_text: Ints = starts.nonzero()[0]
        self.size = len(self.first_text)
        self.index = np.arange(self.size)
        self.owner: Ints = owner[self.first_text]
        """Each block's closest block-level element."""

        blocks = np.concatenate([[-1], self.text_block, [self.size]])
        self.first: Ints = blocks[first_text + 1]
        """With `end`, the range of blocks under each element."""
        self.end: Ints = blocks[end_text] + 1
        following = np.minimum(self.texts_before[:-1], len(owner) - 1)
        self.pictures = np.bincount(self.text_block[following[leaf_kind == _PICTURE]], minlength=self.size)
        self.fields = np.bincount(self.text_block[following[leaf_kind == _FIELD]], minlength=self.size)

    def _inherit_marks(self, first_text: Ints, end_text: Ints) -> None:
        """A wrapper of most of the text passes on no names ("has-sidebar", "tag-menu"): they fit no part of it.

        If it has the headline too, it is no menu, form or notice either, whatever its tag. It may just be unclosed.
        """
        is_link = self.own_marks[self.holder] & int(Mark.LINK) != 0
        before = running_total(self.text_length * ~is_link)
        wrapper = before[end_text] - before[first_text] > _WRAPPER_SHARE * before[-1]
        headlines = self.elements_with(Mark.H1).nonzero()[0]
        has_headline = headlines.searchsorted(self._end_element) > headlines.searchsorted(self._elements)
        void = wrapper * np.where(has_headline, _VOID_ON_PAGE, _VOID_ON_WRAPPER)
        self.marks: Ints = self.own_marks & ~void
        """Each element's own marks and those of its ancestors."""
        for ancestor in self.jumps:
            self.marks |= self.marks.take(ancestor)

    def _measure_blocks(self, words: Tokens, chars: Ints, endings: Bytes) -> None:
        count = len(self.text_block)
        title, description = words.owner.searchsorted([count, count + 1])
        self.words = Tokens(words.slot[:title], self.text_block.astype(words.owner.dtype)[words.owner[:title]])
        self.title_words, self.description_words = words.slot[title:description], words.slot[description:]

        self.length = np.add.reduceat(self.text_length, self.first_text)
        self.length_under = self.under(self.length)
        self.total_length = self.length_under[0]
        self.chars = np.add.reduceat(chars[:count], self.first_text, dtype=chars.dtype)
        last_text = np.concatenate([self.first_text[1:], [count]]) - 1
        self.ending = endings[0, last_text]
        """The class of each block's last character."""
        opens_short = self.text_length[self.first_text] < _LONGEST_LABEL
        self.opens_with_label: Flags = opens_short & (chars[self.first_text, CharClass.COLON] > 0)
        self.trails_off: Flags = np.logical_or.reduceat(endings[1, :count], self.first_text)
        longest = np.maximum.reduceat(self.text_length.astype(np.int64) << 32 | self.holder, self.first_text)
        is_most = longest >> 32 > _MOST_OF_BLOCK * self.length - 1
        self.main_element: Ints = np.where(is_most, longest & 0xFFFFFFFF, self.owner)
        """The element that holds most of each block's text. A term's tooltip does not speak for its sentence."""
        self.block_marks: Ints = self.marks[self.main_element]
        self.is_heading: Flags = self.blocks_with(HEADING)

        marked = (self.marks[self.holder] & _INLINE != 0) * self.text_length
        self.inline = np.add.reduceat(marked, self.first_text, axis=1)
        """How much of each block's length is under each of `INLINE_MARKS`."""
        self.linked, self.controls = self.inline[:2]
        self.prose: Floats = (self.length - self.linked) * (self.length > _PROSE_LENGTH)
        """The length of each block's running text."""
        self.is_price: Flags = (self.chars[:, CharClass.CURRENCY] > 0) & (self.length < _LONGEST_PRICE)
        self.is_price &= self.chars[:, CharClass.DIGIT] > 0

    def nearest(self, marked: Flags) -> Ints:
        """Each element's closest marked ancestor, itself included, or the root."""
        found = np.where(marked, self._elements, self.parent)
        for _ in self.jumps:
            found = found.take(found)
        return found

    def blocks_with(self, marks: Mark) -> Flags:
        """Which blocks have any of the marks, on their own element or on one above it."""
        found: Flags = self.block_marks & int(marks) != 0
        return found

    def elements_with(self, marks: Mark) -> Flags:
        """Which elements have any of the marks themselves."""
        found: Flags = self.own_marks & int(marks) != 0
        return found

    @cached_property
    def mark_bits(self) -> Bytes:
        """The marks of each block, as (block, mark)."""
        return np.unpackbits(self.block_marks.astype("<i8").view(np.uint8).reshape(-1, 8), 1, _MARK_COUNT, "little")

    def under(self, values: NDArray[Any]) -> Floats:
        """For each element, the sum of a value over its blocks."""
        before = running_total(values)
        sums: Floats = before.take(self.end) - before.take(self.first)
        return sums

    def blocks_under(self, elements: Flags | Ints) -> Flags:
        """Which blocks are under any of the elements."""
        edges = np.bincount(self.first[elements], minlength=self.size + 1)
        edges -= np.bincount(self.end[elements], minlength=self.size + 1)
        return edges[:-1].cumsum() > 0

    def sum_along_path(self, values: NDArray[Any]) -> Floats:
        """Each element's value plus those of its ancestors."""
        # In document order an element's descendants come right after it, so each value is added over one range.
        count = len(values)
        sums: Floats = (values - np.bincount(self._end_element, values, count + 1)[:count]).cumsum()
        return sums
