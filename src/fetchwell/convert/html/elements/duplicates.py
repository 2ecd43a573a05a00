"""What a page says twice, for the eye and for screen readers or for two sizes of screen, is said once."""

import re
from collections.abc import Iterable
from itertools import islice

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import neighbour
from fetchwell.convert.html.visibility.frameworks import SCREEN_READER_CLASSES
from fetchwell.core.patterns import lazy_pattern

_SIGN = r"(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}\b|zł|kr\b)"
_AMOUNT = r"\d(?:[\d.,\s]{0,16}\d)?"
_PRICE = lazy_pattern(rf"{_SIGN}\s?{_AMOUNT}|{_AMOUNT}\s?{_SIGN}")
_BARE_PRICE = lazy_pattern(r"\D{0,4}\d[\d.,\s]{0,16}\D{0,4}")
_LONGEST_SPOKEN = 60
_NARROW_ONLY = (
    *("sm:hidden", "md:hidden", "lg:hidden", "d-sm-none", "d-md-none", "d-lg-none", "visible-xs", "hidden-lg"),
    *("elementor-hidden-desktop", "show-for-small-only", "is-hidden-desktop", "large-up-hide", "medium-up--hide"),
    *("mobile-only", "hide-desktop", "hide-on-desktop", "hidden-desktop"),
)
_NEAR = 4


def merge_spoken_prices(draft: Draft) -> None:
    if spoken := draft.classes.selector((*SCREEN_READER_CLASSES, "a-offscreen")):
        _merge_prices(draft.document.select(f"span[aria-hidden=true]:is(:is({spoken}) + *,:has(+ :is({spoken})))"))


def _merge_prices(drawings: Iterable[Element]) -> None:
    """A price with raised cents has its point only in the copy for screen readers: 10.99 would read as 1099."""
    for drawn in drawings:
        if len(drawn) > 8 or not _BARE_PRICE.fullmatch(shown := drawn.text.strip()) or drawn.tag in ("td", "th"):
            continue
        for spoken in (neighbour(drawn.previous_siblings), neighbour(drawn.next_siblings)):
            if isinstance(spoken, Element) and (price := _same_price(spoken.text.strip(), shown)):
                if price != shown:
                    (drawn.select_one("del,s") or drawn).set_text(price)
                spoken.extract()
                break


def _same_price(spoken: str, shown: str) -> str | None:
    found = (_BARE_PRICE.fullmatch(spoken) or _PRICE.search(spoken)) if len(spoken) <= _LONGEST_SPOKEN else None
    is_same = found and re.findall(r"\d", spoken) == re.findall(r"\d", found[0]) == re.findall(r"\d", shown)
    return found[0] if found and is_same else None


def drop_duplicates(draft: Draft) -> None:
    _merge_prices(draft.root.select("[aria-hidden=true]"))
    if names := draft.classes.among(_NARROW_ONLY):
        for narrow in draft.root.select(",".join(f'[class~="{name}"]' for name in names)):
            if narrow.tag not in ("td", "th") and _is_repeated_nearby(narrow):
                narrow.extract()


def _is_repeated_nearby(element: Element) -> bool:
    text = "".join(element.text.split())
    near = (*islice(element.previous_siblings, _NEAR), *islice(element.next_siblings, _NEAR))
    return bool(text) and any("".join(node.text.split()) == text for node in near)
