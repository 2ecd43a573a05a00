"""Reading and writing JSON, so that every number is written as it was read."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from json.encoder import encode_basestring
from typing import Any, NamedTuple, Self

from fetchwell.convert.text.characters import escape_invisible

Location = tuple[str | int, ...]

_SPACE = re.compile(r"[ \t\r\n]*")
_BEFORE_MEMBER = re.compile(r"[\s,]*")
_BEFORE_VALUE = re.compile(r"[\s:]*")
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MAX_INTEGER_CHARS = 4000  # Python refuses to convert many more
_MAX_SALVAGE_DEPTH = 8
_CONSTANTS = {True: "true", False: "false", None: "null"}


class Node(NamedTuple):
    location: Location
    value: Any


class Number(float):
    """Compares as a float does, and keeps the digits that a float would lose."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number


class Parsed:
    """One value, or several in a row as in JSON Lines, which are read as an array. Raises JSONDecodeError."""

    def __init__(self, text: str, *, may_be_cut: bool = False) -> None:
        self.repeats_keys = False
        self.is_cut = False
        self._text = text
        self._decoder = json.JSONDecoder(
            object_pairs_hook=self._object, parse_float=Number, parse_int=_integer, parse_constant=Number, strict=False
        )
        values: list[Any] = []
        position = self._after(_SPACE, 0)
        try:
            while position < len(text) or not values:
                value, end = self._decoder.raw_decode(text, position)
                values.append(value)
                position = self._after(_SPACE, end)
        except json.JSONDecodeError as error:
            if not may_be_cut or "\n" in text[error.pos :].rstrip():  # a fault before the last line is not our cut
                raise
            self.is_cut = True
            if not values and not text.startswith(("[", "{"), position):
                raise
        self.is_lines = len(values) > 1 or (self.is_cut and bool(values))
        self.value = values if self.is_lines else self._salvage(position, 0)[0] if self.is_cut else values[0]

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            self.repeats_keys = True
        return members

    def _after(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self._text, position)
        return found.end() if found else position

    def _salvage(self, start: int, depth: int) -> tuple[Any, int]:
        """What is whole of a container that the cut left open, and the length of the longest open one in it.

        That one is the list of items. Its last item is dropped, so that no part of an item passes for all of it.
        """
        text, is_object = self._text, self._text[start] == "{"
        pairs: list[tuple[Any, Any]] = []
        key, position, inner_length = None, start + 1, 0
        with suppress(json.JSONDecodeError):
            while True:
                position = self._after(_BEFORE_MEMBER, position)
                if is_object:
                    key, position = self._decoder.raw_decode(text, position)
                    position = self._after(_BEFORE_VALUE, position)
                value, position = self._decoder.raw_decode(text, position)
                may_go_on = text[position - 1].isdigit() and text[position : position + 1] in ".eE"
                if not may_go_on:
                    pairs.append((key, value))
        if depth < _MAX_SALVAGE_DEPTH and text.startswith(("[", "{"), position):
            value, inner_length = self._salvage(position, depth + 1)
            if inner_length > len(pairs):
                pairs.append((key, value))
        return dict(pairs) if is_object else [value for _, value in pairs], max(len(pairs), inner_length)


def _integer(text: str) -> int | Number:
    return Number(text) if len(text) > _MAX_INTEGER_CHARS or text == "-0" else int(text)


def written(value: Any) -> str:
    """On one line, without spaces."""
    return escape_invisible(_written(value))


def _written(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return encode_basestring(value)
    if kind is dict:
        return f"{{{','.join([f'{encode_basestring(key)}:{_written(item)}' for key, item in value.items()])}}}"
    if kind is list:
        return f"[{','.join(map(_written, value))}]"
    return str(value) if kind is int else value.text if kind is Number else _CONSTANTS[value]


def members(node: Node) -> Iterator[Node]:
    pairs = node.value.items() if isinstance(node.value, dict) else enumerate(node.value)
    return (Node((*node.location, key), value) for key, value in pairs)


def path_of(location: Location) -> str:
    return "$" + "".join(map(step_to, location))


def step_to(key: str | int) -> str:
    """As JSONPath writes it."""
    if isinstance(key, int):
        return f"[{key}]"
    if _PLAIN_NAME.fullmatch(key):
        return f".{key}"
    name = written(key)[1:-1].replace('\\"', '"').replace("'", "\\'")
    return f"['{name}']"
