"""What the model knows about each block. Training and use share this code.

Lengths are in characters, not words, and letter case is ignored, so that a page and its translation look alike.
"""

import numpy as np

from fetchwell.convert.html.content.arrays import Flags, Floats, groups, pooled, running_total
from fetchwell.convert.html.content.cues import CUE_KINDS, CUES
from fetchwell.convert.html.content.layout import Layout
from fetchwell.convert.html.content.lexicon import PAGE_TYPES, Lexicon, damping, page_names, score
from fetchwell.convert.html.content.markup import Mark
from fetchwell.convert.html.content.regions import Regions
from fetchwell.convert.html.content.sheet import Sheet
from fetchwell.convert.html.content.tokens import SLOTS, Char

_SHARES = np.array([Char.DIGIT, Char.SYMBOL])
_ENDINGS = np.array([Char.STOP, Char.SYMBOL, Char.COLON])[:, None]
_BESIDE = np.array([[-1], [1]])
_MARKS = len(Mark)


class Features:
    def __init__(self, layout: Layout, regions: Regions, lexicon: Lexicon) -> None:
        self.layout, self.regions = layout, regions
        sheet = Sheet(layout.size)
        self._describe_text(sheet)
        self._describe_words(sheet)
        self._score_tokens(sheet, lexicon)
        self._describe_place(sheet)
        self._describe_surroundings(sheet)
        self.table = sheet.table()

    def _describe_text(self, sheet: Sheet) -> None:
        layout = self.layout
        marks = layout.block_marks.astype("<i8").view(np.uint8).reshape(-1, 8)
        sheet.plain += [np.unpackbits(marks, 1, _MARKS, "little").T, layout.inline / layout.length]
        sheet.plain += [layout.chars.T[_SHARES] / layout.length]
        sheet.plain += [layout.ending == _ENDINGS, layout.trails_off, layout.opens_with_label]
        sheet.amounts += [layout.length, layout.length / 100, layout.chars.T[Char.STOP : Char.SYMBOL], layout.pictures]

    def _describe_words(self, sheet: Sheet) -> None:
        layout, words = self.layout, self.layout.words
        cells = CUES[words.slot] * np.intp(layout.size) + words.owner
        found = np.bincount(cells, minlength=CUE_KINDS * layout.size).reshape(CUE_KINDS, -1)
        count = found.sum(axis=0)
        sheet.plain += [found[1:] / np.sqrt(count + 1)]

        same_text = groups(np.bincount(words.owner, words.slot, layout.size) + layout.length * SLOTS)
        first_copy = np.full(layout.size, layout.size)
        np.minimum.at(first_copy, same_text, layout.index)
        self._is_repeat: Flags = first_copy[same_text] < layout.index
        sheet.amounts += [pooled(same_text) - 1]

        is_in_title = np.zeros(SLOTS, np.bool_)
        is_in_title[layout.title_words] = True
        in_title = np.bincount(words.owner[is_in_title[words.slot]], minlength=layout.size)
        title_match = in_title / (np.maximum(count, len(layout.title_words)) + 1)
        is_h1 = layout.blocks_with(Mark.H1)
        likeness = title_match * (1 + layout.is_heading) + 0.6 * is_h1
        self.title = int(likeness.argmax())
        """The block most like the page's headline, or the first."""
        sheet.plain += [(layout.index == self.title) & (likeness > 0)]
        sheet.plain += [title_match, self._is_repeat]

    def _score_tokens(self, sheet: Sheet, lexicon: Lexicon) -> None:
        layout, regions = self.layout, self.regions
        kinds = layout.kind_count + 1
        damped = damping(layout.names, kinds)
        by_kind = np.array([score(layout.names, weights, kinds) for weights in (lexicon.name, lexicon.element)])
        step, alone = worst = (by_kind * damped).take(layout.kind, axis=1)
        worst[:, 0] = 0
        for ancestor in layout.leaps:
            worst = np.minimum(worst, worst.take(ancestor, axis=1))
        path = layout.sum_along_path(step)
        self._by_names: Floats = path[layout.tip]
        self._by_words: Floats = score(layout.words, lexicon.word, layout.size) * damping(layout.words, layout.size)
        sheet.plain += [self._by_names, self._by_words, self._by_words[regions.heading], path[regions.containers]]
        sheet.plain += [worst.take(layout.tip, axis=1), alone[layout.tip], alone[regions.outer_containers]]

        belief = 1.01 + np.tanh(self._by_names / 2 + self._by_words / 4)
        self._likely: Floats = (layout.prose + 0.1 * (layout.length - layout.linked) + 1e-3) * belief
        """A first guess at how much content each block has, to measure the page against."""

        names, strength = page_names(layout, damped)
        odds = np.exp(np.einsum("nt,n", lexicon.page_type.take(names, axis=0), strength.astype(np.float32)))
        self.page_type: dict[str, float] = dict(zip(PAGE_TYPES, (odds / odds.sum()).tolist(), strict=True))
        sheet.page += self.page_type.values()

    def _describe_place(self, sheet: Sheet) -> None:
        layout, regions, title = self.layout, self.regions, self.title
        index, before = layout.index, running_total(self._likely)
        likely = before[-1]
        sheet.page += np.arcsinh([layout.total_length, likely]).tolist()
        sheet.amounts += [index - title, (before[:-1] - before[title]) / 400]
        sheet.plain += [index / layout.size, before[:-1] / likely, before[1:] / likely]

        # The element with the most running text directly inside it is the body of an article, if there is one.
        inside = np.bincount(regions.containers[0], self._likely)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        sheet.page += [inside[body] / likely]
        sheet.plain += [inside[regions.containers[0]] / inside[body], (first <= index) & (index < end)]
        sheet.plain += [(title < index) & (index < first)]
        sheet.amounts += [np.maximum([before[:-1] - before[first], before[end] - before[1:]], 0) / 100]

    def _describe_surroundings(self, sheet: Sheet) -> None:
        layout, regions = self.layout, self.regions
        index, length, likely = layout.index, layout.length, self._likely.sum()
        size, alike = pooled(regions.same_path), pooled(regions.same_path, length)
        sheet.amounts += [size, alike / size]
        sheet.plain += [
            pooled(regions.same_path, self._likely) / likely,
            pooled(regions.same_path, layout.linked) / alike,
        ]

        # The markup that most of the running text has is that of the content's paragraphs.
        usual = regions.same_path == np.bincount(regions.same_path, self._likely).argmax()
        before = running_total(usual * length / 100)
        sheet.plain += [usual, before[:-1] > 0, before[1:] < before[-1]]
        sheet.amounts += [before[:-1], before[-1] - before[1:]]
        sheet.plain += [np.array([usual, layout.is_heading]).take(index + _BESIDE, axis=1, mode="clip")]

        averaged = [self._by_words * length, self._by_names * length, self._is_repeat * length]
        counted = [layout.pictures > 0, layout.fields + layout.controls > 0]
        sums = regions.sums(np.array([length, self._likely, *counted, layout.linked, layout.prose, *averaged]))
        blocks = (regions.ends - regions.starts).astype(np.float32) + 0.01
        sheet.plain += [np.sqrt(np.abs(sums[1]) / likely), sums[2:4] / blocks, sums[4:] / (sums[0] + 1)]
        sheet.amounts += [blocks]
