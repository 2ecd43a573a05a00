"""A page's Markdown, to which is added only what it lacks."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from fetchwell.convert.text.markup import escape
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.sites.comparison import Lines, Text, folded, names, words
from fetchwell.sites.facts.shown import Shown

_FROM_DATA = Notice("from_structured_data", "The page does not show all of the recipe. Its structured data was used.")
_MOST_UNSEEN_WORDS = 4
_MOST_ROWS = 5000
_MARGIN = re.compile(r"(?:[ >]|[-*+] |\d+[.)] )*")
_IMAGE = re.compile(r"!\[[^\[\]\n]*\]")


class Completion:
    def __init__(self, page: Page, shown: Shown, *, is_article: bool) -> None:
        self.shown, self.kept, self.is_article = shown, Text(_IMAGE.sub("", page.markdown)), is_article
        self._page, self._rows = page, page.markdown.split("\n")
        self._changed: dict[int, str] = {}
        self._end: list[str] = []
        self._is_from_data = False

    def if_shown(self, name: str) -> str:
        """A name may be reordered, or have a few words that the page lacks. More than a few would be prose."""
        others = " ".join(names(name) - names(self._page.title))
        return name if len(names(others)) - self.shown.text.count_words(others) <= _MOST_UNSEEN_WORDS else ""

    @property
    def is_behind_paywall(self) -> bool:
        return any(notice.code == "paywall" for notice in self._page.notices)

    def add_under_heading(self, text: str) -> None:
        first = self._rows[0]
        self._changed[0] = f"{first}\n\n{escape(text)}" if first.startswith("# ") else f"{escape(text)}\n\n{first}"

    def complete_paragraphs(self, texts: list[str]) -> None:
        """One whose words are all there only sums up what is."""
        lacking = (text for text in texts if self.kept.count_words(text) < 0.9 * len(names(text)))
        self._end += [escape(text) for text in lacking if not self._has(text) and self.shown.has(text)]

    def complete_items(self, heading: str, items: list[str]) -> None:
        """A list of which little was kept is written whole. Otherwise its gaps are filled in place."""
        lines = Lines(["" if row.startswith("#") else row for row in self._rows[:_MOST_ROWS]])
        found = ((item, lines.take(item, 0.7)) for item in items)
        places = [
            place if place is not None and self._is_item(self._rows[place], item) else None for item, place in found
        ]
        lacking = [item for item, place in zip(items, places, strict=True) if place is None and not self._has_all(item)]
        self._is_from_data |= 2 * sum(item not in self.shown.text for item in lacking) > len(items)
        if 2 * len(lacking) > len(items):
            self._end += [f"## {heading}", "\n".join(f"- {escape(item)}" for item in items)]
            return
        last = next((place for place in places if place is not None), len(self._rows) - 1)
        for item, place in zip(items, places, strict=True):
            last = last if place is None else place
            margin = _margin(self._rows[last])
            if place is not None and self._lacks_amount(self._rows[place], item):
                self._changed[place] = margin + escape(item)
            elif item in lacking:
                self._changed[last] = f"{self._changed.get(last, self._rows[last])}\n{margin or chr(10)}{escape(item)}"

    def complete_steps(self, heading: str, steps: list[str]) -> None:
        if lacking := [(number, step) for number, step in enumerate(steps, 1) if not self._has(step)]:
            # A list would be renumbered, so a part of one says which steps it has.
            form = "{}. {}" if len(lacking) == len(steps) else "- Step {}: {}"
            self._end += [f"## {heading}", "\n".join(form.format(number, escape(step)) for number, step in lacking)]
            self._is_from_data |= not any(self.shown.part_of(step) for _, step in lacking)

    def page(self) -> Page:
        page, rows = self._page, [self._changed.get(number, row) for number, row in enumerate(self._rows)]
        old, new = (list(accumulate((len(row) + 1 for row in part), initial=0)) for part in (self._rows, rows))
        return replace(
            page,
            markdown="\n\n".join(["\n".join(rows), *self._end]),
            anchors={name: new[bisect_right(old, offset) - 1] for name, offset in page.anchors.items()},
            notices=page.notices + (_FROM_DATA,) * self._is_from_data,
        )

    def _has(self, text: str) -> bool:
        found, lacking = self.kept.pieces_of(text)
        return found >= max(lacking, 0.8 * self.shown.text.pieces_of(text)[0])

    def _is_item(self, row: str, item: str) -> bool:
        """A note on an ingredient has its name too, but with other words and without its amount."""
        own = row[len(_margin(row)) :]
        is_reworded = _has_number(own) and item not in self.shown.text
        return words(item) - names(item) <= words(own) or names(own) <= names(item) or is_reworded

    def _has_all(self, item: str) -> bool:
        return _has_number(item) and item in self.kept

    def _lacks_amount(self, row: str, item: str) -> bool:
        own = row[len(_margin(row)) :]
        is_bare = words(own) < words(item) and not row.startswith("|")
        return is_bare and not words(item) - names(item) <= words(own) and item not in self.kept


def _has_number(text: str) -> bool:
    return re.search(r"\d", folded(text)) is not None


def _margin(row: str) -> str:
    return found[0] if (found := _MARGIN.match(row)) else ""
