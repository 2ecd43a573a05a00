"""What the model knows about each block. Training and use share this code."""

import numpy as np

from fetchwell.convert.html.main_content.arrays import Flags, Floats, groups, pooled, running_total
from fetchwell.convert.html.main_content.cues import CUE_KINDS, CUES
from fetchwell.convert.html.main_content.layout import Layout
from fetchwell.convert.html.main_content.lexicon import Lexicon, block_words, page_names, score
from fetchwell.convert.html.main_content.markup import Mark
from fetchwell.convert.html.main_content.regions import Regions
from fetchwell.convert.html.main_content.sheet import Sheet
from fetchwell.convert.html.main_content.tokens import SLOTS, Char

_INLINE = np.array(
    [Mark.LINK, Mark.CONTROL, Mark.STRONG, Mark.EMPHASIS, Mark.CODE, Mark.TIME, Mark.LINK_OUT, Mark.LINK_WITHIN]
)[:, None]
_PAGE_PARTS = np.array([Mark.MAIN, Mark.ARTICLE, Mark.NAMED_COMMENT])[:, None]
_ENDS_OF_CONTENT = np.array(
    [Mark.NAMED_COMMENT, Mark.NAMED_RELATED, Mark.FOOTER | Mark.NAMED_FOOTER, Mark.NAMED_SHARING]
)[:, None]
_ENDINGS = np.array([Char.STOP, Char.SYMBOL, Char.COLON])[:, None]
_PROSE_LENGTH = 70


