"""Plain text as Markdown that renders to the same text."""

import re

from fetchwell.core.patterns import lazy_pattern

_INLINE = lazy_pattern(r"[\\`*\[\]~|]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_LINE_START = lazy_pattern(
    r"^[ \t]*+(?:(\d{1,9})(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|>|\+(?:\s|$)|-[\s:-]|-$|=+\s*$|:-))", re.M
)
_INDENT = lazy_pattern(r"^[ \t]+", re.MULTILINE)


def escape_text(text: str) -> str:
    """Escape what a parser would take for markup, in a paragraph or a table cell. Indents, which mean code, go."""
    text = _INLINE.sub(r"\\\g<0>", _INDENT.sub("", text))
    return _LINE_START.sub(r"\1\\", text)
