"""Read options as fields of a request. All of it derives from `ReadOptions`."""

import json
from collections.abc import Mapping
from typing import Any

from fetchwell.core.errors import InvalidRequest
from fetchwell.core.options import ReadOptions

SCHEMAS = {option.name: option.json_schema for option in ReadOptions.declared("service")}


def read_options(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The options among a request's fields, checked. Null counts as absent."""
    options = {name: _plain(value) for name, value in fields.items() if name in SCHEMAS and value is not None}
    if options:
        ReadOptions(**options)
        refuse_host(options.get("headers"))
    return options


def refuse_host(headers: object) -> None:
    """Host rules judge the URL. A Host header would reach a shut site that shares a server with an open one."""
    if isinstance(headers, dict) and "host" in map(str.lower, headers):
        raise InvalidRequest("headers may not set Host here. Name the host in the URL.")


def as_field(option: str, value: object) -> str | None:
    """How advice names an option to a caller who writes JSON."""
    if option not in SCHEMAS:
        return None
    return option if value is None else f'"{option}": {json.dumps(value)}'


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value  # JSON has one kind of number
