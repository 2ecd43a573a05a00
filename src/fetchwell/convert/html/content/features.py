"""What the model knows about each block. Training and use share this code.

Lengths are in characters, not words, and letter case is ignored, so that a page and its translation look alike.
"""

from collections.abc import Iterator
from math import asinh

import numpy as np

from fetchwell.convert.html.content.arrays import BATCH_BLOCKS, Flags, Floats, groups, pooled, running_total
from fetchwell.convert.html.content.cues import CUE_KINDS, count_cues, cue_row
from fetchwell.convert.html.content.layout import INLINE_MARKS, BlockLayout
from fetchwell.convert.html.content.lexicon import Lexicon, damping, score
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.page_type import PAGE_TYPES, guess_type, type_evidence
from fetchwell.convert.html.content.patterns import consent_notices, small_print, teasers
from fetchwell.convert.html.content.surroundings import CONTAINERS, OUTER_CONTAINERS, RANGES, Surroundings
from fetchwell.convert.html.content.table import FeatureTable, each
from fetchwell.convert.html.content.tokens import SLOTS, CharClass

_SHARES = np.array([CharClass.DIGIT, CharClass.SYMBOL])
_COUNTS = slice(CharClass.STOP, CharClass.SYMBOL)
_ENDINGS = np.array([CharClass.STOP, CharClass.SYMBOL, CharClass.COLON])[:, None]
_IN_TITLE, _IN_DESCRIPTION = 1, 2
_DESCRIBED = 0.3
_LONGEST_CARD = 400
_NO_GRID = int(Mark.NAV | Mark.NAMED_MENU | Mark.NAMED_FILTER | Mark.NAMED_FOOTER)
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
_PER_BLOCK_NAMES = each("{}_in_{}", ["controls", "prices", "pictures"], RANGES)
_PER_LETTER_NAMES = each("{}_in_{}", ["links", "prose", "word_score", "name_score"], RANGES)
_SIZE_NAMES = each("blocks_in_{}", RANGES)


