"""On which screens the rules under `@media` and `@supports` apply."""

import operator
import re
from enum import IntEnum
from functools import lru_cache

from fetchwell.convert.html.css.values import pixels
from fetchwell.core.patterns import lazy_pattern

_WIDTHS = (320, 768, 1280, 2560)
_LONGEST_QUERY = 500
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_BOUND = lazy_pattern(r"(min|max)-(?:device-)?width\s*:(.*)")
_RANGE = lazy_pattern(r"([^<>]*)([<>]=?)([^<>]*)")


class Reach(IntEnum):
    NEVER = 0
    SOMETIMES = 1
    ALWAYS = 2


def media_reach(queries: str) -> Reach:
    return _list_reach(queries.lower()) if len(queries) <= _LONGEST_QUERY else Reach.SOMETIMES


def supports_reach(condition: str) -> Reach:
    """A current browser has what pages test for, unless the test is there to single out one maker's."""
    condition = condition.lower()
    if any(prefix in condition for prefix in ("-ms-", "-moz-", "-webkit-")) or "not" in re.split(r"[\s(]", condition):
        return Reach.SOMETIMES
    return Reach.ALWAYS


@lru_cache(maxsize=512)
def _list_reach(queries: str) -> Reach:
    reaches = {max(_query_reach(query.strip(), width) for query in queries.split(",")) for width in _WIDTHS}
    is_band = "min-" in queries and "max-" in queries  # it may lie between the widths that were tried
    return reaches.pop() if len(reaches) == 1 and not is_band else Reach.SOMETIMES


def _query_reach(query: str, width: int) -> Reach:
    if query.startswith("not "):
        return Reach(Reach.ALWAYS - _query_reach(query[4:].strip(), width))
    terms = re.split(r"\band\b", query.removeprefix("only "))
    return min(_term_reach(term.strip(), width) for term in terms)


def _term_reach(term: str, width: int) -> Reach:
    if not term.startswith("("):
        return Reach.ALWAYS if term in ("", "all", "screen") else Reach.NEVER
    term = term[1:-1].strip()
    if bound := _BOUND.fullmatch(term):
        term = f"width {'>=' if bound[1] == 'min' else '<='} {bound[2]}"
    if comparison := _RANGE.fullmatch(term):
        left, right = (width if side.strip() == "width" else pixels(side.strip()) for side in comparison.group(1, 3))
        if left is not None and right is not None:
            return Reach.ALWAYS if _COMPARISONS[comparison[2]](left, right) else Reach.NEVER
    return Reach.SOMETIMES
