"""Bytes to text, by the rules that a browser follows: byte-order mark, declared charset, detection."""

import re
from contextlib import suppress

from turbohtml.detect import detect

from fetchwell.convert.sniffing import charset
from fetchwell.convert.text.characters import drop_incomplete_tail, visible_text
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")  # the colours in a log


def readable_text(source: Source, declared: str | None = None) -> str:
    """The visible text, never blank. `declared` is a charset that the content names for itself."""
    text = visible_text(_TERMINAL_CODES.sub("", _decoded(source, charset(source.content_type) or declared)))
    if source.truncated:
        text = text.removesuffix("\ufffd")  # the character that was cut in two
    if not text.strip():
        raise NoContent(Notice("blank", "The content is blank: it holds only white space or invisible characters."))
    return text


def _decoded(source: Source, label: str | None) -> str:
    if isinstance(source.data, str):
        return source.data
    found = detect(drop_incomplete_tail(source.data, truncated=source.truncated))
    if label and not found.bom:
        with suppress(LookupError):
            return source.data.decode(f"whatwg-{label}")
    return source.data.decode(found.codec or "whatwg-utf-8")
