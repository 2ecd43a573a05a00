"""Values of schema.org's properties as short plain text. Sites write each in several ways."""

import re
from collections.abc import Callable
from html import unescape
from itertools import accumulate

from fetchwell.core.patterns import lazy_pattern
from fetchwell.sites.embedded import Data
from fetchwell.sites.schema import term
from fetchwell.sites.values import line

Facts = dict[str, object]

_LONGEST_NAME = 200
_LONGEST_TEXT = 5000
_TAG = lazy_pattern(r"</?[a-zA-Z][^<>]{0,500}>")
_BREAK = lazy_pattern(r"<br ?/?>|</(?:p|li|div|h\d)>", re.IGNORECASE)
_AMOUNT = lazy_pattern(r"\d[\d.,]{0,18}")
_MOMENT = lazy_pattern(r"\d{4}-\d\d-\d\d(?:[T ][\d:.]{4,12}(?:Z|[+-][\d:]{2,5})?)?")
_ADDRESS = ("streetAddress", "addressLocality", "addressRegion", "addressCountry")


def plain(value: Data) -> str:
    """Text, which may have come as HTML, and may have been escaped twice."""
    return unescape(_TAG.sub("", _BREAK.sub("\n", unescape(value.first.text[: 4 * _LONGEST_TEXT]))))


def lines(value: Data) -> list[str]:
    return [text for row in plain(value).splitlines() if (text := line(row, _LONGEST_TEXT))]


def first_of(texts: list[str], most_chars: int) -> list[str]:
    return [text for text, size in zip(texts, accumulate(map(len, texts)), strict=True) if size <= most_chars]


def short(value: Data, longest: int = _LONGEST_NAME) -> str:
    return line(" ".join(lines(value)), longest)


def name_of(thing: Data, longest: int = _LONGEST_NAME) -> str:
    return short(thing.first["name"] or thing.first["title"] or thing, longest)


def amount(value: Data) -> str:
    """A decimal number as text, which keeps it exact: `1299.50`. Zero stands for a price that is not known."""
    digits = found[0].rstrip(".,") if (found := _AMOUNT.search(value.first.text[:40])) else ""
    if re.search(r",\d\d?$", digits):
        digits = digits.replace(".", "").replace(",", ".")
    digits = re.sub(r"(\.\d\d)0+$", r"\1", digits.replace(",", ""))
    digits = digits + "0" if re.search(r"\.[1-9]$", digits) else digits.removesuffix(".0")
    return digits if digits.count(".") < 2 and digits.strip("0.") else ""


def code(value: Data, pattern: str = r"[A-Za-z_-]{1,30}") -> str:
    """A member of an enumeration, or a code."""
    return found[0] if (found := re.fullmatch(pattern, term(value.first.text[:200]))) else ""


def currency(value: Data) -> str:
    return code(value, "[A-Za-z]{3}").upper()


def moment(value: Data) -> str:
    return found[0] if (found := _MOMENT.match(value.first.text)) else ""


def place(value: Data, check: Callable[[str], str]) -> str:
    address = value.first["address"].first
    parts = (name_of(value), short(address), *(name_of(address[part]) for part in _ADDRESS))
    return line(", ".join(dict.fromkeys(filter(None, map(check, parts)))), _LONGEST_NAME)
