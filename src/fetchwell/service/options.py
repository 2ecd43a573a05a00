"""Read options as fields of a request. All of it derives from `ReadOptions`."""

import json
from collections.abc import Mapping
from typing import Any

from fetchwell.core.options import ReadOptions

SCHEMAS = {option.name: option.json_schema for option in ReadOptions.declared("service")}


def read_options(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The options among a request's fields, checked. Null counts as absent."""
    options = {name: _plain(value) for name, value in fields.items() if name in SCHEMAS and value is not None}
    if options:
        ReadOptions(**options)
    return options


def as_field(option: str, value: object) -> str | None:
    """How advice names an option to a caller who writes JSON."""
    if option not in SCHEMAS:
        return None
    return option if value is None else f'"{option}": {json.dumps(value)}'


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value  # JSON has one kind of number
