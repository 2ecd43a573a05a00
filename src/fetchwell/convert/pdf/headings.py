"""Which blocks are headings, and of what level. The PDF's own word counts first, and then how they are set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fetchwell.convert.pdf.model import Block, Face
from fetchwell.convert.pdf.paragraphs import BULLETS, CAPTION, HEADING_LABEL, SECTION_NUMBER
from fetchwell.convert.text.marks import MARK, SUP

_WORD = re.compile(r"[^\W\d_]{2}")
_NOT_A_TITLE = re.compile(r"^[—–]|^关键词|[。；]| … |[=@\\{}]|\. \. \.|://")
_NOT_AN_END = re.compile(r"[.,;:。，；：…]$|^\W?(?:Key ?words|Index Terms)\W*[:—]", re.IGNORECASE)
_INITIAL = re.compile(r"[A-Z]\. [A-Z][a-z.]")
_BYLINE = re.compile(rf"{SUP}|\b(?:19|20)\d\d\b|\b[A-Z]\. ")
_DEEPEST, _FRONT_PAGES, _SMALLEST_TITLE = 6, 4, 13


class HeadingLook(NamedTuple):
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
        prose = (block for page in pages for block in page if block.lines > 2 and block.size == body.size)
        faces = (block.face for block in prose if block.face and not (block.face.bold or block.face.italic))
        self.plain_fonts = {body.font, *(face.font for face in faces)}
        """Each script may have its own."""
        blocks = [block for page in pages for index, block in enumerate(page) if self._is_candidate(block, index)]
        self.depths: dict[HeadingLook, int] = {}
        """The least depth of number, for each setting that numbered headings have."""
        for block in blocks:
            if self._is_numbered_heading(block):
                self.depths[_setting(block)] = min(self.depths.get(_setting(block), _DEEPEST), _depth(block))
        lone = (block for page in pages[1:] for block, below in pairwise(page) if self._leads(block, below))
        self.leading = Counter(map(_setting, lone))
        found = [block for number, page in enumerate(pages) for block in self._find(page, number)]
        self.ranks = sorted({self._rank(block) for block in found})
        self.declared = self._declared_levels(found)

    def levels(self, page: list[Block], before: int) -> dict[int, int]:
        """The level of each heading, by the `id` of its block. `before` pages with text come before this one."""
        return {id(block): min(self._level(block), _DEEPEST) for block in self._find(page, before)}

    def _find(self, page: list[Block], before: int) -> Iterator[Block]:
        candidates = {index: block for index, block in enumerate(page) if self._is_candidate(block, index)}
        is_front = not before or (before < _FRONT_PAGES and not any(map(_is_text, page)))
        largest = max((block.size for block in (candidates.values() if is_front else page)), default=0)
        for index, block in enumerate(page):
            above, following = page[index - 1] if index else None, page[index + 1 : index + 5]
            if block.declared is not None and block.kind != "table" and len(block.text) < 300:
                yield block
            elif index in candidates and not (index + 1 in candidates and self._announces(block, following[0])):
                if is_front:
                    is_heading = self._is_front_heading(block, following, largest)
                else:
                    is_slide_title = index < 2 and self._is_slide_title(block, largest)
                    is_heading = (
                        is_slide_title or self._is_numbered_heading(block) or self._stands_out(block, following)
                    )
                if is_heading or self._is_plain_section(block, above, following):
                    yield block

    def _is_front_heading(self, block: Block, following: list[Block], largest: float) -> bool:
        """On a title page, much that is no heading is set like one."""
        if block.size == largest > 1.15 * self.body.size:
            return True
        if self._is_numbered_heading(block):
            return not _INITIAL.match(block.text) or any(map(_is_text, following[:2]))
        return self._stands_out(block, following) and self._opens_text(block, following)

    def _is_candidate(self, block: Block, index: int) -> bool:
        """A line at the paper's edge is a running header or footer, unless it is at the top and set as a heading."""
        if not _may_be_heading(block):
            return False
        if block.from_edge is None:
            return True
        if without_number(block.text) in self.running or block.size < 0.95 * self.body.size:
            return False
        is_set_off = block.bold or block.size > 1.1 * self.body.size or "." in block.text.partition(" ")[0]
        return block.size > 1.3 * self.body.size or (is_set_off and not index)

    def _announces(self, block: Block, below: Block) -> bool:
        """`Chapter 3` on a line of its own, over the chapter's title."""
        is_title = below.size > 1.15 * self.body.size and below.size >= block.size and not _depth(below)
        return is_title and bool(HEADING_LABEL.fullmatch(block.text))

    def _is_plain_section(self, block: Block, above: Block | None, following: list[Block]) -> bool:
        """Only its number, such as 2.1, and the room around it set it off."""
        number, _, title = f"{block.marker} {block.text}".lstrip().partition(" ")
        if not (following and _depth(block) and number[0].isdigit() and "." in number and block.size == self.body.size):
            return False
        below = following[0]
        is_title = block.lines == 1 and len(title) < 60 and title[:1].isupper() and title[-1].isalpha()
        is_over_text = below.kind == "paragraph" and len(below.text) > 70 and not _depth(below)
        return is_title and is_over_text and block.is_apart and not (block.marker and above and above.kind == "item")

    def _is_slide_title(self, block: Block, largest: float) -> bool:
        is_largest = block.size == largest > 1.08 * self.body.size
        return is_largest and block.lines == 1 and len(block.text) < 70 and not _NOT_AN_END.search(block.text)

    def _is_numbered_heading(self, block: Block) -> bool:
        face, body = block.face, self.body
        if (
            not (face and _depth(block))
            or face.monospace > body.monospace
            or face.size < (0.8 if face.bold else 0.85) * body.size
        ):
            return False
        if face.size > 1.1 * body.size or face.bold > body.bold:
            return True
        is_unlike = (
            face.italic > body.italic or block.text.isupper() or (face.font not in self.plain_fonts and block.is_apart)
        )
        is_clause = "，" in block.text or block.text.endswith((",", ";", "："))
        return is_unlike and block.lines < 3 and not is_clause and (block.is_apart or not block.text.endswith("."))

    def _stands_out(self, block: Block, following: list[Block]) -> bool:
        text, face, body = block.text, block.face, self.body
        if block.size > 1.15 * body.size:
            return block.bold or block.size > 1.5 * body.size or not _NOT_AN_END.search(text)
        if not face or block.kind == "item" or block.lines > 2 or len(text) > 100 or _NOT_AN_END.search(text):
            return False
        if _setting(block) in self.depths and block.is_apart:
            return True
        is_sized = block.size > 0.95 * body.size or (
            block.size > 0.88 * body.size and self.leading[_setting(block)] > 1
        )
        if block.bold > body.bold and is_sized:
            return block.lines == 1 and len(text) < 80
        return bool(following) and self._leads(block, following[0]) and self.leading[_setting(block)] > 1

    def _leads(self, block: Block, below: Block) -> bool:
        """A short line in type of its own, with room above it and a paragraph of the body below."""
        face, body = block.face, self.body
        if not (face and block.is_apart and block.lines == 1 and _may_be_heading(block)) or face.monospace:
            return False
        is_unlike = face.font not in self.plain_fonts or block.text.isupper() or face.size > 1.05 * body.size
        is_short = len(block.text) < 70 and block.text[-1].isalnum()
        is_over_text = len(below.text) > 50 and below.size == body.size
        return is_unlike and is_short and face.size > 0.88 * body.size and is_over_text

    def _opens_text(self, block: Block, following: list[Block]) -> bool:
        """No text follows the authors and the date."""
        if _BYLINE.search(block.text):
            return False
        if _setting(block) in self.depths:
            return True
        has_subheading = bool(following) and following[0].bold and following[0].size < 1.15 * self.body.size
        for below in following[: 2 if block.bold or has_subheading else 1]:
            if _is_text(below):
                return True
            if below.size >= block.size > 1.15 * self.body.size or (below.bold and below.size >= block.size):
                return False
        return self.leading[_setting(block)] > 0 or (block.bold and block.size < 1.15 * self.body.size)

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


