"""What can be told from the text of a selector. turbohtml does the matching."""

import re
from functools import cached_property

from turbohtml import Element, SelectorSyntaxError
from turbohtml.convert import css_specificity

from fetchwell.convert.html.css.syntax import unescape
from fetchwell.core.patterns import lazy_pattern

_IDENTIFIER = r"(?:[\w-]++|\\[0-9a-fA-F]{1,6}\s?|\\.|[^\x00-\x7f])++"
_ATTRIBUTE = r"""\[(?:[^\]"']++|"[^"]*+"?|'[^']*+'?)*+\]?"""
_ARGUMENTS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\)?)*+\)?)*+\)?"
_LISTED = lazy_pattern(rf"(?:[^,(\[\\]++|\\.|{_ATTRIBUTE}|{_ARGUMENTS})++")
_PART = lazy_pattern(rf"[.#]?{_IDENTIFIER}|::?[\w-]*+(?:{_ARGUMENTS})?|{_ATTRIBUTE}|[\s>+~]++|.")
_FIRST_CLASS = lazy_pattern(rf"[^.(\[\\]*+\.({_IDENTIFIER})")
_PLAIN_CLASS = lazy_pattern(r"\.([\w-]++)")
_PSEUDO_ELEMENTS = ("::", ":before", ":after", ":first-l")
_STATE_PSEUDO_CLASS = lazy_pattern(
    r":(?:hover|focus|active|checked|target|visited|defined|open|popover-open|modal|fullscreen|(?:user-|in)*valid"
    r"|placeholder-shown|disabled|enabled)"
)
_STATE_NAME = lazy_pattern(
    r"activ|open|show|select|current|visible|expand|collaps|clos|load|ready|init|toggl|check|reveal|anim|focus|hover"
    r"|done|enabled|hydrat|state|unlock|paid|free|(?<![a-z])(?:js|on|in)(?![a-z])",
    re.IGNORECASE,
)
_BEFORE_SCRIPTS = lazy_pattern(r"no-?js|cloak|preload|-loading|unresolved")
# These bound the work that one selector can ask for.
_LONGEST = 2000
_MOST_COMPOUNDS = 8


def split_list(selectors: str) -> list[str]:
    """A comma inside `:is(a, b)` or `[title="a, b"]` does not end a selector."""
    if "," not in selectors:
        return [selectors.strip()]
    return [selector.strip() for selector in _LISTED.findall(selectors)]


def possible_selectors(selectors: str, classes: frozenset[str]) -> list[str]:
    """Those of a list that may match on a page with these classes."""
    if "(" in selectors or "[" in selectors or "\\" in selectors or not selectors.isascii():
        firsts = ((one, _FIRST_CLASS.match(one)) for one in split_list(selectors))
        return [one for one, first in firsts if not first or unescape(first[1]) in classes]
    return [one.strip() for one in selectors.split(",") if classes.issuperset(_PLAIN_CLASS.findall(one))]


def from_subject(selector: str) -> str:
    """An end of the selector that has all of its last compound."""
    return selector if "(" in selector or "[" in selector or "\\" in selector else selector.rpartition(" ")[2]


def nest(parents: str, children: str) -> str:
    """The selectors of a nested rule, spelt out. They are empty if they would be too long."""
    if not parents:
        return children.strip()
    if len(parents) * (children.count("&") + children.count(",") + 1) + len(children) * parents.count(",") > _LONGEST:
        return ""
    relative = [child.replace(":scope", "&") for child in split_list(children)]
    return ",".join(
        child.replace("&", parent) if "&" in child else f"{parent} {child}"
        for parent in split_list(parents)
        for child in relative
    )


class Selector:
    """One selector of a list."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._parts: list[str] = _PART.findall(text) if len(text) <= _LONGEST else []
        combinators = [index for index, part in enumerate(self._parts) if part[0] in " >+~\n\t\r\f"]
        subject = self._parts[combinators[-1] + 1 :] if combinators else self._parts
        self.is_usable = (
            bool(subject)
            and len(combinators) < _MOST_COMPOUNDS
            and not (":" in text and any(part.lower().startswith(_PSEUDO_ELEMENTS) for part in subject))
        )
        """False for one that styles a pseudo-element, or is past the limits."""
        named = [unescape(part) for part in subject if part[0] in ".#"]
        self.keys = named or [part.lower() for part in subject if part[0].isalpha()] or [""]
        """The classes and ids that a matching element has, else its tag, else the empty string."""

    @cached_property
    def names(self) -> list[str]:
        return [unescape(part) for part in self._parts if part[0] in ".#"]

    @cached_property
    def specificity(self) -> tuple[int, int, int]:
        try:
            return css_specificity(self.text)[0]
        except SelectorSyntaxError:
            return (0, 0, 0)

    @cached_property
    def depends_on_state(self) -> bool:
        """As `:hover` and `:not(.active)` do, and `[v-cloak]`, which holds only until scripts have run."""
        has_test = ":" in self.text and any(map(_is_state_test, self._parts))
        return has_test or _BEFORE_SCRIPTS.search(self.text.lower()) is not None

    def in_any_state(self, lasting_classes: frozenset[str] | None) -> str:
        """Without the tests that a click or a script may yet satisfy, among them any class that is not lasting."""

        def may_change(part: str) -> bool:
            if part[0] == "." and lasting_classes is not None and unescape(part[1:]) not in lasting_classes:
                return True
            return _is_state_test(part) or (part[0] in ".[" and _STATE_NAME.search(part) is not None)

        return "".join(":is(*)" if may_change(part) else part for part in self._parts)


def _is_state_test(part: str) -> bool:
    return part[0] == ":" and bool(_STATE_PSEUDO_CLASS.search(part) or _STATE_NAME.search(part.partition("(")[2]))


def matches(element: Element, selector: str) -> bool:
    try:
        return element.matches(selector)
    except (ValueError, RecursionError):  # a browser ignores a selector that it cannot read
        return False
