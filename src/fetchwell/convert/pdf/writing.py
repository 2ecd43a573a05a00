"""Blocks to Markdown, with the decisions that need the whole document: headings and running headers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from fetchwell.convert.pdf.lines import SOFT_HYPHEN
from fetchwell.convert.pdf.model import Block
from fetchwell.convert.pdf.paragraphs import BULLETS
from fetchwell.convert.pdf.tables import FIGURE
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.marks import BOLD, END_LINK, ITALIC, LINK, MARK, STRUCK, with_scripts
from fetchwell.convert.text.markup import escape, escape_inline, fenced, pipe_table
from fetchwell.convert.text.titles import with_plain_scripts
from fetchwell.core.options import Style

_PAGE_NUMBER = re.compile(r"[-–— ]*(?:(?:page|seite|p\.) )?(\d{1,4}|[ivx]{1,5})(?: ?(?:/|of|von) ?\d+)?[-–— ]*", re.I)
_NUMBER = re.compile(r"\d{1,4}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NARROWEST_MARGIN = 60
_LINKED = re.compile(f"{LINK}(.*?){END_LINK}", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]{2}")
_STRUCK_GAP = re.compile(f"{STRUCK}( ?){STRUCK}")
_EMPHASIS = re.compile(f"[{BOLD}{ITALIC}]")


def _plain(text: str) -> str:
    return MARK.sub("", with_plain_scripts(with_scripts(text)))


def _bare(word: str) -> str:
    return MARK.sub("", word).strip(".,;:!?()“”\"'").lower()


def _compounds(pages: list[list[Block]]) -> set[str]:
    return {
        _bare(word)
        for page in pages
        for block in page
        if "-" in block.text
        for word in block.text.split()
        if "-" in word
    }


def _repeat_table_headers(pages: list[list[Block]]) -> None:
    """A table that runs on to the next page would otherwise be headed there by a row of its figures."""
    bodies = [[block for block in page if block.from_edge is None] for page in pages]
    for before, after in pairwise(bodies):
        if before and after and before[-1].cells and (rest := after[0].cells):
            header, last = before[-1].cells[0], before[-1].cells[-1]
            shape = _figures(rest[0])
            if any(shape) and shape == _figures(last) != _figures(header) and LINK not in "".join(header):
                rest.insert(0, header)


def _figures(cells: list[str]) -> list[bool]:
    return [bool(FIGURE.fullmatch(cell[:40])) and not _YEAR.fullmatch(cell) for cell in cells]


class Writer:
    def __init__(self, pages: list[list[Block]], url: str | None, style: Style) -> None:
        self.url, self.style = url, style
        self.page_count = len(pages)
        sizes: Counter[float] = Counter()
        for block in (block for page in pages for block in page):
            sizes[block.size] += len(block.text) + sum(len(cell) for row in block.cells for cell in row) // 8
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)
        self.pages = list(self._without_boilerplate(pages))
        _repeat_table_headers(self.pages)
        self.compounds = _compounds(self.pages)
        self.headings = [block for page in self.pages for block in page if self._is_heading(block)]
        ranks = sorted({round(block.size) for block in self.headings}, reverse=True)
        self.levels = {id(block): min(ranks.index(round(block.size)) + 1, 6) for block in self.headings}

    def title(self) -> str:
        """The largest heading of the first page that has text."""
        first = next((page for page in self.pages if page), [])
        headings = [block for block in first if id(block) in self.levels]
        return _plain(max(headings, key=lambda block: block.size).text) if headings else ""

    def opening(self) -> str:
        texts = (", ".join(block.cells[0]) if block.cells else block.text for page in self.pages for block in page)
        return _plain(next(texts, ""))

    def _without_boilerplate(self, pages: list[list[Block]]) -> Iterator[list[Block]]:
        """Drop page numbers, and running headers and footers after their first showing."""
        seen: set[tuple[str, int | None]] = set()
        for number, page in enumerate(pages, 1):
            kept = []
            for block in page:
                if block.from_edge is not None and len(page) > 1 and block.size < 1.15 * self.body_size:
                    text = block.text
                    keys: set[tuple[str, int | None]] = {(text, None)}
                    for figure in list(_NUMBER.finditer(text))[:8]:
                        keys.add((text[: figure.start()] + text[figure.end() :], int(figure[0]) - number))
                    # "Exercise 2" may open page 2 as "Exercise 1" opened page 1, but not outside the text's area.
                    outside = block.from_edge < _NARROWEST_MARGIN or block.size < 0.95 * self.body_size
                    repeated = outside and not seen.isdisjoint(keys)
                    seen |= keys
                    if repeated or self._is_page_number(text):
                        continue
                kept.append(block)
            yield kept

    def _is_page_number(self, text: str) -> bool:
        found = _PAGE_NUMBER.fullmatch(text)
        return found is not None and (not found[1].isdigit() or int(found[1]) <= self.page_count)

    def _is_heading(self, block: Block) -> bool:
        text = block.text
        if block.kind not in ("paragraph", "item") or (block.marker and block.marker in BULLETS):
            return False
        if block.lines > 3 or len(text) > 200 or not _WORD.search(text) or " … " in text or text[0].islower():
            return False
        if block.size > 1.15 * self.body_size:
            return block.bold or block.size > 1.5 * self.body_size or not text.endswith((".", ",", "。"))
        stands_out = block.bold and block.size > 0.95 * self.body_size
        return stands_out and block.lines == 1 and len(text) < 80 and not text.endswith((".", ",", ";"))

    def markdown(self, page: list[Block]) -> str:
        parts = []
        open_items: list[tuple[float, int]] = []  # the left edge, and the indent of what nests in it
        for block in page:
            if block.kind == "item" and id(block) not in self.levels:
                separator = "\n" if open_items else "\n\n"
                while open_items and block.left < open_items[-1][0] + 0.8 * block.size:
                    open_items.pop()
                indent = open_items[-1][1] if open_items else 0
                marker, text = self._item(block)
                open_items.append((block.left, indent + len(marker) + 1))
                parts.append(f"{separator}{' ' * indent}{marker} {text}")
            else:
                open_items.clear()
                parts.append("\n\n" + self._block(block))
        return "".join(parts).strip("\n")

    def _item(self, block: Block) -> tuple[str, str]:
        links = iter(block.links)
        if block.marker[0].isdigit():
            return block.marker, self._inline(block.text, links)
        return "-", self._inline(block.text if len(block.marker) == 1 else f"{block.marker} {block.text}", links)

    def _block(self, block: Block) -> str:
        links = iter(block.links)
        if block.kind == "code":
            return fenced(MARK.sub("", block.text))
        if block.kind == "table":
            return pipe_table([[self._inline(cell, links, in_cell=True) for cell in row] for row in block.cells])
        if level := self.levels.get(id(block)):
            return f"{'#' * level} {self._inline(_EMPHASIS.sub('', f'{block.marker} {block.text}'.lstrip()), links)}"
        text = self._inline(block.text, links)
        return f"**{text}**" if block.bold and text else text

    def _unbroken(self, word: str) -> str:
        """The hyphen stays in an address, in a word that has others, and in one that the document spells so."""
        hyphenated = word.replace(SOFT_HYPHEN, "-")
        return hyphenated if "-" in word or "://" in word or _bare(hyphenated) in self.compounds else word

    def _inline(self, text: str, links: Iterator[str], *, in_cell: bool = False) -> str:
        def linked(match: re.Match[str]) -> str:
            target = absolute(next(links), self.url) if self.style.links else None
            return f"[{match[1]}]({target})" if target else match[1]

        if SOFT_HYPHEN in text:
            text = " ".join([self._unbroken(word) if SOFT_HYPHEN in word else word for word in text.split(" ")])
        text = escape_inline(text) if in_cell else escape(text).rstrip()
        if not MARK.search(text):
            return text
        text = with_scripts(text).replace(BOLD, "**").replace(ITALIC, "*").replace("!" + LINK, "\\!" + LINK)
        return _LINKED.sub(linked, _STRUCK_GAP.sub(r"\1", text).replace(STRUCK, "~~"))