def with_title_joined(page: list[Block]) -> list[Block]:
    """The lines of a title are often set too far apart, or too short, to pass for one paragraph."""
    largest = max((block.size for block in page if _may_be_heading(block)), default=0)
    joined: list[Block] = []
    for block in page:
        above = joined[-1] if joined else None
        is_large = block.size == largest > _SMALLEST_TITLE and _may_be_heading(block) and not _depth(block)
        if above and is_large and above.face and _setting(above) == _setting(block) and _goes_on(above, block):
            above.text, above.links = f"{above.text} {block.text}", above.links + block.links
            above.y = block.y + (block.lines - above.lines) * block.size
        else:
            joined.append(block)
    return joined


def _goes_on(above: Block, block: Block) -> bool:
    is_near = 0 < block.y - above.y < (above.lines + 0.8) * 1.2 * block.size
    is_alike = above.kind == block.kind == "paragraph" and above.declared == block.declared
    return is_near and is_alike and len(above.text) + len(block.text) < 150


def without_number(text: str) -> str:
    """What a running header keeps from page to page."""
    number, _, rest = text.partition(" ")
    return rest if number.isdecimal() else text


def _is_text(block: Block) -> bool:
    return len(block.text) > 100 or block.kind in ("item", "table", "code") or block.is_divided or " … " in block.text


def _may_be_heading(block: Block) -> bool:
    if block.kind not in ("paragraph", "item") or block.lines > 3 or len(block.text) > 200 or block.is_divided:
        return False
    text = MARK.sub("", block.text)
    if (block.marker and block.marker in BULLETS) or not _WORD.search(text) or _NOT_A_TITLE.search(text):
        return False
    return not CAPTION.match(text) and (not text[0].islower() or (bool(block.marker) and block.lines == 1))


def _setting(block: Block) -> HeadingLook:
    face = block.face
    return HeadingLook(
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
