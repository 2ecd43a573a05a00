"""HYPERLINK, the one formula whose saved value leaves out what it says. Excel and OpenDocument write it alike."""

import re
from collections.abc import Callable

_TERM = re.compile(r'"((?:[^"]|"")*+)"|\[?\.?(\$?[A-Z]{1,3}\$?\d{1,7})\]?')
_JOINED = rf"\s*+(?:{_TERM.pattern})(?:\s*+&\s*+(?:{_TERM.pattern})){{0,20}}+\s*+"
_CALL = re.compile(
    rf"(?:\w+:)?=?\s*HYPERLINK\((?P<address>{_JOINED})(?:\)|[,;](?:(?P<label>{_JOINED})\))?)", re.IGNORECASE
)
_LONGEST_TERM = 2000


def hyperlink(formula: str, text_at: Callable[[str], str]) -> tuple[str, str] | None:
    """The address and the label, as far as they are joined from strings and the text of cells."""

    def value(terms: str) -> str:
        texts = (text_at(cell) if cell else text.replace('""', '"') for text, cell in _TERM.findall(terms))
        return "".join(text[:_LONGEST_TERM] for text in texts)

    call = _CALL.match(formula)
    return (value(call["address"]), value(call["label"] or call["address"])) if call else None
