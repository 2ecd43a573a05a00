"""JSON to a code block. It is never parsed, so every digit and duplicate key stays and no nesting is too deep."""

import json
import re

from fetchwell.convert.text.characters import escape_invisible
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import fenced
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style

# An escaped backslash is matched too, so that a "u" after it starts no escape.
_ESCAPES = re.compile(r"\\(?:\\|(u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*+))")


def convert_json(source: Source, style: Style) -> Page:
    title = choose_title(url=source.url, opening="JSON data")
    return Page(
        url=source.url, title=title, markdown=fenced(_ESCAPES.sub(_as_characters, readable_text(source)), "json")
    )


def _as_characters(escapes: re.Match[str]) -> str:
    """Quotes, control characters and whatever is invisible stay escaped, so the JSON means what it did."""
    if not escapes[1]:
        return escapes[0]
    return escape_invisible(json.dumps(json.loads(f'"{escapes[0]}"'), ensure_ascii=False)[1:-1])
