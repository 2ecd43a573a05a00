"""Firecrawl's fields as our options, and our options by Firecrawl's names."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from fetchwell.core.errors import InvalidRequest, check_switch, quoted
from fetchwell.core.limits import MAX_TIMEOUT_SECS
from fetchwell.service.options import as_field

# They only say which client is calling.
_LABELS = ("origin", "integration")
# Values that ask for what we do anyway. The Python SDK sends most of them unasked.
_AS_WE_DO: Mapping[str, Collection[object]] = {
    "blockAds": [True],
    "removeBase64Images": [True],
    "storeInCache": [True],
    "parsePDF": [True],
    "parsers": [["pdf"], [{"type": "pdf"}]],
    "proxy": ["basic", "auto"],
}
_OFF_BY_DEFAULT = ("mobile", "fastMode", "skipTlsVerification", "zeroDataRetention", "lockdown", "actions")
_NAMES = {"selector": "includeTags", "exclude": "excludeTags", "timeout_secs": "timeout", "wait_secs": "waitFor"}


def as_firecrawl_field(option: str, value: object) -> str | None:
    if option == "full_page":
        return '"onlyMainContent": false'
    if option == "selector" and value:
        return f"{json.dumps(value)} in includeTags"  # not as a list: the line that names regions can hold no brackets
    return _NAMES[option] if option in _NAMES and value is None else as_field(option, value)


def ignored(fields: Mapping[str, Any], honoured: Collection[str]) -> list[str]:
    """A warning that names each field that asks for something and is not honoured."""
    names = [
        name
        for name, value in fields.items()
        if not (name in honoured or name in _LABELS or value is None)
        and not (name in _OFF_BY_DEFAULT and not value)
        and value not in _AS_WE_DO.get(name, ())
    ]
    return [f"fetchwell ignored {listed(names)}."] if names else []


def listed(names: list[str]) -> str:
    return quoted(", ".join(names), 1000)


def switch(fields: Mapping[str, Any], name: str) -> bool | None:
    if (value := fields.get(name)) is not None:
        check_switch(name, value)
    return value


def seconds(fields: Mapping[str, Any], name: str, *, least: int = 0, most: float = MAX_TIMEOUT_SECS) -> float | None:
    """A field in milliseconds, held to `most` seconds: a client that would wait longer is still served."""
    if (value := fields.get(name)) is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not value >= least:
        raise InvalidRequest(f"{name} must be a number of milliseconds, {least} or more.")
    return min(value, most * 1000) / 1000


def selector(fields: Mapping[str, Any], name: str) -> str | None:
    """A list of tags, classes and ids as one CSS selector."""
    if (tags := fields.get(name)) is None:
        return None
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise InvalidRequest(f'{name} must be a list of CSS selectors, such as ["article", ".price"].')
    return ", ".join(filter(None, map(str.strip, tags))) or None


def format_names(fields: Mapping[str, Any]) -> list[Any]:
    if (formats := fields.get("formats")) is None:
        return []
    if isinstance(formats, list):
        names = [item.get("type") if isinstance(item, dict) else item for item in formats]
        if all(isinstance(name, str) for name in names):
            return names
    raise InvalidRequest('formats must be a list such as ["markdown", "links"].')
