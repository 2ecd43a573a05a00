"""What a visitor sees of a page. Prose that only its data has is not passed on as if it were."""

import re
from functools import cached_property

from turbohtml import Element

from fetchwell.sites.comparison import Lines, Text, names, sentences
from fetchwell.sites.values import line

_MOST_ITEMS = 3000
_LONGEST_ITEM = 300
_MOST_REWORDED = 8


class Shown:
    def __init__(self, *, with_items: bool) -> None:
        self._with_items = with_items
        self._items: list[str] = []
        self.text = Text("")

    def watch(self, body: Element) -> None:
        self.text = Text("\n".join(body.stripped_strings))
        if self._with_items:
            items = body.select(":is(li,dd,tr):not(:has(li,dd,tr))")[:_MOST_ITEMS]
            texts = (line(" ".join(item.stripped_strings)).lstrip("▢□☐•· ") for item in items)
            self._items = [text for text in texts if len(text) <= _LONGEST_ITEM]

    def has(self, text: str) -> bool:
        found, lacking = self.text.pieces_of(text)
        return found > 0 and lacking <= min(found // 3, 2)

    def part_of(self, text: str) -> str:
        return text if self.has(text) else " ".join(filter(self.has, sentences(text)))

    def wording_of(self, item: str) -> str:
        """An item of a list as the page words it, or nothing if the page does not have it."""
        if item in self.text:
            return item
        place = self._lines.take(item, 0.5)
        if place is not None and re.search(r"\d", self._items[place]):
            return self._items[place]
        # A unit may be spelt another way. A long text could be put together from any page's words.
        wanted = names(item)
        if place is not None:
            return item if len(wanted - names(self._items[place])) <= 2 else self._items[place]
        found = self.text.count_words(item)
        return item if len(wanted) <= _MOST_REWORDED and len(wanted) - found <= min(found, 2) else ""

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._items)
