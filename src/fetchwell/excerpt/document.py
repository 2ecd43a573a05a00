"""Where a page's headings, code and tables lie. One pass finds them, stopping only at the lines that can matter."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from fetchwell.core.patterns import lazy_pattern
from fetchwell.excerpt.words import key_of

MAX_LANDMARKS = 100_000
"""Past this many headings, code blocks and tables, the rest of a page counts as plain text."""

_MAX_TITLE_CHARS = 300
_LEAD = r"[ \t>]*+(?:(?:[-+*]|\d{1,9}[.)])[ \t]++[ \t>]*+)*+"  # what quotes and lists put before a block
_MARK = lazy_pattern(
    rf"""\n(?=[-\#`~|=:>+*\d \t])(?:
        [ ]{{0,3}}(?P<hashes>\#{{1,6}})[ \t]++(?P<title>[^\n]*+)
      | (?P<lead>{_LEAD})(?P<fence>`{{3,}}+(?![^\n`]*+`)|~{{3,}}+)(?P<info>[^\n]*+)
      | [ ]{{0,3}}(?P<underline>={{2,}}+|-{{2,}}+)[ \t\r]*+$
      | [ \t>]*+(?P<rule>(?=[^\n|]*+\|)(?=[^\n-]*+-)[-:| \t]++)\r?$
    )""",
    re.MULTILINE | re.VERBOSE,
)
_CLOSING_FENCE = lazy_pattern(r"\n([ \t>]*+)(`{3,}+|~{3,}+)[ \t\r]*+$", re.MULTILINE)
_ROWS = lazy_pattern(r"(?:\n[^\n|]*+\|[^\n]*+)*+")
_FRONT_MATTER = lazy_pattern(r"\n---\r?\n\w[\w-]*:.{0,8000}?\n---(?=\r?\n)", re.DOTALL)
_LINK = lazy_pattern(r"!?\[((?:[^\[\]\\]|\\.)*+)\]\((?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"\n]*+\")?\)")
_MARKUP = lazy_pattern(r"\\([^\w\s]|_)|`+([^`]*)`+|\*+")


@dataclass
class Heading:
    level: int
    source: str
    start: int
    body: int
    """Where the line after it starts."""
    end: int
    """Where its section ends, subsections included."""
    parent: "Heading | None"

    @cached_property
    def title(self) -> str:
        text = without_addresses(self.source[: 10 * _MAX_TITLE_CHARS]).strip()
        text = _MARKUP.sub(r"\1\2", text.rstrip("#") if text.rstrip("#").endswith(" ") else text)
        return " ".join(text.split())[:_MAX_TITLE_CHARS]

    @cached_property
    def key(self) -> str:
        return key_of(self.title)

    @property
    def path(self) -> "list[Heading]":
        return [*(self.parent.path if self.parent else ()), self]


class Frame(NamedTuple):
    """Fenced code or a table: a block whose pieces make sense only under its first lines."""

    start: int
    body: int
    """Where the code, or the first row under the header, starts."""
    body_end: int
    end: int
    opener: str
    closer: str
    """Empty for a table."""


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.headings: list[Heading] = []
        self.frames: list[Frame] = []
        # With a line break in front, every line follows one, and that break's offset is the line's own in `text`.
        lines = "\n" + text
        position = done = matter.end() if (matter := _FRONT_MATTER.match(lines)) else 0
        while not self.is_overgrown and (mark := _MARK.search(lines, position)):
            start, position = mark.span()
            above = text.rfind("\n", 0, max(start - 1, 0)) + 1
            if mark["hashes"]:
                self._add_heading(len(mark["hashes"]), mark["title"], start, position)
            elif mark["fence"]:
                position = self._add_code(lines, mark)
            elif above < done or not text[above:start].strip():
                pass  # an underline or a rule with nothing of its own above it
            elif mark["underline"]:
                if text[above].isalnum() and (above == done or not text[max(above - 3, 0) : above].strip("\r\n")[1:]):
                    self._add_heading(1 if "=" in mark["underline"] else 2, text[above:start], above, position)
            elif "|" in text[above:start] and (rows := _ROWS.match(lines, position)):
                self.frames.append(Frame(above, position, rows.end(), rows.end(), text[above:position], ""))
                position = rows.end()
            done = position

    @property
    def is_overgrown(self) -> bool:
        return len(self.headings) + len(self.frames) >= MAX_LANDMARKS

    def _add_heading(self, level: int, source: str, start: int, body: int) -> None:
        parent = self.headings[-1] if self.headings else None
        while parent and parent.level >= level:
            parent.end, parent = start, parent.parent
        self.headings.append(Heading(level, source, start, body, len(self.text), parent))

    def _add_code(self, lines: str, mark: re.Match[str]) -> int:
        fence, lead = mark["fence"], re.sub(r"[^>\t]", " ", mark["lead"])
        body_end = end = len(self.text)
        for closing in _CLOSING_FENCE.finditer(lines, mark.end()):
            same_depth = len(closing[1]) < len(lead) + 4 and closing[1].count(">") == lead.count(">")
            if same_depth and closing[2].startswith(fence):
                body_end, end = closing.span()
                break
        opener = f"{lead}{fence}{mark['info'][:40].rstrip()}\n"
        self.frames.append(Frame(mark.start(), mark.end(), body_end, end, opener, lead + fence))
        return end

    def frame_around(self, offset: int) -> Frame | None:
        """The frame that a cut at this offset would split."""
        place = bisect_left(self.frames, offset, key=attrgetter("start"))
        return self.frames[place - 1] if place and offset < self.frames[place - 1].end else None

    def headings_up_to(self, offset: int) -> int:
        """How many headings start at or before this offset."""
        return bisect_right(self.headings, offset, key=attrgetter("start"))

    def heading_over(self, offset: int) -> Heading | None:
        place = self.headings_up_to(offset)
        return self.headings[place - 1] if place else None


def without_addresses(markdown: str) -> str:
    """Links and images, reduced to their text."""
    return _LINK.sub(r"\1", markdown) if "](" in markdown else markdown
