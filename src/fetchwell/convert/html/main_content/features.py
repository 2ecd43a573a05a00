"""What the first stage knows about each block. Training and use share this code."""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes, Flags, Floats, Ints, groups, pooled, running_total
from fetchwell.convert.html.main_content.layout import Layout
from fetchwell.convert.html.main_content.lexicon import Lexicon, page_names, score
from fetchwell.convert.html.main_content.markup import HEADING, Mark
from fetchwell.convert.html.main_content.regions import Regions
from fetchwell.convert.html.main_content.sheet import Sheet
from fetchwell.convert.html.main_content.tokens import SLOTS, Char

_INLINE = np.array([Mark.LINK, Mark.CONTROL, Mark.STRONG, Mark.EMPHASIS, Mark.CODE, Mark.TIME])[:, None]
_PROSE_LENGTH = 70


class Features:
    def __init__(self, layout: Layout, regions: Regions, lexicon: Lexicon) -> None:
        self.layout, self.regions = layout, regions
        self._sheet = Sheet(layout.size)
        self._describe_text()
        self._score_tokens(lexicon)
        self._describe_place()
        self._describe_regions()
        marks = layout.marks[layout.tip].astype("<i8").view(np.uint8).reshape(-1, 8)
        self.table: Bytes = np.vstack([self._sheet.to_bytes(), np.unpackbits(marks, 1, len(Mark), "little").T])

    def _describe_text(self) -> None:
        layout, sheet, words = self.layout, self._sheet, self.layout.words
        inline = np.add.reduceat(
            (layout.marks[layout.holder] & _INLINE != 0) * layout.text_length, layout.first_text, 1
        )
        self.linked, self.controls = inline[:2]
        self.prose: Floats = (layout.length - self.linked) * (layout.length > _PROSE_LENGTH)
        self.word_count = np.bincount(words.owner, minlength=layout.size)
        self.is_heading: Flags = layout.marks[layout.tip] & HEADING.value != 0

        same_text = groups(np.bincount(words.owner, words.slot, layout.size) + layout.length * SLOTS)
        copies = pooled(same_text)
        self.first_copy = np.full(layout.size, layout.size)
        np.minimum.at(self.first_copy, same_text, np.arange(layout.size))
        self.same_text: Ints = same_text
        self.is_repeat: Flags = self.first_copy[same_text] < np.arange(layout.size)

        told = np.zeros(SLOTS, np.uint8)
        told[layout.title_words] = 1
        told[layout.summary_words] |= 2
        in_title = np.bincount(words.owner, told[words.slot] & 1, layout.size)
        in_summary = np.bincount(words.owner, told[words.slot] >> 1, layout.size)
        self.on_title: Floats = in_title / (self.word_count + 0.5)
        self.title_match: Floats = in_title / (np.maximum(self.word_count, len(layout.title_words)) + 1)

        sheet.shares += [inline / layout.length, layout.chars.T[[Char.DIGIT, Char.SYMBOL]] / layout.length]
        sheet.shares += [self.on_title, self.title_match, in_summary / (self.word_count + 2), self.is_repeat]
        sheet.shares += [layout.ending == Char.STOP.value, layout.ending == Char.SYMBOL.value, layout.trails_off]
        sheet.amounts += [layout.length, layout.chars.T[Char.STOP : Char.SYMBOL], copies, layout.pictures]
        sheet.amounts += [np.bincount(layout.text_block)]

    def _score_tokens(self, lexicon: Lexicon) -> None:
        layout, sheet = self.layout, self._sheet
        step = score(layout.names, lexicon.path, layout.kind_count + 1)[layout.kind]
        alone = score(layout.names, lexicon.element, layout.kind_count + 1)[layout.kind]
        step[0] = alone[0] = 0
        path = layout.along_path(step, np.add)
        worst, best = layout.along_path(alone, np.minimum), layout.along_path(alone, np.maximum)
        self.by_names: Floats = path[layout.tip]
        self.by_words: Floats = score(layout.words, lexicon.word, layout.size)
        outer, inner = self.regions.outer_containers, self.regions.containers
        sheet.scores += [
            self.by_names,
            self.by_words,
            self.by_names + self.by_words,
            self.by_words[self.regions.heading],
        ]
        sheet.scores += [worst[layout.tip], best[layout.tip], alone[layout.tip], alone[layout.owner], alone[outer]]
        sheet.scores += [path[inner], layout.along_path(step, np.minimum)[layout.tip] * 2]
        sheet.scores += [self.by_names - np.average(self.by_names, weights=self.prose + 1)]

        names, strength = page_names(layout)
        odds = np.exp((lexicon.page_type[names] * strength[:, None]).sum(axis=0))
        self.page_type: Floats = odds / odds.sum()
        sheet.shares += list(self.page_type)

    def _describe_place(self) -> None:
        layout, regions, sheet = self.layout, self.regions, self._sheet
        index, total = np.arange(layout.size), layout.length_before[-1]
        marks = layout.marks[layout.tip]
        prose_before = running_total(self.prose)
        all_prose = prose_before[-1] + 1

        is_h1 = marks & Mark.H1.value != 0
        self.title = title = int((self.title_match * (1 + self.is_heading) + 0.6 * is_h1 - index * 1e-5).argmax())
        self.holds_title: Flags = (layout.first <= title) & (title < layout.end)
        shared = layout.along_path(self.holds_title * regions.outermost * 1, np.add)[layout.tip]
        depth = layout.along_path(regions.outermost * 1, np.add)[layout.tip]
        sheet.scores += [np.arcsinh(index - title), np.arcsinh((prose_before[:-1] - prose_before[title]) / 200)]
        sheet.scores += [(shared[title] - shared) / 2, (depth - shared) / 2, (depth - depth[title]) / 2]
        sheet.shares += [index / layout.size, prose_before[:-1] / all_prose, 1 - prose_before[1:] / all_prose]
        sheet.amounts += [total, all_prose, depth]

        # The element with the most running text directly inside it is the body of an article, if there is one.
        inside = np.bincount(regions.containers[0], self.prose)
        body = inside.argmax()
        sheet.shares += [inside[body] / all_prose, inside[regions.containers[0]] / (inside[body] + 1)]
        sheet.scores += [np.arcsinh(index - index.clip(layout.first[body], layout.end[body] - 1))]

        for mark in (Mark.MAIN, Mark.ARTICLE, Mark.NAMED_COMMENT):
            sheet.shares.append(self.prose[marks & mark.value != 0].sum() / all_prose)
        after_title = index > title
        for mark in (Mark.NAMED_COMMENT, Mark.NAMED_RELATED, Mark.FOOTER | Mark.NAMED_FOOTER):
            sheet.amounts.append(((marks & mark.value != 0) & after_title).cumsum())

        for group in (regions.same_path, regions.same_style):
            size, length = pooled(group), pooled(group, layout.length)
            sheet.amounts += [size, length / size]
            sheet.shares += [length / total, pooled(group, self.prose) / all_prose, pooled(group, self.linked) / length]
        sheet.amounts += [regions.twins[regions.outer_containers[[0, 1, -1]]], regions.twins[layout.owner]]
        cards = layout.parent[regions.card]
        sheet.shares += [regions.length[cards] / total, self.holds_title[regions.containers]]
        sheet.amounts += [index - regions.heading, index - regions.starts[0], regions.ends[0] - index]
        sheet.shares += [self.linked[regions.heading] / layout.length[regions.heading], self.on_title[regions.heading]]

    def _describe_regions(self) -> None:
        layout, regions, sheet = self.layout, self.regions, self._sheet
        length = layout.length
        shares = [self.linked, self.prose, length * self.is_repeat, length * self.on_title, length * self.is_heading]
        rates = [layout.pictures, layout.fields + (self.controls > 0), layout.chars[:, Char.CURRENCY] > 0]
        sums = regions.sums([length, self.by_words * np.sqrt(length), np.sqrt(length), *shares, *rates])
        self.region_length: Floats = sums[0] + 1
        blocks = (regions.ends - regions.starts).astype(np.float32) + 0.01
        sheet.scores += [sums[1] / (sums[2] + 1)]
        sheet.shares += [sums[3:8] / self.region_length, sums[8:, :7] / blocks[:7] / 2]
        sheet.shares += [sums[4, :7] / (self.prose.sum() + 1)]
        sheet.amounts += [sums[0] / blocks, blocks[:7]]
