"""Markdown of our own writing, such as a chart's table. A mark holds its place while anydoc converts the rest."""

import re

from fetchwell.convert.text.marks import INSET

_MARK = re.compile(rf"{INSET}(\d{{1,9}}){INSET}")
_BARE_PIPE = re.compile(r"(\\.)|\|")


class Insets:
    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._blocks: set[str] = set()

    def add(self, markdown: str, *, is_block: bool = False) -> str:
        """The mark to write in its place. A block has no room in a cell, and will follow its table."""
        key = str(len(self._texts))
        self._texts[key] = markdown
        if is_block:
            self._blocks.add(key)
        return f"{INSET}{key}{INSET}"

    def into_table(self, table: str) -> tuple[str, list[str]]:
        """The table, and the blocks that follow it."""
        after = []

        def in_cell(mark: re.Match[str]) -> str:
            text = self._texts.pop(mark[1], "")
            if mark[1] in self._blocks:
                after.append(text)
                return ""
            return _BARE_PIPE.sub(lambda found: found[1] or r"\|", re.sub("\n+", "<br>", text))

        return _MARK.sub(in_cell, table) if self._texts else table, after

    def into_text(self, markdown: str) -> str:
        """Each is used once, however many marks a document forges."""
        return _MARK.sub(lambda mark: self._texts.pop(mark[1], ""), markdown) if self._texts else markdown
