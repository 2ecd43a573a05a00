"""HTTP's caching rules (RFC 9111) as pure functions, for a cache that several callers may share.

Nothing is fresh by guesswork: a reply that states no lifetime is revalidated, so an edited page is never missed.
"""

from collections.abc import Mapping

from fetchwell.core.patterns import lazy_pattern
from fetchwell.net.dates import parse_http_date

Headers = Mapping[str, str]

_DIRECTIVE = lazy_pattern(r'([\w-]+)(?:\s*=\s*(?:"([^"]*)"|([^,\s]*)))?')


def directives(headers: Headers) -> dict[str, str]:
    found = _DIRECTIVE.findall(headers.get("cache-control", "").lower())
    return {name: in_quotes or bare for name, in_quotes, bare in reversed(found)}  # the first of a name wins


def may_store(headers: Headers) -> bool:
    # A reply that sets a cookie was made for one visitor.
    return "set-cookie" not in headers and directives(headers).keys().isdisjoint({"no-store", "private"})


def fresh_for(headers: Headers, received_at: float) -> float:
    """For how many seconds after it was received the reply may be used without asking."""
    rules = directives(headers)
    if "no-cache" in rules:
        return 0
    date = parse_http_date(headers.get("date")) or received_at
    if "max-age" in rules:
        lifetime = _seconds(rules["max-age"])
    else:
        lifetime = (parse_http_date(headers.get("expires")) or date) - date
    if "s-maxage" in rules:  # it may shorten a lifetime but not lengthen one: a site can purge its CDN, and not us
        lifetime = min(lifetime, _seconds(rules["s-maxage"]))
    ages = (_seconds(age.strip()) for age in headers.get("age", "").split(","))
    return lifetime - max(*ages, received_at - date)


def varies_by(headers: Headers) -> list[str]:
    names = {name for part in headers.get("vary", "").lower().split(",") if (name := part.strip())}
    if "markdown" in headers.get("content-type", ""):
        names.add("accept")  # sites that negotiate Markdown often forget to say so
    return sorted(names)


def validators(headers: Headers) -> dict[str, str]:
    """The request headers that ask whether a stored reply still holds."""
    pairs = (("if-none-match", headers.get("etag")), ("if-modified-since", headers.get("last-modified")))
    return {name: value for name, value in pairs if value and value.isascii() and value.isprintable()}


def revalidated(stored: Headers, not_modified: Headers) -> dict[str, str]:
    """The stored headers, brought up to date by a 304."""
    kept = {name: value for name, value in stored.items() if name not in ("age", "date")}
    return kept | {name: value for name, value in not_modified.items() if not name.startswith("content-")}


def _seconds(value: str) -> float:
    return float(value) if value.isascii() and value.isdigit() else 0
