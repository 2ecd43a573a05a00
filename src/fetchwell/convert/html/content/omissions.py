"""What was not kept, as regions that a caller can ask for. Made before the tree is pruned."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np
from turbohtml import Element

from fetchwell.convert.html.content.arrays import Flags, Ints
from fetchwell.convert.html.content.choice import Choice
from fetchwell.convert.html.content.doubts import likeliest, runs, whole_elements
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.selectors import Selectors
from fetchwell.convert.html.content.walk import Walk
from fetchwell.convert.html.tree import make
from fetchwell.convert.text.characters import single_line
from fetchwell.core.regions import Region

MOST_SEARCHED = 100
_LONGEST_LABEL = 50
_LONGEST_SELECTOR = 300
_REACH_OF_HEADING = 3
_LABEL_TEXTS = 12


class Omission(NamedTuple):
    region: Region
    copies: list[Element]
    """Of its elements."""


class Omissions:
    """Elements are known by their numbers in the layout."""

    def __init__(self, walk: Walk, layout: BlockLayout, choice: Choice) -> None:
        self._walk, self._layout, self._choice = walk, layout, choice
        self._selectors = Selectors(walk.elements[0])

    def likeliest(self) -> tuple[Region, ...]:
        return tuple(
            self._region(
                self._layout.blocks_under(members), self._of_spans(spans) if spans else self._of_alike(members)
            )
            for members, spans in likeliest(self._layout, self._choice)
        )

    def everything(self) -> list[Omission]:
        """The likeliest runs of dropped siblings that have more than links, in reading order."""
        layout, (keep, chance), elements = self._layout, self._choice, self._walk.elements
        dropped = whole_elements(layout) & (layout.under(keep) == 0)
        outermost = (dropped & (layout.nearest(dropped)[layout.parent] == 0)).nonzero()[0]
        # Text that lies loose among kept text has no element of its own: it goes by the one around it.
        loose = (~keep & ~layout.blocks_under(outermost)).nonzero()[0]
        worth = chance * layout.length + 0.01 * (layout.length - layout.linked)
        run = runs(layout, outermost, keep)
        by_run = np.bincount(run, layout.under(worth)[outermost])
        found = []
        for number in (-np.append(by_run, worth[loose])).argsort(kind="stable")[:MOST_SEARCHED]:
            if number < len(by_run):
                members = outermost[run == number]
                blocks, span = layout.blocks_under(members), (members[0], members[-1])
                copies = [deepcopy(elements[member]) for member in members]
            else:
                block = loose[number - len(by_run)]
                blocks, span = layout.index == block, (layout.owner[block],) * 2
                copies = [make("p", " ".join(self._texts(block)))]
            found.append((blocks.argmax(), Omission(self._region(blocks, self._of_spans([span])), copies)))
        return [omission for _, omission in sorted(found, key=lambda each: each[0])]

    def _of_spans(self, spans: list[tuple[int, int]]) -> str:
        elements = self._walk.elements
        if spans[0][0] == spans[-1][1]:
            return self._selectors.of(elements[spans[0][0]])
        parent = elements[self._layout.parent[spans[0][0]]]
        return self._selectors.of_children(parent, [(elements[first], elements[last]) for first, last in spans])

    def _of_alike(self, members: Ints) -> str:
        elements, ends = self._walk.elements, members[[0, -1]]
        while ends[0] != ends[1]:
            ends = self._layout.parent[ends]
        return self._selectors.of_alike([elements[member] for member in members], elements[ends[0]])

    def _region(self, blocks: Flags, selector: str) -> Region:
        layout = self._layout
        label = self._label((blocks & ~self._choice.keep).nonzero()[0])
        return Region(
            label, int(layout.chars[blocks].sum()), selector if len(selector) <= _LONGEST_SELECTOR else "body"
        )

    def _label(self, blocks: Ints) -> str:
        """A heading at its start, or else its first words."""
        headings = blocks[:_REACH_OF_HEADING][self._layout.is_heading[blocks[:_REACH_OF_HEADING]]]
        shown = headings[:1] if len(headings) else blocks[:_LABEL_TEXTS]
        texts = [text[: 2 * _LONGEST_LABEL] for block in shown for text in self._texts(block)[:_LABEL_TEXTS]]
        label = single_line(" ".join(texts)[: 4 * _LONGEST_LABEL])
        return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"

    def _texts(self, block: int) -> list[str]:
        start, stop = (*self._layout.first_text[block : block + 2].tolist(), None)[:2]
        return self._walk.texts[start:stop]
