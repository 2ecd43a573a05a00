"""URLs are parsed once, as a browser parses them, and the host that is judged is the host that is dialled."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes

import ada_url

from fetchwell.core.errors import InvalidUrl, quoted
from fetchwell.core.limits import MAX_URL_CHARS
from fetchwell.core.patterns import lazy_pattern

# In `example.com:8443/page` the colon starts a port.
_HAS_SCHEME = lazy_pattern(r"[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_CREDENTIALS = lazy_pattern(r"(?<=//)[^/?#]*@")


class UnsupportedScheme(InvalidUrl):
    """A well-formed URL that is not http or https."""


class Url(NamedTuple):
    href: str
    """Canonical, without credentials or fragment, so it is safe to send and to show."""
    origin: str
    host: str
    """Lower case, IDNA-encoded, and without brackets."""
    fragment: str
    credentials: bytes | None
    """`user:password`, when the URL held them."""

    @property
    def scheme(self) -> str:
        return self.origin.partition(":")[0]

    @property
    def port(self) -> int:
        given = self.origin.rpartition(":")[2]
        return int(given) if given.isdigit() else 443 if self.scheme == "https" else 80


def parse_url(text: str, base: Url | None = None) -> Url:
    if not isinstance(text, str):
        raise InvalidUrl(f"The URL must be a string, not {type(text).__name__}.")
    if not (text.strip() or base):
        raise InvalidUrl("The URL is empty. Give an address such as https://example.com/page.")
    if len(text) > MAX_URL_CHARS:
        raise InvalidUrl(f"The URL is longer than {MAX_URL_CHARS} characters.")
    return _parse(text, base) if base or "@" in text else _parse_recent(text, None)  # no password is remembered


def _parse(text: str, base: Url | None) -> Url:
    try:
        href = ada_url.URL(text, base.href if base else None).href
    except ValueError:
        shown = quoted(text.rpartition("@")[2])  # what comes before may be a password
        raise InvalidUrl(f"{shown} is not a valid URL. It needs http:// or https:// and a host.") from None

    # The serialised form escapes every delimiter inside a part, so splitting it is exact.
    scheme, _, rest = href.partition(":")
    if scheme not in ("http", "https"):
        raise UnsupportedScheme(f"Only http and https URLs are supported, not {quoted(scheme)}.")
    rest, _, fragment = rest[2:].partition("#")
    authority, _, path = rest.partition("/")
    userinfo, _, authority = authority.rpartition("@")
    host = authority[1 : authority.index("]")] if authority[0] == "[" else authority.partition(":")[0]
    credentials = unquote_to_bytes(userinfo if ":" in userinfo else userinfo + ":") if userinfo else None
    origin = f"{scheme}://{authority}"
    return Url(f"{origin}/{path}", origin, host, unquote(fragment), credentials)


_parse_recent = lru_cache(maxsize=128)(_parse)  # a door, its limits and the engine each parse the same URL


def complete_url(typed: str) -> str:
    """`example.com` stands for `https://example.com`. Anything that is not like a host stays as it is."""
    typed = typed.strip()
    if _HAS_SCHEME.match(typed) or not re.match(r"(?://)?(?:localhost\b|\[|\w[^\s/]*[.:]\w)", typed):
        return typed
    return "https://" + typed.removeprefix("//")


def shown_url(typed: str) -> str:
    """A URL as it was given, valid or not, without its password."""
    return "".join(filter(str.isprintable, _CREDENTIALS.sub("", typed, count=1)))
