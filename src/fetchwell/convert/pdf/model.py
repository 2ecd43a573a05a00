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


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    y: float
    face: Face
    link: str | None = None


@dataclass(slots=True)
class Phrase:
    """Words on one baseline with no wide gap between them: a line of prose, or a line of a table's cell."""

    words: list[Word]
    left: float
    right: float
    y: float
    size: float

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


@dataclass(slots=True)
class Block:
    kind: Literal["paragraph", "item", "code", "table"]
    text: str = ""
    size: float = 0
    left: float = 0
    lines: int = 1
    bold: bool = False
    marker: str = ""
    """An item's bullet or number."""
    cells: list[list[str]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """One address for each END_LINK in the text."""
    from_edge: float | None = None
    """Its distance from the paper's top or bottom, if it stands apart there and so may be a header or footer."""
