"""The items of JSON that match a query, each whole and under its path."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from fetchwell.convert.text.markup import fenced
from fetchwell.core.notices import Notice
from fetchwell.excerpt.json.values import Location, Node, Parsed, members, path_of, written
from fetchwell.excerpt.part import REPEATS
from fetchwell.excerpt.search import TextIndex, rank_texts

_MAX_ITEMS = 200_000
_MAX_ITEM_CHARS = 20_000
_MAX_DEPTH = 8
_MAX_MISFITS = 20
_SPACE_ESCAPE = re.compile(r"\\[\\nrt]")
_INSIDE = Notice(
    "item_too_long",
    "The best item is too long to show whole, so these are its parts that match.",
    "For all of it, raise {max_chars} or pass its path as {json_path}.",
)


class Item(NamedTuple):
    location: Location
    text: str

    @property
    def entry(self) -> str:
        return f"{written(path_of(self.location))}: {self.text}"

    @property
    def is_record(self) -> bool:
        return self.text.startswith(("[", "{"))

    @property
    def wording(self) -> str:
        name = self.location[-1] if self.location and isinstance(self.location[-1], str) else ""
        return f"{name} {_SPACE_ESCAPE.sub(' ', self.text)}"


class Found(NamedTuple):
    markdown: str
    notices: list[Notice]


class Items:
    def __init__(self, nodes: Iterable[Node]) -> None:
        """Each of `nodes` is an item, unless it is very long."""
        items = list(islice((item for node in nodes for item in _split(node, 0)), _MAX_ITEMS + 1))
        self._items = items if len(items) <= _MAX_ITEMS else []
        self._texts = TextIndex(item.wording for item in self._items)

    def find(self, query: str, max_chars: int, shown: set[str], depth: int = 0) -> Found | None:
        """None if the answer cannot be given as items: there are too many, or it lies in one long string.

        Records that are in `shown` are passed over, and those that are given are added to it.
        """
        if not self._items:
            return None
        places, verdict = rank_texts(self._texts, query)
        matching = [self._items[place] for place in places]
        new = [item for item in matching if item.text not in shown]
        repeats = [REPEATS] * (len(new) < len(matching))
        given: list[Item] = []
        room, misfits = max_chars - len(_as_object([])), 0
        for item in new[: verdict.most]:
            if (cost := len(item.entry) + _fence_cost(item.entry) + 2) <= room:
                given.append(item)
                room -= cost
            elif not given:
                return _find_inside(item, query, max_chars, depth)
            elif (misfits := misfits + 1) > _MAX_MISFITS:
                break
        if not given:
            return Found("", repeats or verdict.notices)
        shown.update(item.text for item in given if item.is_record)  # two replies may well agree on a plain value
        notices = [_about(len(given), len(new)), *verdict.notices, *repeats]
        return Found(_as_object([item.entry for item in given]), notices)


def items_of(root: Node) -> Items:
    """A reply is itself no item. Its members are, or the elements of its arrays of records."""
    return Items(_records(root, 0) if isinstance(root.value, dict | list) else [root])


def _records(node: Node, depth: int) -> Iterator[Node]:
    for member in members(node):
        if isinstance(node.value, dict) and _holds_records(member.value, depth):
            yield from _records(member, depth + 1)
        else:
            yield member


def _holds_records(value: Any, depth: int) -> bool:
    if isinstance(value, dict):
        return depth < _MAX_DEPTH and any(_holds_records(item, depth + 1) for item in value.values())
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _split(node: Node, depth: int) -> Iterator[Item]:
    text = written(node.value)
    if len(text) > _MAX_ITEM_CHARS and isinstance(node.value, dict | list) and depth < _MAX_DEPTH:
        for member in _records(node, 0):
            yield from _split(member, depth + 1)
    else:
        yield Item(node.location, text)


def _find_inside(item: Item, query: str, max_chars: int, depth: int) -> Found | None:
    if depth >= _MAX_DEPTH or not item.is_record:
        return None
    found = items_of(Node(item.location, Parsed(item.text).value)).find(query, max_chars, set(), depth + 1)
    return Found(found.markdown, [_INSIDE, *found.notices[1:]]) if found and found.markdown else None


def _about(shown: int, matching: int) -> Notice:
    if shown == matching:
        return Notice("items", "These are the items that match, best first, each under its path.")
    fact = f"These are the best {shown} of {matching} items that match, each under its path."
    return Notice("items", fact, "For more, raise {max_chars} or filter with {json_path}.")


def _as_object(entries: list[str]) -> str:
    return fenced("{\n" + ",\n".join(entries) + "\n}", "json")


def _fence_cost(entry: str) -> int:
    """Backticks in an entry make the fences longer."""
    return len(fenced(entry)) - len(entry) - len("```\n\n```")