class Features:
    def __init__(self, layout: Layout, regions: Regions, lexicon: Lexicon) -> None:
        self.layout, self.regions = layout, regions
        self._sheet = Sheet(layout.size)
        self._describe_text()
        self._describe_words()
        self._score_tokens(lexicon)
        self._describe_place()
        self._describe_regions()
        self.table = self._sheet.table()

    def _describe_text(self) -> None:
        layout, sheet = self.layout, self._sheet
        inline = np.add.reduceat(
            (layout.marks[layout.holder] & _INLINE != 0) * layout.text_length, layout.first_text, 1
        )
        self.linked, self.controls = inline[:2]
        self.prose: Floats = (layout.length - self.linked) * (layout.length > _PROSE_LENGTH)
        marks = layout.block_marks.astype("<i8").view(np.uint8).reshape(-1, 8)
        sheet.plain += [np.unpackbits(marks, 1, len(Mark), "little").T, inline / layout.length]
        sheet.plain += [layout.chars.T[[Char.DIGIT, Char.SYMBOL]] / layout.length]
        sheet.plain += [layout.ending == _ENDINGS, layout.trails_off, layout.opens_with_label]
        sheet.plain += [layout.marks[layout.holder[layout.last_text]] & Mark.LINK.value != 0]
        sheet.amounts += [layout.length, layout.length / 100, layout.chars.T[Char.STOP : Char.SYMBOL], layout.pictures]
        sheet.amounts += [layout.last_text - layout.first_text]

    def _describe_words(self) -> None:
        layout, sheet, words = self.layout, self._sheet, self.layout.words
        found = np.bincount(CUES[words.slot] * np.intp(layout.size) + words.owner, minlength=CUE_KINDS * layout.size)
        cues = found.reshape(CUE_KINDS, -1)
        self.word_count = count = cues.sum(axis=0)
        self.cues: Floats = cues[1:] / np.sqrt(count + 1)
        sheet.plain += [self.cues, self.cues[:9].take(self.regions.heading, axis=1)]

        same_text = groups(np.bincount(words.owner, words.slot, layout.size) + layout.length * SLOTS)
        first_copy = np.full(layout.size, layout.size)
        np.minimum.at(first_copy, same_text, layout.index)
        self.is_repeat: Flags = first_copy[same_text] < layout.index
        sheet.amounts += [pooled(same_text) - 1]

        told = np.zeros(SLOTS, np.uint8)
        told[layout.title_words] = 1
        told[layout.summary_words] |= 2
        told = told[words.slot]
        in_title, in_summary = (np.bincount(words.owner, bit, layout.size) for bit in (told & 1, told >> 1))
        self.on_title: Floats = in_title / (count + 0.5)
        self.title_match: Floats = in_title / (np.maximum(count, len(layout.title_words)) + 1)
        self.on_summary: Floats = (in_summary / (count + 2)) ** 2
        sheet.plain += [self.on_title, self.title_match, self.on_summary, self.is_repeat]

    def _score_tokens(self, lexicon: Lexicon) -> None:
        layout, sheet, words = self.layout, self._sheet, self.layout.words
        step = score(layout.names, lexicon.path, layout.kind_count + 1)[layout.kind]
        alone = score(layout.names, lexicon.element, layout.kind_count + 1)[layout.kind]
        step[0] = alone[0] = 0
        path = layout.along_path(step, np.add)
        worst, best = layout.along_path(alone, np.minimum), layout.along_path(alone, np.maximum)
        self.by_names: Floats = path[layout.tip]
        self.by_words: Floats = score(block_words(layout), lexicon.word, layout.size)
        outer, inner = self.regions.outer_containers, self.regions.containers
        sheet.plain += [self.by_names, self.by_words, self.by_words[self.regions.heading]]
        sheet.plain += [worst[layout.tip], best[layout.tip], alone[layout.tip], alone[layout.owner], alone[outer]]
        sheet.plain += [path[inner], layout.along_path(step, np.minimum)[layout.tip]]

        # A first guess at the content, to measure the page against.
        self.likely: Floats = (self.prose + 0.1 * (layout.length - self.linked) + 1e-3) * (
            1.01 + np.tanh(self.by_names / 2 + self.by_words / 4)
        )
        sheet.plain += [self.by_names - (self.by_names * self.likely).sum() / self.likely.sum()]

        # Teasers and notices share few words with the rest of the content.
        topic, weight = words.slot >> 3, (self.likely / layout.length)[words.owner]
        elsewhere = np.minimum(np.bincount(topic, weight)[topic] - weight, 2)
        mean = (elsewhere * weight).sum() / (weight.sum() + 1)
        self.on_topic: Floats = (np.bincount(words.owner, elsewhere, layout.size) - mean * self.word_count) / (
            self.word_count + 3
        )
        sheet.plain += [self.on_topic]

        names, strength = page_names(layout)
        odds = np.exp((lexicon.page_type[names] * strength[:, None]).sum(axis=0))
        self.page_type: Floats = odds / odds.sum()
        sheet.plain += list(self.page_type)

    def _describe_place(self) -> None:
        layout, regions, sheet = self.layout, self.regions, self._sheet
        index, total, marks = layout.index, layout.length_before[-1], layout.block_marks
        before = running_total(self.likely)
        all_likely = before[-1]

        is_h1 = marks & Mark.H1.value != 0
        self.title = title = int((self.title_match * (1 + layout.is_heading) + 0.6 * is_h1 - index * 1e-5).argmax())
        holds_title = (layout.first <= title) & (title < layout.end)
        shared = layout.along_path(holds_title * regions.outermost * 1, np.add)[layout.tip]
        depth = layout.along_path(regions.outermost * 1, np.add)[layout.tip]
        sheet.amounts += [index - title, (before[:-1] - before[title]) / 400, shared[title] - shared, depth - shared]
        sheet.plain += [index == title, index / layout.size, before[:-1] / all_likely, before[1:] / all_likely]
        sheet.amounts += [total, all_likely, depth]

        # The element with the most running text directly inside it is the body of an article, if there is one.
        inside = np.bincount(regions.containers[0], self.likely)
        body = inside.argmax()
        first, end = layout.first[body], layout.end[body]
        sheet.plain += [inside[body] / all_likely, inside[regions.containers[0]] / inside[body]]
        sheet.amounts += [np.maximum(first - index, 0), np.maximum(index + 1 - end, 0)]
        holds_body = (layout.first <= first) & (end <= layout.end)
        shared = layout.along_path(holds_body * regions.outermost * 1, np.add)[layout.tip]
        sheet.amounts += [shared[first] - shared, depth - shared]
        sheet.amounts += [
            np.maximum(before[:-1] - before[first], 0) / 100,
            np.maximum(before[end] - before[1:], 0) / 100,
        ]
        sheet.plain += [(first <= index) & (index < end), (title < index) & (index < first)]

        sheet.plain += list(((marks & _PAGE_PARTS != 0) * self.likely).sum(axis=1) / all_likely)
        sheet.amounts += [((marks & _ENDS_OF_CONTENT != 0) & (index > max(title, first))).cumsum(axis=1)]

        for group in (regions.same_path, regions.same_style):
            size, length = pooled(group), pooled(group, layout.length)
            sheet.amounts += [size, length / size]
            sheet.plain += [
                length / total,
                pooled(group, self.likely) / all_likely,
                pooled(group, self.linked) / length,
            ]
            sheet.plain += [pooled(group, self.by_words * layout.length) / length]
        sheet.amounts += [regions.twins[regions.outer_containers[[0, 1, -1]]], regions.twins[layout.owner]]
        sheet.plain += [regions.length[layout.parent[regions.card]] / total, holds_title[regions.containers]]
        sheet.amounts += [index - regions.heading, index - regions.starts[0], regions.ends[0] - index]
        sheet.plain += [(self.linked / layout.length)[regions.heading], self.on_title[regions.heading]]

    def _describe_regions(self) -> None:
        layout, regions, sheet = self.layout, self.regions, self._sheet
        length = layout.length
        means = [
            self.by_words,
            self.by_names,
            self.on_topic,
            self.on_title,
            self.on_summary,
            self.is_repeat,
            layout.is_heading,
        ]
        rates = [layout.pictures > 0, layout.fields + self.controls > 0, layout.chars[:, Char.CURRENCY] > 0]
        sums = regions.sums(np.vstack([length, self.likely, *rates, self.linked, self.prose, np.array(means) * length]))
        blocks = (regions.ends - regions.starts).astype(np.float32) + 0.01
        sheet.plain += [sums[5:] / (sums[0] + 1), sums[2:5] / blocks, np.sqrt(np.abs(sums[1]) / self.likely.sum())]
        sheet.amounts += [sums[0] / blocks, blocks[:7]]
