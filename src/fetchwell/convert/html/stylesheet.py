"""Which elements the simple rules in a page's `<style>` elements hide."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from turbohtml import Document, Element, SelectorSyntaxError

from fetchwell.convert.html import css
from fetchwell.convert.html.tree import Classes

_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_ATTRIBUTE = re.compile(r"\[[^\][]*\]")
_COMBINATOR = re.compile(r"[\s>+~]+")
# A rule that depends on a state, such as :not(.active) or "scripts have not run yet", does not hide for good.
_NOT_SIMPLE = re.compile(r"(?<!\\)[:()~]|no-?js|cloak|preload|-loading|unresolved", re.IGNORECASE)
_MOST_COMPOUNDS = 6
_MOST_RULES_PER_NAME = 64
"""Bounds the rules tried on one element, so that time stays in proportion to the page."""


class Stylesheet:
    def __init__(self, document: Document, classes: Classes) -> None:
        sheets = [style for style in document.select("style") if css.is_every_screen(style.attr("media") or "")]
        self._sheet = css.Sheet("\n".join(style.text for style in sheets))
        self._document, self._classes = document, classes
        self._toggled: dict[tuple[str, str], bool] = {}

    def hidden(self) -> Iterator[tuple[Element, css.Rule, str]]:
        """Each element that a rule hides, with the rule and the property that does it."""
        tried: dict[str, set[str]] = defaultdict(set)
        for rule in self._sheet.hiding_rules():
            selectors = [selector.strip() for selector in rule.selector.split(",") if self._may_match(selector)]
            means = css.hiding_property(css.declarations(rule.body)) if selectors else None
            for selector in selectors if means else ():
                key = next(reversed(_names(_subject(selector))), "")
                if means and selector not in tried[key] and len(tried[key]) < _MOST_RULES_PER_NAME:
                    tried[key].add(selector)
                    single = rule._replace(selector=selector)
                    yield from ((element, single, means) for element in self._select(key, selector))

    def shows(self, element: Element, hiding: css.Rule, means: str) -> bool:
        """Whether another rule overrides `hiding`, now or after a click or a hover."""
        if (hiding.selector, means) not in self._toggled:
            self._toggled[hiding.selector, means] = self._has_open_state(hiding, means)
        if self._toggled[hiding.selector, means]:
            return True
        own = [f".{name}" for name in (element.attr("class") or "").split()] + [f"#{element.attr('id')}"]
        rivals = (rule for name in own for rule in self._showing.get(name, ()))
        return any(_overrides(rule, hiding, means) and _matches(element, rule.selector) for rule in rivals)

    def _may_match(self, selector: str) -> bool:
        if not all(name[0] == "#" or name[1:] in self._classes for name in _names(selector)):
            return False
        plain = _ATTRIBUTE.sub("", selector)
        return "cloak" not in selector and not _NOT_SIMPLE.search(plain) and _is_short(plain)

    def _select(self, key: str, selector: str) -> list[Element]:
        if key:
            candidates = self._classes.named(key[1:]) if key[0] == "." else self._ids.get(key[1:], [])
            return [element for element in candidates if selector == key or _matches(element, selector)]
        try:
            return self._document.select(selector)
        except SelectorSyntaxError:
            return []

    def _has_open_state(self, hiding: css.Rule, means: str) -> bool:
        """`.panel` is hidden but `.panel.open` or `:checked + .panel` is shown."""
        key = next(reversed(_names(hiding.selector)), "")
        is_subject = key in _names(_subject(hiding.selector))
        return any(
            _specificity(rule.selector) > _specificity(hiding.selector)
            and (key in _names(_subject(rule.selector))) == is_subject
            and _overrides(rule, hiding, means)
            for rule in self._showing.get(key, ())
        )

    @cached_property
    def _ids(self) -> dict[str | None, list[Element]]:
        ids = defaultdict(list)
        for element in self._document.select("[id]"):
            ids[element.attr("id")].append(element)
        return ids

    @cached_property
    def _showing(self) -> dict[str, list[css.Rule]]:
        by_name: dict[str, list[css.Rule]] = defaultdict(list)
        for rule in self._sheet.showing_rules():
            for selector in rule.selector.split(","):
                for name in _names(selector):
                    if len(by_name[name]) < _MOST_RULES_PER_NAME:
                        by_name[name].append(css.Rule(selector, rule.body, rule.position))
        return by_name


def _names(selector: str) -> list[str]:
    names = _NAME.findall(_ATTRIBUTE.sub("", selector) if "[" in selector else selector)
    return [css.unescape(name) for name in names] if "\\" in selector else names


def _subject(selector: str) -> str:
    return _COMBINATOR.split(_ATTRIBUTE.sub("", selector.strip()))[-1]


def _is_short(selector: str) -> bool:
    return len(_COMBINATOR.split(selector.strip())) <= _MOST_COMPOUNDS


def _specificity(selector: str) -> tuple[int, int]:
    return selector.count("#"), selector.count(".") + selector.count("[") + selector.count(":")


def _overrides(rule: css.Rule, hiding: css.Rule, means: str) -> bool:
    style = css.declarations(rule.body)
    if means not in style or css.hiding_property(style) or "::" in rule.selector or ":before" in rule.selector:
        return False
    is_important = css.declarations(hiding.body).get(means, "").endswith("!")
    rank = style[means].endswith("!"), _specificity(rule.selector), rule.position
    return rank > (is_important, _specificity(hiding.selector), hiding.position)


def _matches(element: Element, selector: str) -> bool:
    try:
        return "(" not in selector and "~" not in selector and _is_short(selector) and element.matches(selector)
    except SelectorSyntaxError:
        return False
