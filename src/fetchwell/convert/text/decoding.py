"""Bytes to text, for web pages and every text format alike."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from fetchwell.convert.sniffing import charset
from fetchwell.convert.text.characters import visible_text
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern

OwnCharset = Callable[[bytes], str | None]
"""Finds the charset that some content names for itself."""

_TERMINAL_CODES = lazy_pattern(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")  # the colours in a log
# Six bytes at a time are whole characters, whether those take two bytes or three.
_UNBROKEN_TEXT = re.compile(rb"(?:(?:[\x80-\xfe][\x40-\xfe]){3}){3,}+")


def readable_text(source: Source, own_charset: OwnCharset | None = None) -> str:
    """The visible text, never blank."""
    text = visible_text(without_terminal_codes(decoded_text(source, own_charset)))
    if source.truncated:
        text = text.removesuffix("\ufffd")  # the character that was cut in two
    if not text.strip():
        raise NoContent(Notice("blank", "The content is blank: it holds only white space or invisible characters."))
    return text


def without_terminal_codes(text: str) -> str:
    return _TERMINAL_CODES.sub("", text)


def decoded_text(source: Source, own_charset: OwnCharset | None = None) -> str:
    """As a browser decodes it, except that valid UTF-8 is UTF-8: pages are often saved so with their old label."""
    data, label = source.data, charset(source.content_type)
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    with suppress(UnicodeDecodeError):
        text, length = codecs.utf_8_decode(data, "strict", False)  # this leaves out a last character that was cut
        is_plain_ascii = (source.truncated or length == len(data)) and b"\x1b" not in data and b"\0" not in data
        if (not text.isascii() or is_plain_ascii) and not (label or "").startswith("utf-16"):
            return text.removeprefix("\ufeff")
    from turbohtml.detect import detect  # which also registers a browser's decoders as codecs

    if not data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        for name in filter(None, (label, own_charset and own_charset(data))):
            with suppress(LookupError):  # a browser ignores a charset that it does not know
                return data.decode(f"whatwg-{name}")
    found = detect(data)
    if not found.confidence:  # one stray byte rules a charset out, so ask about a stretch that has none
        found = detect(max(_UNBROKEN_TEXT.findall(data), key=len, default=data))
    return data.decode(found.codec or "whatwg-utf-8").removeprefix("\ufeff")
