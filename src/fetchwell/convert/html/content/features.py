"""What the model knows about each block. Training and use share this code.

Lengths are in characters, not words, and letter case is ignored, so that a page and its translation look alike.
"""

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, groups, pooled, running_total
from fetchwell.convert.html.content.cues import CUE_KINDS, CUES
from fetchwell.convert.html.content.layout import INLINE_MARKS, BlockLayout
from fetchwell.convert.html.content.lexicon import PAGE_TYPES, Lexicon, damping, page_names, score
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.surroundings import CONTAINERS, OUTER_CONTAINERS, RANGES, Surroundings
from fetchwell.convert.html.content.table import FeatureTable, each
from fetchwell.convert.html.content.tokens import SLOTS, CharClass

_SHARES = np.array([CharClass.DIGIT, CharClass.SYMBOL])
_COUNTS = slice(CharClass.STOP, CharClass.SYMBOL)
_ENDINGS = np.array([CharClass.STOP, CharClass.SYMBOL, CharClass.COLON])[:, None]
_BESIDE = np.array([[-1], [1]])

_MARK_NAMES = each("mark_{}", Mark.__members__)
_INLINE_NAMES = each("share_in_{}", [mark.name for mark in INLINE_MARKS])
_SHARE_NAMES = each("share_of_{}", [CharClass(kind).name for kind in _SHARES])
_COUNT_NAMES = each("count_of_{}", list(CharClass.__members__)[_COUNTS])
_ENDING_NAMES = each("ends_in_{}", [CharClass(kind).name for kind in _ENDINGS.flat])
_CUE_NAMES = each("cue_{}", CUE_KINDS)
_TYPE_NAMES = each("page_is_{}", PAGE_TYPES)
_PATH_SCORE_NAMES = each("name_score_of_{}", CONTAINERS)
_ELEMENT_SCORE_NAMES = each("element_score_of_{}", OUTER_CONTAINERS)
_NEIGHBOUR_NAMES = each("{1}_is_{0}", ["usual", "heading"], ["previous", "next"])
_CONTENT_SHARE_NAMES = each("content_share_in_{}", RANGES)
_PER_BLOCK_NAMES = each("{}_in_{}", ["pictures", "controls"], RANGES)
_PER_LETTER_NAMES = each("{}_in_{}", ["links", "prose", "word_score", "name_score", "repeats"], RANGES)
_SIZE_NAMES = each("blocks_in_{}", RANGES)


