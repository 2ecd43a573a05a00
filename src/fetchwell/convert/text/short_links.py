"""Links in their briefest form that still resolves, against `Page.url`, to the same place. Code is left alone."""

from collections.abc import Iterator
from dataclasses import replace

from fetchwell.convert.text.edits import Edit, edited
from fetchwell.convert.text.markup import CODE_OR_ESCAPE
from fetchwell.core.models import Page
from fetchwell.core.patterns import lazy_pattern

_LINK_OR_CODE = lazy_pattern(rf"\]\((?P<address>https?://[^\s()]++)\)|{CODE_OR_ESCAPE}")
_ORIGIN = lazy_pattern(r"https?://[^/?#]++")
_CLICK_COUNTER = lazy_pattern(r"(?:utm_\w++|fbclid|gclid|msclkid|mc_[ce]id)=")


def with_short_links(page: Page) -> Page:
    own_url = (page.url or "").partition("#")[0]
    rest = tuple(edited(region, list(_shortenings(region.markdown, own_url))) for region in page.rest)
    return edited(replace(page, rest=rest), list(_shortenings(page.markdown, own_url)))


def without_click_counters(url: str) -> str:
    """`url` has no fragment."""
    if "?" not in url:
        return url
    path, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if not _CLICK_COUNTER.match(pair)]
    return f"{path}?{'&'.join(kept)}" if kept else path


def _shortenings(markdown: str, own_url: str) -> Iterator[Edit]:
    origin = found[0] if (found := _ORIGIN.match(own_url)) else None
    for found in _LINK_OR_CODE.finditer(markdown) if "](http" in markdown else ():
        if (address := found["address"]) and (short := _short(address, own_url, origin)) != address:
            yield *found.span("address"), short


def _short(address: str, own_url: str, origin: str | None) -> str:
    url, mark, fragment = address.partition("#")
    url = without_click_counters(url)
    if url == own_url and fragment:
        url = ""
    elif origin and url.startswith(f"{origin}/") and not url.startswith(f"{origin}//"):
        url = url.removeprefix(origin)
    return url + mark + fragment