class Features:
    def __init__(self, layout: BlockLayout, surroundings: Surroundings, lexicon: Lexicon) -> None:
        self.layout, self.surroundings = layout, surroundings
        self._table = FeatureTable(layout.size)
        self._cues = count_cues(layout)
        self._describe_text()
        self._describe_words()
        self._score_tokens(lexicon)
        self._describe_patterns()
        del self._cues  # the largest array of a long page
        self._describe_place()
        self._describe_body()
        self._describe_like_blocks()
        self._describe_grid()
        self._totals = self._total_quantities()

    def table(self, blocks: slice = slice(None)) -> FeatureTable:
        table = self._table.part(blocks)
        self._describe_surroundings(table, blocks)
        return table

    def batches(self) -> Iterator[Floats]:
        """The table's values, some blocks at a time, so that a long page's are never all in memory."""
        for start in range(0, self.layout.size, BATCH_BLOCKS):
            yield self.table(slice(start, start + BATCH_BLOCKS)).values()

    def _describe_text(self) -> None:
        layout, plain, amounts = self.layout, self._table.plain, self._table.amounts
        plain[_MARK_NAMES] = layout.mark_bits.T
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
        layout, words, plain = self.layout, self.layout.words, self._table.plain
        count = self._cues.sum(axis=0)
        plain[_CUE_NAMES] = self._cues[1:] / np.sqrt(count + 1)

        same_text = groups(np.bincount(words.owner, words.slot, layout.size) + layout.length * SLOTS)
        first_copy = np.full(layout.size, layout.size)
        np.minimum.at(first_copy, same_text, layout.index)
        plain["is_repeat"] = first_copy[same_text] < layout.index
        self._table.amounts["copies"] = pooled(same_text) - 1

        in_head = np.zeros(SLOTS, np.uint8)
        in_head[layout.description_words] = _IN_DESCRIPTION
        in_head[layout.title_words] |= _IN_TITLE
        found = in_head[words.slot]
        in_title = np.bincount(words.owner[found & _IN_TITLE > 0], minlength=layout.size)
        title_match = in_title / (np.maximum(count, len(layout.title_words)) + 1)
        likeness = title_match * (1 + layout.is_heading) + 0.6 * layout.blocks_with(Mark.H1)
        self.headline = int(likeness.argmax())
        """The block most like the page's headline, or the first."""
        plain["is_headline"] = (layout.index == self.headline) & (likeness > 0)
        plain["title_match"] = title_match
        self._table.page["title_match_of_headline"] = title_match[self.headline]

        # A description is mostly the standfirst or the opening. Words count in pairs: single ones match by chance.
        pairs = np.bincount(words.owner[1:][found[1:] & found[:-1] & _IN_DESCRIPTION > 0], minlength=layout.size)
        described = len(layout.description_words)
        self._described: Floats = np.minimum(pairs, described) / np.sqrt((count + 2) * (described + 2))
        plain["description_match"] = self._described

    def _score_tokens(self, lexicon: Lexicon) -> None:
        layout, surroundings, plain = self.layout, self.surroundings, self._table.plain
        kinds = layout.kind_count + 1
        damped = damping(layout.names, kinds)
        self.page_type = guess_type(lexicon.page_type, *type_evidence(layout, surroundings, damped, self._cues))
        self._table.page.update(zip(_TYPE_NAMES, self.page_type.values(), strict=True))

        by_kind = [score(layout.names, weights, kinds) for weights in (lexicon.name, lexicon.element, lexicon.thread)]
        scores = (np.array(by_kind) * damped).take(layout.kind, axis=1)
        scores[:, 0] = 0
        step, alone, in_thread = scores
        worst = scores[:2]
        for ancestor in layout.jumps:
            worst = np.minimum(worst, worst.take(ancestor, axis=1))
        path = layout.sum_along_path(step)
        self._by_names: Floats = path[layout.main_element]
        self._by_words: Floats = score(layout.words, lexicon.word, layout.size) * damping(layout.words, layout.size)
        plain["name_score"] = self._by_names
        plain["name_score_in_thread"] = layout.sum_along_path(in_thread)[layout.main_element] * self.page_type["forum"]
        plain["word_score"] = self._by_words
        plain["word_score_of_heading"] = self._by_words[surroundings.heading]
        plain[_PATH_SCORE_NAMES] = path[surroundings.containers]
        plain["worst_name_score_above", "worst_element_score_above"] = worst.take(layout.main_element, axis=1)
        plain["element_score"] = alone[layout.main_element]
        plain[_ELEMENT_SCORE_NAMES] = alone[surroundings.outer_containers]

        belief = 1.01 + np.tanh(self._by_names / 2 + self._by_words / 4)
        self._likely: Floats = (layout.prose + 0.1 * (layout.length - layout.linked) + 1e-3) * belief
        """A first guess at how much content each block has, to measure the page against."""
        self._likely_before = running_total(self._likely)

    def _describe_patterns(self) -> None:
        layout, plain = self.layout, self._table.plain
        self.is_teaser = plain["is_teaser"] = teasers(layout, self.surroundings)
        self.is_consent = plain["is_consent"] = consent_notices(layout, self._cues, self.headline)
        self.has_credit: Flags = self._cues[cue_row("credit")] + layout.chars[:, CharClass.COPYRIGHT] > 0
        self.is_small_print = plain["is_small_print"] = small_print(layout, self._cues)

    def _describe_place(self) -> None:
        layout, headline, before = self.layout, self.headline, self._likely_before
        page, plain, amounts = self._table.page, self._table.plain, self._table.amounts
        index, likely = layout.index, before[-1]
        page["page_length"], page["page_content"] = asinh(layout.total_length), asinh(likely)
        plain["position"] = index / layout.size
        plain["content_share_before"] = before[:-1] / likely
        plain["content_share_through"] = before[1:] / likely

        links_before = running_total(layout.linked)
        content, links = before[:-1] - before[headline], np.abs(links_before[:-1] - links_before[headline])
        amounts["blocks_from_headline"] = index - headline
        amounts["content_from_headline"] = content / 400
        amounts["links_from_headline"] = links / 100
        self._near: Floats = self._likely / (1 + links / 150 + np.abs(content) / 500 + 2 * (index < headline))
        """The same guess, fading with distance from the headline: a short article is the first text, not the most."""

        # Climb from the headline to the first element that holds the block too. How much content came on the way?
        holds_headline = (layout.first <= headline) & (headline < layout.end)
        chain = holds_headline.nonzero()[0]
        inside = before[layout.end[chain]] - before[layout.first[chain]]
        level = layout.sum_along_path(holds_headline)[layout.main_element].astype(np.intp)
        closer = np.append(inside, 0)[level]
        plain["content_share_with_headline"] = inside[level - 1] / likely
        plain["content_share_closer_to_headline"] = closer / likely
        amounts["content_closer_to_headline"] = closer / 200
        article = layout.nearest(layout.elements_with(Mark.ARTICLE))[layout.main_element]
        plain["in_other_article"] = (article > 0) & (article != article[headline])

    def _describe_body(self) -> None:
        """The element with the most running text directly inside it is the body of an article, if there is one."""
        layout, before, container = self.layout, self._likely_before, self.surroundings.containers[0]
        page, plain, amounts, index = self._table.page, self._table.plain, self._table.amounts, layout.index
        inside = np.bincount(container, self._likely)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        page["content_share_of_body"] = inside[body] / before[-1]
        plain["container_against_body"] = inside[container] / inside[body]
        plain["in_body"] = (first <= index) & (index < end)
        amounts["content_since_body_start"] = np.maximum(before[:-1] - before[first], 0) / 100
        amounts["content_until_body_end"] = np.maximum(before[end] - before[1:], 0) / 100

        # The same, if text counts for less the further it is from the headline.
        inside = np.bincount(container, self._near)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        page["content_of_near_body"] = asinh((before[end] - before[first]) / 100)
        plain["container_against_near_body"] = inside[container] / inside[body]
        plain["in_near_body"] = (first <= index) & (index < end)
        plain["between_headline_and_near_body"] = (self.headline < index) & (index < first)

    def _describe_like_blocks(self) -> None:
        layout, same_path = self.layout, self.surroundings.same_path
        plain, amounts = self._table.plain, self._table.amounts
        count, length = pooled(same_path), pooled(same_path, layout.length)
        likely, near = pooled(same_path, self._likely), pooled(same_path, self._near)
        amounts["like_blocks"] = count
        amounts["length_of_like_blocks"] = length / count
        plain["content_share_of_like_blocks"] = likely / self._likely_before[-1]
        plain["nearness_of_like_blocks"] = near / near.max()
        plain["links_in_like_blocks"] = pooled(same_path, layout.linked) / length
        plain["word_score_of_like_blocks"] = pooled(same_path, self._by_words * layout.length) / length
        plain["stops_in_like_blocks"] = pooled(same_path, layout.ending == int(CharClass.STOP)) / count
        # Paragraphs and posts vary in length. Teasers are cut to one size.
        plain["spread_of_like_blocks"] = pooled(same_path, np.abs(layout.length - length / count)) / length
        plain["like_the_description"] = pooled(same_path, self._described > _DESCRIBED) > 0

        # The markup that most of the running text has is that of the content's paragraphs.
        usual = same_path == same_path[likely.argmax()]
        before = running_total(usual * layout.length / 100)
        plain["is_usual"] = usual
        plain["has_usual_before"] = before[:-1] > 0
        plain["has_usual_after"] = before[1:] < before[-1]
        amounts["usual_length_before"] = before[:-1]
        amounts["usual_length_after"] = before[-1] - before[1:]
        plain[_NEIGHBOUR_NAMES] = np.array([usual, layout.is_heading]).take(layout.index + _BESIDE, axis=1, mode="clip")

    def _describe_grid(self) -> None:
        """The element with the most and the richest cards holds the items of a collection, if there is one."""
        layout, repeats, card = self.layout, self.surroundings.repeats, self.surroundings.card
        page, plain, amounts = self._table.page, self._table.plain, self._table.amounts
        cards = ((repeats > 2) & (layout.marks & _NO_GRID == 0)).nonzero()[0]
        first, end = layout.first[cards], layout.end[cards]
        prices, pictures = running_total(layout.is_price), running_total(layout.pictures)
        richness = 1 + (prices[end] > prices[first]) + (pictures[end] > pictures[first])
        worth = np.sqrt(repeats[cards] * np.minimum(layout.length_under[cards], _LONGEST_CARD)) * richness
        grids = np.bincount(layout.parent[cards], worth, len(layout.parent))
        grid = grids.argmax()
        page["worth_of_grid"], page["prices"] = asinh(grids[grid] / 100), asinh(prices[-1])
        plain["is_price"] = layout.is_price
        plain["grid_against_best"] = np.sqrt(grids[layout.parent[card]] / (grids[grid] + 1))
        plain["after_grid"] = layout.index >= layout.end[grid]
        amounts["like_cards"] = repeats[card]
        amounts["prices_from_headline"] = prices[:-1] - prices[self.headline]

    def _total_quantities(self) -> Floats:
        """Running totals of what is summed over ranges, as (block, quantity), since whole rows are quicker to take."""
        layout, length = self.layout, self.layout.length
        per_letter = [layout.linked, layout.prose, self._by_words * length, self._by_names * length]
        per_block = [layout.fields + layout.controls > 0, layout.is_price, layout.pictures > 0]
        quantities = np.array([length, self._likely, *per_block, *per_letter])
        totals = np.zeros((layout.size + 1, len(quantities)))
        quantities.T.cumsum(axis=0, out=totals[1:])
        return totals

    def _describe_surroundings(self, table: FeatureTable, blocks: slice) -> None:
        starts, ends = self.surroundings.ranges(blocks)
        by_range = self._totals.take(ends, axis=0)
        by_range -= self._totals.take(starts, axis=0)
        sums = by_range.transpose(2, 0, 1).astype(np.float32, "C")
        sizes = (ends - starts).astype(np.float32) + 0.01
        table.plain[_CONTENT_SHARE_NAMES] = np.sqrt(np.abs(sums[1]) / self._likely_before[-1])
        table.plain[_PER_BLOCK_NAMES] = sums[2:5] / sizes
        table.plain[_PER_LETTER_NAMES] = sums[5:] / (sums[0] + 1)
        table.amounts[_SIZE_NAMES] = sizes
