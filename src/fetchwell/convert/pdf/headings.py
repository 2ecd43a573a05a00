"""Which blocks are headings, and of what level. The PDF's own word counts first, and then how they are set."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fetchwell.convert.pdf.model import Block, Face
from fetchwell.convert.pdf.paragraphs import BULLETS, CAPTION, SECTION_NUMBER
from fetchwell.convert.text.marks import MARK, SUP

_WORD = re.compile(r"[^\W\d_]{2}")
_NOT_A_TITLE = re.compile(r" … |[=@\\{}]|\. \. \.|://")
_DEEPEST = 6


class Setting(NamedTuple):
    """How a heading looks. Those that look alike have one level, unless their numbers say otherwise."""

    size: int
    bold: bool
    capitals: bool
    italic: bool
    font: str


class Headings:
    def __init__(self, pages: list[list[Block]], body: Face, running: set[str]) -> None:
        """`pages` are a sample that starts with the first. `running` are the lines that head several of them."""
        self.body, self.running = body, running
        blocks = [block for page in pages for block in page if _may_be_heading(block)]
        self.depths: dict[Setting, int] = {}
        """The least depth of number, for each setting that numbered headings have."""
        for block in blocks:
            if self._is_numbered_heading(block):
                self.depths[_setting(block)] = min(self.depths.get(_setting(block), _DEEPEST), _depth(block))
        lone = (block for page in pages[1:] for block, below in itertools.pairwise(page) if self._leads(block, below))
        self.leading = Counter(map(_setting, lone))
        found = [block for number, page in enumerate(pages) for block in self._find(page, is_first=not number)]
        self.ranks = sorted({self._rank(block) for block in found})
        self.declared = self._declared_levels(found)

    def levels(self, page: list[Block], *, is_first: bool) -> dict[int, int]:
        """The level of each heading, by the `id` of its block."""
        return {id(block): min(self._level(block), _DEEPEST) for block in self._find(page, is_first=is_first)}

    def _find(self, page: list[Block], *, is_first: bool) -> Iterator[Block]:
        largest = max((block.size for block in page if _may_be_heading(block)), default=0)
        for index, block in enumerate(page):
            following = page[index + 1 : index + 5]
            if block.declared is not None and block.kind != "table" and len(block.text) < 300:
                yield block
            elif not _may_be_heading(block) or (block.from_edge is not None and block.text in self.running):
                continue
            elif (
                self._is_numbered_heading(block)
                or (is_first and block.size == largest > 1.15 * self.body.size)
                or (self._stands_out(block, following) and (not is_first or self._opens_text(block, following)))
            ):
                yield block

    def _is_numbered_heading(self, block: Block) -> bool:
        face, body = block.face, self.body
        if not (face and _depth(block)) or face.monospace > body.monospace or face.size < 0.85 * body.size:
            return False
        if face.size > 1.1 * body.size or face.bold > body.bold:
            return True
        is_unlike = face.italic > body.italic or block.text.isupper() or (face.font != body.font and block.is_apart)
        return is_unlike and block.lines < 3 and (block.is_apart or not block.text.endswith("."))

    def _stands_out(self, block: Block, following: list[Block]) -> bool:
        text, face, body = block.text, block.face, self.body
        if block.size > 1.15 * body.size:
            return block.bold or block.size > 1.5 * body.size or not text.endswith((".", ",", "。"))
        if not face or block.kind == "item" or block.lines > 2 or len(text) > 100 or text.endswith((".", ",", ";")):
            return False
        if _setting(block) in self.depths and block.is_apart:
            return True
        if block.bold > body.bold and block.size > 0.95 * body.size:
            return (
                block.lines == 1
                and len(text) < 80
                and not (following and following[0].bold and following[0].size <= block.size and not following[1:2])
            )
        return bool(following) and self._leads(block, following[0]) and self.leading[_setting(block)] > 1

    def _leads(self, block: Block, below: Block) -> bool:
        """A short line in type of its own, with room above it and a paragraph of the body below."""
        face, body = block.face, self.body
        if not (face and block.is_apart and block.lines == 1 and _may_be_heading(block)) or face.monospace:
            return False
        is_unlike = face.font != body.font or block.text.isupper() or face.size > 1.05 * body.size
        is_short = len(block.text) < 70 and block.text[-1].isalnum()
        return is_unlike and is_short and face.size > 0.88 * body.size and below.lines > 1 and below.size == body.size

    def _opens_text(self, block: Block, following: list[Block]) -> bool:
        """On a title page, the authors and the date are set like headings, but no text follows them."""
        for below in following:
            if len(below.text) > 100 or below.kind in ("item", "table", "code") or " … " in below.text:
                return True
            if below.size >= block.size > 1.15 * self.body.size or (below.bold and below.size >= block.size):
                return _setting(block) in self.depths
        return _setting(block) in self.depths or self.leading[_setting(block)] > 0 or block.bold

    def _rank(self, block: Block) -> tuple[int, int]:
        """The lower, the higher in the outline."""
        setting = _setting(block)
        depth = _depth(block) or self.depths.get(setting) or (_DEEPEST if setting.size <= round(self.body.size) else 1)
        return -max(setting.size, round(self.body.size)), depth

    def _declared_levels(self, found: list[Block]) -> dict[tuple[int, int], int]:
        """What the PDF says of each rank. A title that it leaves undeclared pushes the rest down."""
        votes: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        for block in found:
            if block.declared is not None:
                votes[self._rank(block)][block.declared] += 1
        levels = {rank: counts.most_common(1)[0][0] for rank, counts in votes.items()}
        self.shift = int(bool(levels) and levels.get(self.ranks[0], 0) == 0)
        return levels

    def _level(self, block: Block) -> int:
        rank = self._rank(block)
        if (declared := self.declared.get(rank) if block.declared is None else block.declared) is not None:
            return max(declared + self.shift, 1)
        if self.declared:
            return 1 + max((level + self.shift for other, level in self.declared.items() if other < rank), default=0)
        return 1 + sum(other < rank for other in self.ranks)


def _may_be_heading(block: Block) -> bool:
    if block.kind not in ("paragraph", "item") or block.lines > 3 or len(block.text) > 200 or block.ends_in_figure:
        return False
    text = MARK.sub("", block.text)
    if (block.marker and block.marker in BULLETS) or not _WORD.search(text) or _NOT_A_TITLE.search(text):
        return False
    return (
        not (text[0].islower() and block.lines > 1)
        and not CAPTION.match(text)
        and (not text[0].islower() or bool(block.marker))
    )


def _setting(block: Block) -> Setting:
    face = block.face
    return Setting(
        round(block.size), block.bold, block.text.isupper(), bool(face and face.italic), face.font if face else ""
    )


def _depth(block: Block) -> int:
    """1 for `2` or `II.`, 2 for `2.1` or `A.`, and so on. 0 if it has no number."""
    number, _, title = f"{block.marker} {MARK.sub('', block.text[:40])}".lstrip().partition(" ")
    if not title or block.text.startswith(SUP) or not SECTION_NUMBER.fullmatch(number):
        return 0
    if number.endswith(")"):
        return 3
    is_letter = len(number) == 2 and number[0].isalpha() and not block.text.isupper() and not block.bold
    return 2 if is_letter else number.rstrip(".").count(".") + 1
