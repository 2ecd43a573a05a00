"""What the model knows about each block. Training and use share this code.

Lengths are in characters, not words, and letter case is ignored, so that a page and its translation look alike.
On most pages a call to numpy costs more than the work that it does, so each feature here has had to earn its calls.
"""

from collections.abc import Iterator
from math import log1p

import numpy as np

from fetchwell.convert.html.content.arrays import (
    BATCH_BLOCKS,
    Flags,
    Floats,
    Ints,
    first_of_group,
    ranks,
    running_total,
)
from fetchwell.convert.html.content.cues import CUE_KINDS, count_cues, cue_row
from fetchwell.convert.html.content.headline import Likeness, likeness_to_head
from fetchwell.convert.html.content.layout import INLINE_MARKS, BlockLayout
from fetchwell.convert.html.content.lexicon import Lexicon, count_by_owner, damping, damping_of, score, sum_by_owner
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.page_type import PAGE_TYPES, guess_type, type_evidence
from fetchwell.convert.html.content.patterns import consent_notices, linked_titles, small_print, teasers
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.table import FeatureTable, each
from fetchwell.convert.html.content.tokens import SLOTS, CharClass

# The other marks add nothing to what the lexicon makes of the same tags and names.
_MARKS = """LINK_OUT TIME H1 H2 MINOR_HEADING PARAGRAPH PRE ITEM TABLE HEADER_CELL QUOTE CAPTION FORM MAIN SECTION
    HEADER NAV ASIDE NAMED_MENU NAMED_FOOTER NAMED_SIDEBAR NAMED_COMMENT NAMED_RELATED NAMED_SHARING NAMED_PROMOTION
    NAMED_CONSENT NAMED_OVERLAY NAMED_CAPTION NAMED_FILTER NAMED_PANEL""".split()  # noqa: SIM905
_MARK_ROWS = np.array([Mark[name].bit_length() - 1 for name in _MARKS])
_COUNTS = slice(CharClass.STOP, CharClass.CURRENCY)
_ENDINGS = np.array([CharClass.STOP, CharClass.COLON], np.uint8)[:, None]
_COPYRIGHT, _CREDIT, _CONTACT = int(CharClass.COPYRIGHT), cue_row("credit"), cue_row("contact")
_LINK_AS_TITLE = 25
_LONGEST_CARD = 400
_NO_GRID = int(Mark.NAV | Mark.NAMED_MENU | Mark.NAMED_FILTER | Mark.NAMED_FOOTER)
_BESIDE = np.array([[-1], [1]])

_MARK_NAMES = each("mark_{}", _MARKS)
_INLINE_NAMES = each("share_in_{}", [mark.name for mark in INLINE_MARKS])
_COUNT_NAMES = each("count_of_{}", list(CharClass.__members__)[_COUNTS])
_ENDING_NAMES = each("ends_in_{}", [CharClass(kind).name for kind in _ENDINGS[:, 0].tolist()])
_CUE_NAMES = each("cue_{}", CUE_KINDS)
_TYPE_NAMES = each("page_is_{}", PAGE_TYPES)
_AMONG_LETTERS = ("links", "prose", "word_score")
_LIKE_NAMES = each("{}_in_like_blocks", _AMONG_LETTERS)
_COLUMN_NAMES = each("{}_in_column", _AMONG_LETTERS)
_NEIGHBOUR_NAMES = each("{}_in_{}", ["links", "prose", "word_score", "usual", "heading"], ["previous", "next"])


