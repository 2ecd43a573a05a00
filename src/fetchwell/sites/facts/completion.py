"""A page's Markdown, to which is added only what it lacks."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

from fetchwell.convert.text.markup import escape
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern
from fetchwell.sites.comparison import Lines, Text, folded, names, sentences, words
from fetchwell.sites.facts.shown import Shown

_MOST_UNSEEN_WORDS = 4
_MOST_ROWS = 5000
_MARGIN = lazy_pattern(r"(?:[ >]|[-*+] |\d+[.)] )*")
_IMAGE = lazy_pattern(r"!\[[^\[\]\n]*\]")


class Completion:
    def __init__(self, page: Page, shown: Shown, *, is_article: bool) -> None:
        self.shown, self.kept, self.is_article = shown, Text(_IMAGE.sub("", page.markdown)), is_article
        self._page, self._rows = page, page.markdown.split("\n")
        self._changed: dict[int, str | None] = {}
        self._end: list[str] = []
        self.notices: list[Notice] = []

    def if_shown(self, name: str) -> str:
        """A name may have a few words that the title and the heading lack. More would be prose, so must be shown."""
        others = names(name) - names(f"{self._page.title} {self._rows[0]}")
        return name if len(others) <= _MOST_UNSEEN_WORDS or self.shown.has(name) else ""

    @property
    def is_behind_paywall(self) -> bool:
        return any(notice.code == "paywall" for notice in self._page.notices)

    def add_under_heading(self, text: str) -> None:
        first = self._rows[0]
        self._changed[0] = f"{first}\n\n{escape(text)}" if first.startswith("# ") else f"{escape(text)}\n\n{first}"

    def complete_paragraphs(self, texts: list[str]) -> None:
        """Adds the sentences that the page shows and the Markdown lacks."""
        for text in texts:
            lacking = " ".join(part for part in sentences(self.shown.part_of(text)) if not self._has(part))
            if len(names(lacking)) > _MOST_UNSEEN_WORDS:
                self._end.append(escape(lacking))

    def complete_items(self, heading: str, items: list[str]) -> None:
        """A list of which little was kept is written whole. Otherwise its gaps are filled in place."""
        lines = Lines(["" if row.startswith("#") else row for row in self._rows[:_MOST_ROWS]])
        found = ((item, lines.take(item, 0.7)) for item in items)
        places = [
            place if place is not None and self._is_item(self._rows[place], item) else None for item, place in found
        ]
        lacking = [item for item, place in zip(items, places, strict=True) if place is None and not self._has_all(item)]
        if 2 * len(lacking) > len(items):
            self._write_whole(heading, items, places)
            return
        last = next((place for place in places if place is not None), len(self._rows) - 1)
        runs: dict[int, list[str]] = defaultdict(list)  # what takes the place of each row
        if not any(place is not None for place in places):
            runs[last].append(self._rows[last])
        for item, place in zip(items, places, strict=True):
            last = last if place is None else place
            row = self._rows[last]
            if place is not None:
                runs[last].append(_margin(row) + escape(item) if self._lacks_amount(row, item) else row)
            elif item in lacking:
                runs[last].append(_margin(row) + escape(item))
        for place, run in runs.items():
            self._changed[place] = ("\n" if _margin(self._rows[place]) else "\n\n").join(run)

    def complete_steps(self, heading: str, steps: list[str]) -> None:
        if lacking := [(number, step) for number, step in enumerate(steps, 1) if not self._has(step)]:
            # A list would be renumbered, so a part of one says which steps it has.
            form = "{}. {}" if len(lacking) == len(steps) else "- Step {}: {}"
            self._end += [f"## {heading}", "\n".join(form.format(number, escape(step)) for number, step in lacking)]

    def page(self) -> Page:
        page, rows = self._page, [self._changed.get(number, row) for number, row in enumerate(self._rows)]
        sizes = ([0 if row is None else len(row) + 1 for row in part] for part in (self._rows, rows))
        old, new = (list(accumulate(part, initial=0)) for part in sizes)
        return replace(
            page,
            markdown="\n\n".join(["\n".join(row for row in rows if row is not None), *self._end]),
            anchors={name: new[bisect_right(old, offset) - 1] for name, offset in page.anchors.items()},
            notices=(*page.notices, *dict.fromkeys(self.notices)),
        )

    def _write_whole(self, heading: str, items: list[str], places: list[int | None]) -> None:
        """In place of what is left of the list, if anything is."""
        whole = "\n".join(f"- {escape(item)}" for item in items)
        found = ((place, item) for place, item in zip(places, items, strict=True) if place is not None)
        remains = sorted(place for place, item in found if self._is_remnant(self._rows[place], item))
        if not remains:
            self._end += [f"## {heading}", whole]
            return
        for place in remains[1:]:
            self._changed[place] = None
            if not self._rows[place - 1]:
                self._changed[place - 1] = None
        self._changed[remains[0]] = whole

    def _has(self, text: str) -> bool:
        found, lacking = self.kept.pieces_of(text)
        return found >= max(lacking, 0.8 * self.shown.text.pieces_of(text)[0])

    def _is_item(self, row: str, item: str) -> bool:
        """A note on an ingredient has its name too, but with other words and without its amount."""
        own = row[len(_margin(row)) :]
        if names(own) <= names(item):
            return True
        if item in self.shown.text:
            return item in self.kept
        return _has_number(own) or words(item) == names(item)

    @staticmethod
    def _is_remnant(row: str, item: str) -> bool:
        """It says nothing that the item does not."""
        return not row.startswith("|") and words(row[len(_margin(row)) :]) <= words(item)

    def _has_all(self, item: str) -> bool:
        return _has_number(item) and item in self.kept

    def _lacks_amount(self, row: str, item: str) -> bool:
        return self._is_remnant(row, item) and item not in self.kept and (_has_number(item) or item in self.shown.text)


def _has_number(text: str) -> bool:
    return re.search(r"\d", folded(text)) is not None


def _margin(row: str) -> str:
    return found[0] if (found := _MARGIN.match(row)) else ""