class Features:
    def __init__(self, layout: BlockLayout, surroundings: Surroundings, lexicon: Lexicon) -> None:
        self.layout, self.surroundings = layout, surroundings
        self.table = FeatureTable(layout.size)
        self._describe_text()
        self._describe_words()
        self._score_tokens(lexicon)
        self._describe_place()
        self._describe_like_blocks()
        self._describe_surroundings()

    def _describe_text(self) -> None:
        layout, plain, amounts = self.layout, self.table.plain, self.table.amounts
        marks = layout.block_marks.astype("<i8").view(np.uint8).reshape(-1, 8)
        plain[_MARK_NAMES] = np.unpackbits(marks, 1, len(_MARK_NAMES), "little").T
        plain[_INLINE_NAMES] = layout.inline / layout.length
        plain[_SHARE_NAMES] = layout.chars.T[_SHARES] / layout.length
        plain[_ENDING_NAMES] = layout.ending == _ENDINGS
        plain["trails_off"] = layout.trails_off
        plain["opens_with_label"] = layout.opens_with_label
        amounts["length"] = layout.length
        amounts["length_in_hundreds"] = layout.length / 100
        amounts[_COUNT_NAMES] = layout.chars.T[_COUNTS]
        amounts["pictures"] = layout.pictures

    def _describe_words(self) -> None:
        layout, words, plain = self.layout, self.layout.words, self.table.plain
        cells = CUES[words.slot] * np.intp(layout.size) + words.owner
        found = np.bincount(cells, minlength=(len(CUE_KINDS) + 1) * layout.size).reshape(-1, layout.size)
        count = found.sum(axis=0)
        plain[_CUE_NAMES] = found[1:] / np.sqrt(count + 1)

        same_text = groups(np.bincount(words.owner, words.slot, layout.size) + layout.length * SLOTS)
        first_copy = np.full(layout.size, layout.size)
        np.minimum.at(first_copy, same_text, layout.index)
        self._is_repeat: Flags = first_copy[same_text] < layout.index
        self.table.amounts["copies"] = pooled(same_text) - 1

        is_in_title = np.zeros(SLOTS, np.bool_)
        is_in_title[layout.title_words] = True
        in_title = np.bincount(words.owner[is_in_title[words.slot]], minlength=layout.size)
        title_match = in_title / (np.maximum(count, len(layout.title_words)) + 1)
        is_h1 = layout.blocks_with(Mark.H1)
        likeness = title_match * (1 + layout.is_heading) + 0.6 * is_h1
        self.title = int(likeness.argmax())
        """The block most like the page's headline, or the first."""
        plain["is_headline"] = (layout.index == self.title) & (likeness > 0)
        plain["title_match"] = title_match
        plain["is_repeat"] = self._is_repeat

    def _score_tokens(self, lexicon: Lexicon) -> None:
        layout, surroundings, plain = self.layout, self.surroundings, self.table.plain
        kinds = layout.kind_count + 1
        damped = damping(layout.names, kinds)
        by_kind = np.array([score(layout.names, weights, kinds) for weights in (lexicon.name, lexicon.element)])
        step, alone = worst = (by_kind * damped).take(layout.kind, axis=1)
        worst[:, 0] = 0
        for ancestor in layout.jumps:
            worst = np.minimum(worst, worst.take(ancestor, axis=1))
        path = layout.sum_along_path(step)
        self._by_names: Floats = path[layout.main_element]
        self._by_words: Floats = score(layout.words, lexicon.word, layout.size) * damping(layout.words, layout.size)
        plain["name_score"] = self._by_names
        plain["word_score"] = self._by_words
        plain["word_score_of_heading"] = self._by_words[surroundings.heading]
        plain[_PATH_SCORE_NAMES] = path[surroundings.containers]
        plain["worst_name_score_above", "worst_element_score_above"] = worst.take(layout.main_element, axis=1)
        plain["element_score"] = alone[layout.main_element]
        plain[_ELEMENT_SCORE_NAMES] = alone[surroundings.outer_containers]

        belief = 1.01 + np.tanh(self._by_names / 2 + self._by_words / 4)
        self._likely: Floats = (layout.prose + 0.1 * (layout.length - layout.linked) + 1e-3) * belief
        """A first guess at how much content each block has, to measure the page against."""

        names, strength = page_names(layout, damped)
        odds = np.exp(np.einsum("nt,n", lexicon.page_type.take(names, axis=0), strength.astype(np.float32)))
        chances = (odds / odds.sum()).tolist()
        self.page_type: dict[str, float] = dict(zip(PAGE_TYPES, chances, strict=True))
        self.table.page.update(zip(_TYPE_NAMES, chances, strict=True))

    def _describe_place(self) -> None:
        layout, title = self.layout, self.title
        page, plain, amounts = self.table.page, self.table.plain, self.table.amounts
        index, before = layout.index, running_total(self._likely)
        likely = before[-1]
        page["page_length"], page["page_content"] = np.arcsinh([layout.total_length, likely]).tolist()
        amounts["blocks_from_headline"] = index - title
        amounts["content_from_headline"] = (before[:-1] - before[title]) / 400
        plain["position"] = index / layout.size
        plain["content_share_before"] = before[:-1] / likely
        plain["content_share_through"] = before[1:] / likely

        # The element with the most running text directly inside it is the body of an article, if there is one.
        container = self.surroundings.containers[0]
        inside = np.bincount(container, self._likely)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        page["content_share_of_body"] = inside[body] / likely
        plain["container_against_body"] = inside[container] / inside[body]
        plain["in_body"] = (first <= index) & (index < end)
        plain["between_headline_and_body"] = (title < index) & (index < first)
        amounts["content_since_body_start"] = np.maximum(before[:-1] - before[first], 0) / 100
        amounts["content_until_body_end"] = np.maximum(before[end] - before[1:], 0) / 100

    def _describe_like_blocks(self) -> None:
        layout, same_path = self.layout, self.surroundings.same_path
        plain, amounts = self.table.plain, self.table.amounts
        count, length = pooled(same_path), pooled(same_path, layout.length)
        amounts["like_blocks"] = count
        amounts["length_of_like_blocks"] = length / count
        plain["content_share_of_like_blocks"] = pooled(same_path, self._likely) / self._likely.sum()
        plain["links_in_like_blocks"] = pooled(same_path, layout.linked) / length

        # The markup that most of the running text has is that of the content's paragraphs.
        usual = same_path == np.bincount(same_path, self._likely).argmax()
        before = running_total(usual * layout.length / 100)
        plain["is_usual"] = usual
        plain["has_usual_before"] = before[:-1] > 0
        plain["has_usual_after"] = before[1:] < before[-1]
        amounts["usual_length_before"] = before[:-1]
        amounts["usual_length_after"] = before[-1] - before[1:]
        plain[_NEIGHBOUR_NAMES] = np.array([usual, layout.is_heading]).take(layout.index + _BESIDE, axis=1, mode="clip")

    def _describe_surroundings(self) -> None:
        layout, surroundings, length = self.layout, self.surroundings, self.layout.length
        per_block = [layout.pictures > 0, layout.fields + layout.controls > 0]
        scores = [self._by_words * length, self._by_names * length, self._is_repeat * length]
        sums = surroundings.sums(np.array([length, self._likely, *per_block, layout.linked, layout.prose, *scores]))
        blocks = (surroundings.ends - surroundings.starts).astype(np.float32) + 0.01
        self.table.plain[_CONTENT_SHARE_NAMES] = np.sqrt(np.abs(sums[1]) / self._likely.sum())
        self.table.plain[_PER_BLOCK_NAMES] = sums[2:4] / blocks
        self.table.plain[_PER_LETTER_NAMES] = sums[4:] / (sums[0] + 1)
        self.table.amounts[_SIZE_NAMES] = blocks