class Features:
    def __init__(self, layout: BlockLayout, surroundings: Surroundings, lexicon: Lexicon) -> None:
        self.layout, self.surroundings = layout, surroundings
        self.table = FeatureTable(layout.size)
        count, cues = count_by_owner(layout.words, layout.size), count_cues(layout)
        damped = damping_of(count)
        self._describe_text()
        self._describe_copies()
        likeness = likeness_to_head(layout, count)
        self.headline, self.table.plain["title_match"], self.table.plain["description_match"] = likeness
        self.table.page["title_match_of_headline"] = likeness.to_title[self.headline]
        self._score_tokens(lexicon, cues, likeness, damped)
        del layout.mark_bits  # arrays go as soon as they have served, to lower a long page's peak of memory
        self._describe_cues(cues, damped)
        del cues, count, damped
        self._describe_place()
        self._describe_body()
        letters = [layout.linked, layout.prose, self._by_words * layout.length, layout.length]
        self._describe_like_blocks(letters)
        del self._likely, self._likely_before, self._near
        self._describe_neighbours(letters)
        self._describe_grid()

    def batches(self) -> Iterator[Floats]:
        """The table's values, some blocks at a time, so that a long page's are never all in memory."""
        for start in range(0, self.layout.size, BATCH_BLOCKS):
            yield self.table.part(slice(start, start + BATCH_BLOCKS)).values()

    def _describe_text(self) -> None:
        layout, plain, amounts = self.layout, self.table.plain, self.table.amounts
        plain[_MARK_NAMES] = layout.mark_bits.T[_MARK_ROWS]
        plain[_INLINE_NAMES] = layout.inline / layout.length
        plain[_ENDING_NAMES] = layout.ending == _ENDINGS
        plain["trails_off"] = layout.trails_off
        plain["is_price"] = layout.is_price
        amounts["length"] = layout.length
        amounts[_COUNT_NAMES] = layout.chars.T[_COUNTS]
        amounts["pictures"] = layout.pictures

    def _describe_copies(self) -> None:
        layout = self.layout
        self.same_text: Ints = ranks(sum_by_owner(layout.words, layout.size, np.asarray) + layout.length * SLOTS)
        """Groups the blocks that have the same words."""
        self.is_repeat = self.table.plain["is_repeat"] = first_of_group(self.same_text) < layout.index
        self.table.amounts["copies"] = np.bincount(self.same_text).take(self.same_text)

    def _score_tokens(self, lexicon: Lexicon, cues: Ints, likeness: Likeness, damped_words: Floats) -> None:
        layout, surroundings, plain = self.layout, self.surroundings, self.table.plain
        kinds = layout.kind_count + 1
        damped = damping(layout.names, kinds)
        chances = guess_type(lexicon.page_type, *type_evidence(layout, surroundings, damped, cues, likeness))
        self.page_type: dict[str, float] = dict(zip(PAGE_TYPES, chances.tolist(), strict=True))
        self.table.page.update(zip(_TYPE_NAMES, self.page_type.values(), strict=True))

        step = (score(layout.names, kinds, lexicon.name, chances) * damped).take(layout.kind)
        step[0] = 0
        path = layout.sum_along_path(step)
        by_names = plain["name_score"] = path.take(layout.main_element)
        plain["name_score_of_container"] = path.take(surroundings.container)
        plain["name_score_of_outer_container"] = path.take(surroundings.outer_container)
        plain["name_score_of_element"] = step.take(layout.main_element)
        plain["name_score_of_outer_box"] = step.take(surroundings.outer_box)
        self._by_words = plain["word_score"] = score(layout.words, layout.size, lexicon.word, chances) * damped_words
        plain["word_score_of_heading"] = self._by_words.take(surroundings.heading)

        belief = 1.01 + np.tanh(0.6 * by_names + 0.25 * self._by_words)
        self._likely: Floats = (layout.prose + 0.1 * (layout.length - layout.linked) + 1e-3) * belief
        """A first guess at how much content each block has, to measure the page against."""
        self._likely_before = running_total(self._likely)

    def _describe_cues(self, cues: Ints, damped: Floats) -> None:
        layout, plain = self.layout, self.table.plain
        plain[_CUE_NAMES] = np.multiply(cues, damped, dtype=np.float32)
        self._is_title = linked_titles(layout)
        self.is_teaser = plain["is_teaser"] = teasers(layout, self.surroundings, self._is_title)
        self.is_consent = plain["is_consent"] = consent_notices(layout, cues, self.headline)
        self.is_small_print = small_print(layout, cues)
        self.is_address: Flags = cues[_CONTACT] > 1
        self.has_credit: Flags = np.logical_or(cues[_CREDIT], layout.chars[:, _COPYRIGHT])

    def _describe_place(self) -> None:
        layout, headline, before = self.layout, self.headline, self._likely_before
        page, plain, amounts = self.table.page, self.table.plain, self.table.amounts
        likely = float(before[-1])
        page["page_length"], page["page_content"] = log1p(layout.total_length), log1p(likely)
        plain["position"] = layout.index / layout.size
        plain["content_share_before"] = before[:-1] / likely

        links_before = layout.linked.cumsum()
        content = amounts["content_from_headline"] = np.abs(before[:-1] - before[headline]) / 500
        links = np.abs(links_before - links_before[headline]) / 150
        plain["before_headline"] = layout.index < headline
        distance = links + content + 1
        distance[:headline] += 2
        self._near: Floats = self._likely / distance
        """The same guess, fading with distance from the headline: a short article is the first text, not the most."""

        # Climb from the headline to the first element that holds the block too. How much content came on the way?
        chain = ((layout.first <= headline) & (headline < layout.end)).nonzero()[0]
        first, end = layout.first.take(chain), layout.end.take(chain)
        level = np.minimum(first.searchsorted(layout.index, "right"), (-end).searchsorted(-layout.index))
        inside = np.zeros(len(chain) + 2)
        inside[1:-1] = before.take(end) - before.take(first)
        closer = inside[1:].take(level)
        plain["content_share_with_headline"] = inside.take(level) / likely
        plain["content_share_closer_to_headline"] = closer / likely
        amounts["content_closer_to_headline"] = closer / 100

    def _describe_body(self) -> None:
        """The element with the most running text directly inside it, near the headline, is an article's body."""
        layout, before, container = self.layout, self._likely_before, self.surroundings.container
        inside = np.bincount(container, self._near)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        self.table.page["content_of_body"] = log1p((before[end] - before[first]) / 50)
        self.table.plain["container_against_body"] = inside.take(container) / inside[body]
        in_body = self.table.plain["in_body"] = np.zeros(layout.size, np.bool_)
        in_body[first:end] = True

    def _describe_like_blocks(self, letters: list[Floats]) -> None:
        layout, plain, amounts = self.layout, self.table.plain, self.table.amounts
        same_path = self.surroundings.same_path
        # Teasers need no element of their own: each comes after a link to another page, or is cut short.
        teases = layout.trails_off.copy()
        teases[1:] |= self._is_title[:-1]
        quantities = (*letters, self._likely, self._near, None, teases, layout.linked > _LINK_AS_TITLE)
        like = np.array([np.bincount(same_path, each) for each in quantities], np.float32).take(same_path, axis=1)
        length, likely, near, count = like[3:7]
        amounts["like_blocks"] = count.copy()
        amounts["length_of_like_blocks"] = length / count
        plain[_LIKE_NAMES] = like[:3] / length
        plain["content_share_of_like_blocks"] = likely / float(self._likely_before[-1])
        plain["nearness_of_like_blocks"] = near / near[near.argmax()]
        plain["like_blocks_that_tease", "like_blocks_with_long_link"] = np.square(like[7:] / (count + 1))
        self.is_usual = plain["is_usual"] = same_path == same_path[likely.argmax()]
        """The markup that most of the running text has is that of the content's paragraphs."""
        so_far = amounts["usual_length_so_far"] = (self.is_usual * layout.length).cumsum() / 50
        amounts["usual_length_after"] = so_far[-1] - so_far

    def _describe_neighbours(self, letters: list[Floats]) -> None:
        """What the text is like in the block on either side, and in the column."""
        layout, plain = self.layout, self.table.plain
        in_column = _shares_under(layout, self.surroundings.column, letters)
        own = np.array([*letters[:3], self.is_usual, layout.is_heading], np.float32)
        own[:3] /= layout.length
        plain[_NEIGHBOUR_NAMES] = own.take(layout.index + _BESIDE, axis=1, mode="clip")
        plain[_COLUMN_NAMES] = in_column

    def _describe_grid(self) -> None:
        """The element with the most and the richest cards holds the items of a collection, if there is one."""
        layout, surroundings, plain = self.layout, self.surroundings, self.table.plain
        self.table.page["prices"] = log1p(np.count_nonzero(layout.is_price))
        self.table.amounts["like_cards"] = surroundings.like_cards.take(surroundings.card)
        after_grid = plain["after_grid"] = np.zeros(layout.size, np.bool_)
        is_card = (surroundings.repeats > 2) & np.logical_not(layout.marks.take(surroundings.boxes) & _NO_GRID)
        if len(cards := surroundings.boxes[is_card]):
            extras = running_total(np.logical_or(layout.is_price, layout.pictures))
            richness = np.minimum(extras.take(layout.end.take(cards)) - extras.take(layout.first.take(cards)), 2) + 1
            size = surroundings.repeats[is_card] * np.minimum(layout.length_under.take(cards), _LONGEST_CARD)
            grid = np.bincount(layout.parent.take(cards), np.sqrt(size) * richness).argmax()
            after_grid[layout.end[grid] :] = True


def _shares_under(layout: BlockLayout, elements: Ints, values: list[Floats]) -> Floats:
    """For each element, the sum of each value over its blocks, divided by that of the last value."""
    totals = np.zeros((len(values), layout.size + 1))
    totals[:, 1:] = values
    totals.cumsum(axis=1, out=totals)
    sums = totals.take(layout.end.take(elements), axis=1)
    sums -= totals.take(layout.first.take(elements), axis=1)
    shares: Floats = np.divide(sums[:-1], sums[-1], dtype=np.float32)
    return shares
