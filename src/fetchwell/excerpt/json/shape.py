"""The shape of JSON: a line for each path, with its types, its lengths and one short example."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from fetchwell.excerpt.json.values import Number, step_to, written

_KINDS = {dict: "object", list: "array", str: "string", int: "integer", Number: "number", bool: "boolean"}
_EXAMPLE_CHARS = 40
_MAX_STEP_CHARS = 80
# An object with more keys than these, whose values are alike, is a table by name or id.
_TABLE_RECORDS, _TABLE_KEYS = 24, 200


class Column(NamedTuple):
    """All the values at one path."""

    order: tuple[int, ...]
    path: str
    values: list[Any]
    out_of: int = 0
    """How many objects could have had one."""


def shape(path: str, values: list[Any], max_chars: int, *, examples: bool = True) -> tuple[list[str], bool]:
    """The lines that fit, the outermost paths being the last to go, and whether those are all."""
    waiting = deque([Column((), path, values)])
    lines: dict[tuple[int, ...], str] = {}
    while waiting:
        column = waiting[0]
        by_key = _by_key(column.values)
        line = f"{column.path}: {', '.join(_facts(column, by_key, examples))}"
        if (max_chars := max_chars - len(line) - 1) < 0:
            break
        lines[column.order] = line
        waiting.popleft()
        waiting.extend(_inner(column, by_key))
    return [lines[order] for order in sorted(lines)], not waiting


def _by_key(values: list[Any]) -> dict[str, list[Any]]:
    by_key: dict[str, list[Any]] = {}
    for value in values:
        if type(value) is dict:
            for key, item in value.items():
                by_key.setdefault(key, []).append(item)
    return by_key


def _is_table(by_key: dict[str, list[Any]]) -> bool:
    if len(by_key) <= _TABLE_RECORDS:
        return False
    kinds = {type(values[0]) for values in by_key.values()} - {type(None)}
    if kinds == {dict}:  # records share their keys, and the sections of a settings file do not
        records = [values[0] for values in by_key.values() if values[0]]
        return 2 * len({key for record in records for key in record}) <= sum(map(len, records))
    return kinds == {list} or (len(kinds) == 1 and len(by_key) > _TABLE_KEYS)


def _facts(column: Column, by_key: dict[str, list[Any]], examples: bool) -> Iterator[str]:
    values = column.values
    names = {kind: _KINDS.get(kind, "null") for kind in dict.fromkeys(map(type, values))}
    if lengths := [len(value) for value in values if type(value) is list]:
        least, most = min(lengths), max(lengths)
        names[list] = f"array of {least}" if least == most else f"array of {least} to {most}"
    if is_table := _is_table(by_key):
        names[dict] = f"object with {len(by_key)} keys"
    yield " or ".join(names.values())
    if len(values) < column.out_of:
        yield f"in {len(values)} of {column.out_of}"
    if not examples:
        return
    if is_table:
        yield f"such as {_example(next(iter(by_key)))}"
    elif simple := [value for value in values[:100] if type(value) not in (dict, list) and value not in (None, "")]:
        yield f"e.g. {_example(simple[0])}"


def _example(value: Any) -> str:
    if isinstance(value, str):
        return written(value if len(value) <= _EXAMPLE_CHARS else f"{value[:_EXAMPLE_CHARS]}…")
    text = written(value)
    return text if len(text) <= 2 * _EXAMPLE_CHARS else f"{text[:_EXAMPLE_CHARS]}…"


def _inner(column: Column, by_key: dict[str, list[Any]]) -> Iterator[Column]:
    if elements := [item for value in column.values if type(value) is list for item in value]:
        yield Column((*column.order, 0), f"{column.path}[*]", elements)
    if _is_table(by_key):
        yield Column((*column.order, 1), f"{column.path}.*", [item for items in by_key.values() for item in items])
        return
    objects = sum(type(value) is dict for value in column.values)
    for place, (key, items) in enumerate(by_key.items(), 1):
        step = step if len(step := step_to(key)) <= _MAX_STEP_CHARS else f"{step[:_MAX_STEP_CHARS]}…"
        yield Column((*column.order, place), column.path + step, items, objects)
