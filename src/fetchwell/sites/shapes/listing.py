"""A list of stories or papers, each with its link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turbohtml import Element

from fetchwell.convert.html.tree import make
from fetchwell.sites.shapes.base import Hyperlink, Shape, joined, shown
from fetchwell.sites.values import Label, line


@dataclass
class Entry:
    parts: Sequence[Label | Hyperlink]
    """Its name first."""
    text: Element | None = None
    group: Label = None
    """A heading for this entry and those that follow."""


@dataclass(kw_only=True)
class Listing(Shape):
    entries: Sequence[Entry]

    def blocks(self) -> Iterator[Element]:
        blocks: list[Element] = []
        for entry in self.entries:
            if entry.group or not blocks:
                blocks += [make("h2", line(entry.group)), make("ul")]
            if (about := joined("p", entry.parts)).text:
                blocks[-1].append(make("li", about, *shown(entry.text, under=2)))
        return iter(blocks)
