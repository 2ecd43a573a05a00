"""Results as JSON. On a long page or body, `json` holds up the event loop five times as long as pydantic-core."""

import json

from pydantic_core import to_json


def as_utf8(value: object) -> bytes:
    try:
        return to_json(value)
    except ValueError:  # a lone surrogate, which only an escape can carry
        return _escaped(value)


def as_ascii(value: object) -> bytes:
    data = as_utf8(value)
    return data if data.isascii() else _escaped(value)


def _escaped(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
