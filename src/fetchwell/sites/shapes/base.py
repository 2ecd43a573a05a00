"""What all shapes have in common.

A shape becomes a tree, never Markdown: the HTML writer escapes its text and applies `links` and `images`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from turbohtml import Element

from fetchwell.convert.html.tree import HEADINGS, in_page, make, whole_number
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.sites.values import Label, line

SEPARATOR = " · "
LONGEST_NAME = 80
_LIKE_SEPARATOR = re.compile(r" [·•∙⋅‧・･\u0387]+ ?|[·•∙⋅‧・･\u0387]+ ")


class Hyperlink(NamedTuple):
    text: Label
    address: str | None


@dataclass(kw_only=True)
class Shape(ABC):
    """A heading, a line of details and the content."""

    is_prose: ClassVar[bool] = True
    """The general path reads such content too, so it can tell whether the reader missed some."""

    title: Label = None
    author: Label = None
    date: Label = None
    details: Sequence[Label | Hyperlink] = ()
    """Short facts for the line under the heading, such as a state or tags."""
    omit: str = ""
    """A CSS selector for what is not content, such as signatures. It is left out, and never missed."""
    within: str = ""
    """A CSS selector for the region that has all the content. If it matches, text elsewhere is never missed."""
    next_url: str | None = None
    notices: Sequence[Notice] = ()

    @abstractmethod
    def blocks(self) -> Iterator[Element]:
        """The content. This runs after hidden text has left the page, and moves elements out of it."""

    def summary(self) -> Sequence[Label | Hyperlink]:
        return (name(self.author), name(self.date), *self.details)


@dataclass(frozen=True)
class Download:
    """The content is a document that `SitePage.fetch` gave, which is read as any of its format is."""

    source: Source
    title: str = ""


@dataclass(frozen=True)
class Missing:
    """The page lacks its content. The general path reads what there is, and the caller gets this notice."""

    notice: Notice


Finding = Shape | Download | Missing | None


def name(label: Label) -> str:
    """An author or a date. It loses our separator, with which it could give itself a score or a mark."""
    return _LIKE_SEPARATOR.sub(" ", line(label, LONGEST_NAME))


def joined(tag: str, parts: Iterable[Label | Hyperlink]) -> Element:
    """One line of those parts that have any text."""
    element = make(tag)
    for part in parts:
        label, address = part if isinstance(part, Hyperlink) else (part, None)
        if text := line(label):
            written = make("a", text, href=address) if address else text
            element.append(make("span", SEPARATOR if len(element) else "", written))
    return element


def shown(element: Element | None, under: int = 1) -> Iterator[Element]:
    """An element of the page as a plain block, unless it was hidden. Its headings go below the level `under`."""
    if element is None or not in_page(element):
        return
    for posing in element.select("[role=heading]"):
        level = whole_number(posing.attr("aria-level")) or 2
        posing.tag = f"h{min(level, 6)}"
        del posing.attrs["role"]
    headings = element.select(HEADINGS)
    drop = under + 1 - min((int(heading.tag[1]) for heading in headings), default=6)
    for heading in headings if drop > 0 else ():
        heading.tag = f"h{min(int(heading.tag[1]) + drop, 6)}"
    yield make("div", element) if element.tag == "pre" else make("div", *element.children)


def paragraphs(text: str) -> Iterator[Element]:
    """Plain text with its line breaks."""
    for paragraph in text.split("\n\n"):
        first, *others = paragraph.strip("\n").split("\n")
        yield make("p", first, *(part for row in others for part in (make("br"), row)))
