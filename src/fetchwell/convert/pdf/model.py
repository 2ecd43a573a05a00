"""What the passes hand to each other. Lengths are in points; `y` is a baseline and grows down the page."""

import re
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

UNSPACED = "\u0e00-\u0eff\u2e80-\u312f\u31c0-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"
"""Scripts that put no spaces between words: Chinese, Japanese, Thai and Lao, but not Korean."""
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")


class Face(NamedTuple):
    size: float
    bold: bool
    italic: bool
    monospace: bool
    font: str = ""


class Declared(NamedTuple):
    """Marks the words of a heading that the PDF's bookmarks or tags name."""

    level: int
    """0 for the document's title."""
    key: int
    """Tells it from the other headings of its page."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def union(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    y: float
    face: Face
    link: str | None = None
    declared: Declared | None = None
    turn: int = 0
    """The greater, the later it is drawn. It is 0 where that is not known."""


@dataclass(slots=True)
class Phrase:
    """Words on one baseline with no wide gap between them: a line of prose, or a line of a table's cell."""

    words: list[Word]
    left: float
    right: float
    y: float
    size: float
    inset: "list[Block] | None" = None
    """A table or figure that stands here, already read."""

    @classmethod
    def of(cls, words: list[Word]) -> "Phrase":
        if len(words) > 2:
            main = sorted(words, key=attrgetter("face.size"))[len(words) // 2]
        else:
            main = words[-1] if len(words[-1].text) > len(words[0].text) else words[0]
        return cls(words, words[0].left, words[-1].right, main.y, main.face.size)

    @property
    def is_prose(self) -> bool:
        return self.right - self.left > 11 * self.size

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    @property
    def middle(self) -> float:
        """The height of the middle of its small letters."""
        return self.y - self.size / 4

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def is_in(self, box: Box) -> bool:
        return box.top < self.middle < box.bottom and box.left < self.centre < box.right


@dataclass(slots=True)
class Row:
    """The phrases that stand side by side, from left to right."""

    phrases: list[Phrase]
    words: list[Word]
    left: float
    right: float
    y: float
    size: float

    @classmethod
    def of(cls, phrases: list[Phrase]) -> "Row":
        main = max(phrases, key=lambda phrase: phrase.right - phrase.left)
        words = [word for phrase in phrases for word in phrase.words]
        return cls(phrases, words, phrases[0].left, max(phrase.right for phrase in phrases), main.y, main.size)

    @property
    def middle(self) -> float:
        return self.y - self.size / 4


@dataclass(slots=True)
class Block:
    kind: Literal["paragraph", "item", "label", "code", "table", "comment"]
    """A label is a line of text in a chart or a diagram."""
    text: str = ""
    size: float = 0
    left: float = 0
    y: float = 0
    """The baseline of its first line."""
    lines: int = 1
    bold: bool = False
    marker: str = ""
    """An item's bullet or number."""
    cells: list[list[str]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """One address for each END_LINK in the text."""
    face: Face | None = None
    """The type of its words, if nearly all share one."""
    declared: int | None = None
    """Its level, if the PDF says that it is a heading."""
    is_apart: bool = False
    """More room is left above it than between lines."""
    is_divided: bool = False
    """A wide gap parts its line, as in a table's header or a table of contents. That after a number does not count."""
    from_edge: float | None = None
    """Its distance from the paper's top or bottom, if it stands apart there and so may be a header or footer."""
