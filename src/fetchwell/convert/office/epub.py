"""Edits to the chapters of an EPUB file."""

import re

from fetchwell.convert.office.elements import set_in_script
from fetchwell.convert.text.marks import Script

_HIDDEN_ATTRIBUTE = re.compile(
    rb'(<\w+)((?:\s+(?!style=|hidden=)[\w:-]+="[^"<]*")*+)\s+hidden="[^"<]*"(?![^<>]*style=)'
)
_SCRIPT = re.compile(rb"^<su([pb])|vertical-align\s*:\s*su([pb])")
_CLASS_RULE = re.compile(rb"\.([\w-]++)\s*+\{([^{}]*+)")
_CLASSES = re.compile(rb'\sclass="([^"<>]*)"')


def edit_book(parts: dict[str, bytes]) -> dict[str, bytes]:
    sheets = b"".join(part for name, part in parts.items() if name.endswith(".css"))
    styles = {name: script for name, rule in _CLASS_RULE.findall(sheets) if (script := _script(rule))}

    def script_of(tag: bytes) -> Script:
        classes = found[1].split() if styles and (found := _CLASSES.search(tag)) else []
        return _script(tag) or next((styles[name] for name in classes if name in styles), "")

    chapters = {name: part for name, part in parts.items() if re.search(r"\.x?html?$", name)}
    return {name: _hidden_by_style(set_in_script(part, b"sup|sub|span", script_of)) for name, part in chapters.items()}


def _script(source: bytes) -> Script:
    found = _SCRIPT.search(source)
    return "" if not found else "raised" if b"p" in found.groups() else "lowered"


def _hidden_by_style(chapter: bytes) -> bytes:
    return _HIDDEN_ATTRIBUTE.sub(rb'\1\2 style="display:none"', chapter) if b"hidden=" in chapter else chapter
