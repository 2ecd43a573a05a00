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
from fetchwell.convert.html.content.tokens import CharClass, Tokens, name_tokens, slots, with_pairs, word_tokens
from fetchwell.convert.html.content.walk import Walk

# About how many letters of English each class of character is worth, so that lengths compare across scripts.
_WIDTHS = np.array([{CharClass.WIDE: 2.5, CharClass.SPACE: 0}.get(kind, 1) for kind in CharClass])
_MARK_COUNT = len(Mark)
_LONGEST_NAMES = 200
_WRAPPER_SHARE = 0.55
_PROSE_LENGTH = 70
_LONGEST_PRICE = 40
_MOST_OF_BLOCK = 0.6
_VOID_ON_WRAPPER = NAMED ^ Mark.NAMED_CONSENT
_VOID_ON_PAGE = NAMED | Mark.NAV | Mark.HEADER | Mark.FOOTER | Mark.ASIDE | Mark.FORM | Mark.DIALOG
_PASSED_ON = ~np.array([0, _VOID_ON_WRAPPER, _VOID_ON_PAGE])
_LINK, _H1, _PRE, _BLOCK = (np.array(int(mark)) for mark in (Mark.LINK, Mark.H1, Mark.PRE, Mark.BLOCK))
_CURRENCY, _DIGIT = int(CharClass.CURRENCY), int(CharClass.DIGIT)
_STYLE_PLACES = np.array([1, 1 << 12, 1 << 24])
INLINE_MARKS = (Mark.LINK, Mark.CONTROL, Mark.STRONG, Mark.EMPHASIS)
_INLINE = np.array(INLINE_MARKS)[:, None]
_LEADING = np.arange(3)[:, None]
_BREAK, _PICTURE, _FIELD = 1, 2, 3
_LEAF_KINDS = {"br": _BREAK, "hr": _BREAK, "input": _FIELD, "select": _FIELD, "textarea": _FIELD}


