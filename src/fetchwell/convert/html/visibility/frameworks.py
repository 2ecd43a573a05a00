"""Classes that mean the same in every CSS framework, whose sheets we do not fetch."""

import re
from collections.abc import Iterator

from turbohtml import Element
from turbohtml.query import escape_identifier

from fetchwell.convert.html.tree import HEADINGS, Classes
from fetchwell.core.patterns import lazy_pattern

SCREEN_READER_CLASSES = (
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only", "show-for-sr"),
    *("element-invisible", "u-visually-hidden", "is-sr-only", "assistive-text", "govuk-visually-hidden"),
    *("tw-sr-only", "tw:sr-only", "uk-hidden-visually", "usa-sr-only", "slds-assistive-text", "cdk-visually-hidden"),
    *("visually-hidden-focusable", "u-sr-only", "d-sr-only", "ui-helper-hidden-accessible"),
)
INVISIBLE_CLASSES = ("invisible", "tw-invisible", "is-invisible", "uk-invisible")
_HIDDEN_CLASSES = (
    *("hidden", "d-none", "is-hidden", "u-hidden", "display-none", "aok-hidden", "tw-hidden", "tw:hidden", "!hidden"),
    *("hidden!", "uk-hidden", "w3-hide", "ng-hide", "slds-hide", "ui-helper-hidden", "element-hidden", "text-hide"),
    *("d-hide", "u-hide", "mui--hide", "govuk-!-display-none", "hidden-xs-up"),
)
_DEFINES_HIDE = lazy_pattern("bootstrap|foundation|materialize|primer|basscss|semantic|skeleton", re.IGNORECASE)
"""Elsewhere, `hide` often means "on small screens" or "when folded"."""
_SHOWN_ON_SOME_SCREENS = lazy_pattern(r"[:-](?:block|flex|grid|inline|table|contents|visible|not-sr-only)\b")

_HIDING = {
    "opacity-0": "opacity:0",
    "text-transparent": "color:transparent",
    "text-[0px]": "font-size:0",
    "text-[1px]": "font-size:1px",
    "scale-0": "scale:0",
    "h-0": "height:0",
    "w-0": "width:0",
    "max-h-0": "max-height:0",
    "size-0": "height:0;width:0",
    **dict.fromkeys(("-left-[9999px]", "left-[-9999px]"), "left:-9999px"),
    **dict.fromkeys(("-top-[9999px]", "top-[-9999px]"), "top:-9999px"),
}
# What lets one of those take effect, or keeps it from hiding.
_COMPANY = {
    **dict.fromkeys(("absolute", "position-absolute", "fixed"), "position:absolute"),
    "overflow-hidden": "overflow:hidden",
    "bg-clip-text": "background-clip:text",
    **dict.fromkeys(("flex-1", "grow", "flex-grow", "flex-auto"), "flex-grow:1"),
    **dict.fromkeys(("transition", "transition-all", "transition-opacity"), "transition:all"),
}
_UTILITIES = {prefix + name: block for name, block in (_HIDING | _COMPANY).items() for prefix in ("", "tw-")}
_HIDING_UTILITIES = frozenset(name for name in _UTILITIES if name.removeprefix("tw-") in _HIDING)
_UNDOES_UTILITY = lazy_pattern(r":(?:tw-)?(?:opacity|scale|max-h|h|w|size|left|top)-|\bp[tb]-\[|aspect-")


def utility_sheet(classes: Classes) -> str:
    """The rules stand in a layer, so that the page's own prevail."""
    names = classes.among(_UTILITIES)
    if _HIDING_UTILITIES.isdisjoint(names):
        return ""
    return "@layer{" + "".join(f".{escape_identifier(name)}{{{_UTILITIES[name]}}}" for name in names) + "}"


def has_showing_variant(element: Element) -> bool:
    """As in `opacity-0 hover:opacity-100`."""
    names = element.attr("class") or ""
    return _UNDOES_UTILITY.search(names) is not None and not _HIDING_UTILITIES.isdisjoint(names.split())


def is_entering(element: Element) -> bool:
    """Scripts fade sections in from `opacity-0`. One with a heading, a picture or a control would leave a hole."""
    is_section = element.matches(".opacity-0:not(.absolute,.fixed)")
    return is_section and element.select_one(f"{HEADINGS},img,button") is not None


def hidden_by_class(classes: Classes, links: list[str]) -> Iterator[Element]:
    names = [*_HIDDEN_CLASSES, *INVISIBLE_CLASSES, *SCREEN_READER_CLASSES]
    if "hide" in classes and any(map(_DEFINES_HIDE.search, links)):
        names.append("hide")
    for element in classes.named(*names):
        if not _SHOWN_ON_SOME_SCREENS.search(element.attr("class") or ""):
            yield element
