"""A Jupyter notebook as its text, its code and what the code printed."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fetchwell.convert.data.json import convert_json
from fetchwell.convert.markdown import apply_rules, convert_markdown
from fetchwell.convert.nested import convert_whole, inside
from fetchwell.convert.text.decoding import decoded_text, without_terminal_codes
from fetchwell.convert.text.markup import fenced, within_limit
from fetchwell.core.errors import NoContent
from fetchwell.core.limits import MAX_TEXT_BYTES
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_FENCED = re.compile(
    r"^(?P<fence>`{3,}+(?!.*`)|~{3,}+).*+(?s:.*?)(?:\n {0,3}(?P=fence)[`~]* *$|(?P<open>\Z))", re.MULTILINE
)
_LANGUAGE = re.compile(r"[\w+#-]{1,20}")
_ATTACHED_PICTURE = re.compile(r"!\[([^][]*+)\]\(attachment:[^()]*+\)")


def convert_notebook(source: Source, style: Style) -> Page:
    try:
        notebook = json.loads(decoded_text(source), strict=False)
    except (ValueError, RecursionError):
        notebook = None
    sheets = _objects(_at(notebook, "worksheets")) or [notebook]  # before version 4, cells were in worksheets
    if not any(isinstance(_at(sheet, "cells"), list) for sheet in sheets):
        page = convert_json(replace(source, data=source.data[:MAX_TEXT_BYTES]), style)
        return replace(page, truncated=len(source.data) > MAX_TEXT_BYTES)
    named = _at(notebook, "metadata", "language_info", "name") or _at(notebook, "metadata", "kernelspec", "language")
    language = _text(named).lower() if _LANGUAGE.fullmatch(_text(named)) else ""
    cells = (cell for sheet in sheets for cell in _objects(_at(sheet, "cells")))
    blocks = (block for cell in cells for block in _blocks(cell, language, source, style))
    markdown, is_cut = within_limit("\n\n".join(filter(None, blocks)))
    if not markdown:
        raise NoContent(Notice("blank", "The notebook is blank: none of its cells holds anything."))
    return replace(convert_markdown(replace(source, data=markdown), style), truncated=is_cut)


def _blocks(cell: dict[str, Any], language: str, source: Source, style: Style) -> list[str]:
    text = _text(cell.get("source") or cell.get("input"))
    match cell.get("cell_type"):
        case "markdown":
            return [_markdown(text, source, style)]
        case "heading":
            return [_markdown(f"## {text}", source, style)]
        case "code":
            return [fenced(text, language), *(_output(each, source, style) for each in _objects(cell.get("outputs")))]
    return [fenced(text)]


def _markdown(text: str, source: Source, style: Style) -> str:
    """Each cell is rendered alone, so a comment or a fence that it leaves open ends with it."""
    text = apply_rules(_ATTACHED_PICTURE.sub(r"\1", text), source.url, style).strip("\n").rstrip()
    return _FENCED.sub(lambda code: code[0] if code["open"] is None else f"{code[0]}\n{code['fence']}", text)


def _output(output: dict[str, Any], source: Source, style: Style) -> str:
    if "ename" in output:
        return _printed(f"{_text(output['ename'])}: {_text(output.get('evalue'))}")
    forms = output["data"] if isinstance(output.get("data"), dict) else {"text/plain": output.get("text")}
    if text := _text(forms.get("text/markdown") or forms.get("text/latex")):
        return _markdown(text, source, style)
    plain = _text(forms.get("text/plain"))
    is_placeholder = not plain or (plain.startswith("<") and plain.endswith(">") and "\n" not in plain)
    if (html := _text(forms.get("text/html"))) and (is_placeholder or "<table" in html):
        with suppress(NoContent):
            return convert_whole(inside(source, f"<html>{html}", "text/html"), style).markdown
    if is_placeholder and any(form.startswith("image/") for form in forms):
        return "" if style.images == "none" else "(Picture)"
    return _printed(plain or (json.dumps(forms["application/json"]) if "application/json" in forms else ""))


def _printed(text: str) -> str:
    """A progress bar draws its line again after each carriage return."""
    lines = without_terminal_codes(text).split("\n")
    return fenced("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines), "output")


def _at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    """A text is stored whole, or as a list of its lines."""
    return "".join(line for line in (value if isinstance(value, list) else [value]) if isinstance(line, str))