class BlockLayout:
    """Built from a walk that found some text. What only the model asks for is worked out when it does."""

    def __init__(self, walk: Walk, hints: Hints) -> None:
        words, chars, self._endings = word_tokens([*walk.texts, hints.title, hints.description])
        self.text_length = np.einsum("tc,c", chars[:-2], _WIDTHS) + 0.01
        self.address_shape = hints.address_shape
        self._read_elements(walk, hints)
        self._span_elements(walk)
        self._inherit_marks()
        self._cut_blocks()
        self._measure_blocks(words, chars[:-2])

    def _read_elements(self, walk: Walk, hints: Hints) -> None:
        self.parent: Ints = walk.parents
        self.kind: Ints = walk.kinds
        """Elements with the same tag and names are of one kind, and are tokenised once."""
        self.kind_count = len(walk.descriptions)
        names = [f"{tag} {names[:_LONGEST_NAMES]}" if names else tag for tag, names in walk.descriptions]
        stems = self._stems = name_tokens([*names, hints.nature])
        bounds = self._bounds = stems.owner.searchsorted(np.arange(self.kind_count + 1))  # a tag always gives a token
        marks = np.bitwise_or.reduceat(NAME_MARKS.take(stems.slot[: bounds[-1]]), bounds[:-1])
        marks |= as_array([TAG_MARKS.get(tag, 0) for tag, _ in walk.descriptions])
        self.own_marks: Ints = marks.take(self.kind)
        if walk.marks:
            self.own_marks[as_array(walk.marks)] |= as_array(walk.marks.values())
        self.own_marks[0] = _BLOCK

    def _span_elements(self, walk: Walk) -> None:
        self.leaf_parent: Ints = walk.leaf_parents
        leaves = len(self.leaf_parent)
        elements = self._elements = np.arange(len(self.parent))
        self.jumps = list(jumps(self.parent))
        # Every element has a leaf under it, and is numbered when its first one is reached.
        self.first_leaf: Ints = np.maximum.accumulate(self.leaf_parent).searchsorted(elements)
        # An element ends with its own last leaf or with its last child, whichever comes later.
        own_end, last_child = np.zeros(len(elements), np.intp), elements.copy()
        np.maximum.at(own_end, self.leaf_parent, np.arange(1, leaves + 1))
        np.maximum.at(last_child, self.parent, elements)
        ends_with = np.where(own_end > self.first_leaf.take(last_child), elements, last_child)
        for _ in self.jumps:
            ends_with = ends_with.take(ends_with)
        self.end_leaf: Ints = own_end.take(ends_with)
        self._end_element = self.first_leaf.searchsorted(self.end_leaf)

        self._leaf_kind = np.zeros(leaves, np.int8)
        if walk.textless:
            self._leaf_kind[as_array(walk.textless)] = [
                _LEAF_KINDS.get(tag, _PICTURE) for tag in walk.textless.values()
            ]
        is_text = np.logical_not(self._leaf_kind)
        self.text_leaves = is_text.nonzero()[0]
        self.holder: Ints = self.leaf_parent.take(self.text_leaves)
        """The parent of each text leaf."""
        self.texts_before: Ints = np.zeros(leaves + 1, np.intp)
        """For each position among the leaves, how many text leaves come before it."""
        is_text.cumsum(out=self.texts_before[1:])
        self.first_text_under: Ints = self.texts_before.take(self.first_leaf)
        """With `end_text_under`, the range of text leaves under each element."""
        self.end_text_under: Ints = self.texts_before.take(self.end_leaf)

    def _inherit_marks(self) -> None:
        """A wrapper of most of the text passes on no names ("has-sidebar", "tag-menu"): they fit no part of it.

        If it has the headline too, it is no menu, form or notice either, whatever its tag. It may just be unclosed.
        """
        before = running_total(self.text_length * np.logical_not(self.own_marks.take(self.holder) & _LINK))
        wrapper = before.take(self.end_text_under) - before.take(self.first_text_under) > _WRAPPER_SHARE * before[-1]
        headlines = (self.own_marks & _H1).nonzero()[0]
        has_headline = headlines.searchsorted(self._end_element) > headlines.searchsorted(self._elements)
        self.marks: Ints = self.own_marks & _PASSED_ON.take(wrapper << has_headline)
        """Each element's own marks and those of its ancestors."""
        for ancestor in self.jumps:
            self.marks |= self.marks.take(ancestor)

    def _cut_blocks(self) -> None:
        outside_code = np.logical_not(self.marks & _PRE)
        opens_block = np.logical_and(self.own_marks & _BLOCK, outside_code.take(self.parent))
        owner = self.nearest(opens_block).take(self.holder)
        starts = np.empty(len(owner), np.bool_)
        starts[0] = False
        np.not_equal(owner[1:], owner[:-1], out=starts[1:])
        if len(owner) + 1 < len(self._leaf_kind):
            breaks = (self._leaf_kind == _BREAK).cumsum().take(self.text_leaves)
            starts[1:] |= (breaks[1:] - breaks[:-1] > 1) & outside_code.take(owner[1:])
        self.text_block: Ints = starts.cumsum()
        """The block of each text leaf."""
        starts[0] = True
        self.first_text: Ints = starts.nonzero()[0]
        self.size = len(self.first_text)
        self.index = np.arange(self.size)
        self.owner: Ints = owner.take(self.first_text)
        """Each block's closest block-level element."""

    def _measure_blocks(self, words: Tokens, chars: Ints) -> None:
        count = len(self.text_block)
        title, description = words.owner.searchsorted((count, count + 1)).tolist()
        self.words = Tokens(words.slot[:title], self.text_block.astype(words.owner.dtype)[words.owner[:title]])
        self.title_words, self.description_words = words.slot[title:description], words.slot[description:]

        self.length = np.add.reduceat(self.text_length, self.first_text)
        self.total_length = float(self.length.cumsum()[-1])
        self.chars = np.add.reduceat(chars, self.first_text, dtype=chars.dtype)
        longest = np.maximum.reduceat(self.text_length.astype(np.int64) << 32 | self.holder, self.first_text)
        is_most = longest >> 32 > _MOST_OF_BLOCK * self.length - 1
        self.main_element: Ints = np.where(is_most, longest & 0xFFFFFFFF, self.owner)
        """The element that holds most of each block's text. A term's tooltip does not speak for its sentence."""
        self.block_marks: Ints = self.marks.take(self.main_element)
        self.is_heading: Flags = self.blocks_with(HEADING)

        marked = (self.marks.take(self.holder) & _INLINE).astype(np.bool_) * self.text_length
        self.inline = np.add.reduceat(marked, self.first_text, axis=1)
        """How much of each block's length is under each of `INLINE_MARKS`."""
        self.linked, self.controls = self.inline[0], self.inline[1]

    @cached_property
    def names(self) -> Tokens:
        """The tokens of each kind of element and, as one more kind, of the page's nature."""
        return with_pairs(self._stems)

    @cached_property
    def style(self) -> Ints:
        """The tag and the first two stems stand for the markup: later names tend to be a single item's own."""
        leading = np.minimum(self._bounds[:-1] + _LEADING, self._bounds[1:] - 1)
        styles: Ints = (_STYLE_PLACES @ self._stems.slot.take(leading)).take(self.kind)
        return styles

    @cached_property
    def paths(self) -> Floats:
        """Equal for elements that have the same markup from the root down."""
        return self.sum_along_path(slots(self.style.view(np.uint64)))

    @cached_property
    def first(self) -> Ints:
        """With `end`, the range of blocks under each element."""
        return np.concatenate((self.text_block, (self.size,))).take(self.first_text_under)

    @cached_property
    def end(self) -> Ints:
        return np.concatenate(((0,), self.text_block + 1)).take(self.end_text_under)

    @cached_property
    def length_under(self) -> Floats:
        return self.under(self.length)

    @cached_property
    def pictures(self) -> Ints:
        """Each goes to the block that follows it, or else to the last."""
        following = self.texts_before.take((self._leaf_kind == _PICTURE).nonzero()[0])
        return np.bincount(self.text_block.take(following, mode="clip"), minlength=self.size)

    @cached_property
    def ending(self) -> Bytes:
        """The class of each block's last character."""
        ending: Bytes = self._endings[0].take(np.concatenate((self.first_text[1:], (len(self.text_block),))) - 1)
        return ending

    @cached_property
    def trails_off(self) -> Flags:
        return np.maximum.reduceat(self._endings[1, :-2], self.first_text).view(np.bool_)

    @cached_property
    def prose(self) -> Floats:
        """The length of each block's running text."""
        prose: Floats = (self.length - self.linked) * (self.length > _PROSE_LENGTH)
        return prose

    @cached_property
    def is_price(self) -> Flags:
        found: Flags = np.logical_and(self.chars[:, _CURRENCY], self.chars[:, _DIGIT]) & (self.length < _LONGEST_PRICE)
        return found

    def nearest(self, marked: Flags) -> Ints:
        """Each element's closest marked ancestor, itself included, or the root."""
        found = np.where(marked, self._elements, self.parent)
        for _ in self.jumps:
            found = found.take(found)
        return found

    def blocks_with(self, marks: Mark) -> Flags:
        """Which blocks have any of the marks, on their own element or on one above it."""
        return (self.block_marks & int(marks)).astype(np.bool_)

    def elements_with(self, marks: Mark) -> Flags:
        """Which elements have any of the marks themselves."""
        return (self.own_marks & int(marks)).astype(np.bool_)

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
