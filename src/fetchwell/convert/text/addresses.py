"""The addresses that links and images may carry in our Markdown."""

import re
from functools import lru_cache

from ada_url import join_url

from fetchwell.convert.text.characters import visible_text
from fetchwell.core.patterns import lazy_pattern

_SCHEME = lazy_pattern(r"[a-zA-Z][a-zA-Z0-9+.-]*(?=:)")
_UNSAFE_SCHEMES = {"javascript", "vbscript", "livescript", "data", "blob", "about", "file"}
_BREAKS_MARKDOWN = lazy_pattern(r'[\s()<>\\`|"]')
_PORT = r":(?:[1-9]\d{3}|[1-5]\d{4}|6[0-4]\d{3})"  # valid, and no scheme's default
_SAFE = r"a-zA-Z0-9_.%?=&#+,:;@!~\-"
_PLAIN = lazy_pattern(rf"https?://[a-z0-9.-]++(?:{_PORT})?/[{_SAFE}/]*+")
_PLAIN_PATH = lazy_pattern(rf"(?!//)(?:/(?!\.|%2[eE])[{_SAFE}]*+)++")
_PLAIN_FRAGMENT = lazy_pattern(rf"#[{_SAFE}/]*+")
_EDGES = "".join(map(chr, range(0x21)))


def absolute(address: str, base: str | None) -> str | None:
    """`address` resolved as a browser does it and fit for `[text](address)`, or None if it leads to no resource.

    Without a base, a relative address stays relative.
    """
    # The usual forms need no parser.
    if is_plain(address):
        return address
    if address.startswith(("data:", "javascript:")):
        return None
    if base and _PLAIN_PATH.fullmatch(address) and (origin := _stem("/", base)):
        return origin + address
    if base and _PLAIN_FRAGMENT.fullmatch(address) and (document := _stem("#", base)):
        return document + address
    return _resolved(address, base)


def is_plain(address: str) -> bool:
    """Whether it is absolute, and already as a browser would write it."""
    return _PLAIN.fullmatch(address) is not None and "/." not in address and "/%2" not in address


@lru_cache(maxsize=2)  # a page's links share their base
def _stem(sign: str, base: str) -> str | None:
    """What comes before an address that opens with this sign."""
    whole = _resolved(sign, base)
    return whole[:-1] if whole and whole.startswith(("http://", "https://")) else None


def _resolved(address: str, base: str | None) -> str | None:
    if not address.isprintable():
        address = visible_text(address).replace("\n", "").replace("\t", "")
    address = address.strip(_EDGES)
    scheme = _SCHEME.match(address)
    if scheme and scheme[0].lower() in _UNSAFE_SCHEMES:
        return None
    if base or scheme:
        try:
            address = join_url(base or address, address)
        except ValueError:
            return None
    return _BREAKS_MARKDOWN.sub(_percent_encoded, address) or None


def _percent_encoded(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode())
