"""Sheets to Markdown, one after another.

A page depends only on the survey and on the pages before it, so the start of a long document is the same text
whether or not the rest is ever converted.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from fetchwell.convert.pdf.lines import SOFT_HYPHEN
from fetchwell.convert.pdf.model import Block
from fetchwell.convert.pdf.sheets import PdfSheet
from fetchwell.convert.pdf.survey import DocumentSurvey, bare_word, compounds
from fetchwell.convert.pdf.tables.contents import FIGURE, YEAR
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.marks import BOLD, END_LINK, ITALIC, LINK, MARK, STRUCK, with_scripts
from fetchwell.convert.text.markup import escape, escape_inline, fenced, pipe_table
from fetchwell.core.options import Style

_PAGE_NUMBER = re.compile(r"[-–— ]*(?:(?:page|seite|p\.) )?(\d{1,4}|[ivx]{1,5})(?: ?(?:/|of|von) ?\d+)?[-–— ]*", re.I)
_NUMBER = re.compile(r"\d{1,4}")
_NARROWEST_MARGIN = 60
_LINKED = re.compile(f"{LINK}(.*?){END_LINK}", re.DOTALL)
_STRUCK_GAP = re.compile(f"{STRUCK}( ?){STRUCK}")
_EMPHASIS = re.compile(f"[{BOLD}{ITALIC}]")


def _with_header(rest: Block, before: Block) -> Block:
    """A table that runs on to the next page would otherwise be headed there by a row of its figures."""
    if before.cells and rest.cells:
        header, shape = before.cells[0], _figures(rest.cells[0])
        if any(shape) and shape == _figures(before.cells[-1]) != _figures(header) and LINK not in "".join(header):
            return replace(rest, cells=[header, *rest.cells])
    return rest


def _figures(cells: list[str]) -> list[bool]:
    return [bool(FIGURE.fullmatch(cell[:40])) and not YEAR.fullmatch(cell) for cell in cells]


class Writer:
    def __init__(self, survey: DocumentSurvey, url: str | None, style: Style) -> None:
        self.survey, self.url, self.style = survey, url, style
        self.compounds = set(survey.compounds)
        self.running: set[tuple[str, int | None]] = set()
        self.last: dict[int, Block] = {}
        """The block that ended the page before, by the number of the page that could go on with it."""
        self.levels: dict[int, int] = {}

    def markdown(self, sheet: PdfSheet) -> str:
        page = [
            block for block in sheet.blocks if len(sheet.blocks) == 1 or not self._is_boilerplate(block, sheet.number)
        ]
        if body := [index for index, block in enumerate(page) if block.from_edge is None and block.kind != "comment"]:
            if before := self.last.get(sheet.number):
                page[body[0]] = _with_header(page[body[0]], before)
            self.last = {sheet.number + 1: page[body[-1]]}
        self.compounds |= compounds(page)
        self.levels = self.survey.headings.levels(page, sheet.number - self.survey.first_page)
        return self._page(page)

    def _is_boilerplate(self, block: Block, number: int) -> bool:
        """A page number, or a running header or footer after its first showing."""
        text, body_size = block.text, self.survey.body.size
        if block.from_edge is None or block.size >= 1.15 * body_size or block.declared is not None:
            return False
        keys: set[tuple[str, int | None]] = {(text, None)}
        for figure in list(_NUMBER.finditer(text))[:8]:
            keys.add((text[: figure.start()] + text[figure.end() :], int(figure[0]) - number))
        # "Exercise 2" may open page 2 as "Exercise 1" opened page 1, but not outside the text's area.
        is_outside = block.from_edge < _NARROWEST_MARGIN or block.size < 0.95 * body_size
        is_repeated = is_outside and not self.running.isdisjoint(keys)
        self.running |= keys
        return is_repeated or self._is_page_number(text)

    def _is_page_number(self, text: str) -> bool:
        found = _PAGE_NUMBER.fullmatch(text)
        return found is not None and (not found[1].isdigit() or int(found[1]) <= self.survey.page_count)

    def _page(self, page: list[Block]) -> str:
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
        if block.kind == "comment":
            return f"> Comment: {escape_inline(block.text)}"
        if block.kind == "table":
            return pipe_table([[self._inline(cell, links, in_cell=True) for cell in row] for row in block.cells])
        if level := self.levels.get(id(block)):
            return f"{'#' * level} {self._inline(_EMPHASIS.sub('', f'{block.marker} {block.text}'.lstrip()), links)}"
        text = self._inline(block.text, links)
        return f"**{text}**" if block.bold and text else text

    def _unbroken(self, word: str) -> str:
        """The hyphen stays in an address, in a word that has others, and in one that the document spells so."""
        hyphenated = word.replace(SOFT_HYPHEN, "-")
        return hyphenated if "-" in word or "://" in word or bare_word(hyphenated) in self.compounds else word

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
