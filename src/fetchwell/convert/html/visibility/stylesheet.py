"""Which elements the simple rules in a page's `<style>` elements hide, raise, lower or strike out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from turbohtml import Document, Element, SelectorSyntaxError

from fetchwell.convert.html.tree import Classes
from fetchwell.convert.html.visibility import css

_NAME = re.compile(r"[.#](?:[\w-]+|\\.)++")
_ATTRIBUTE = re.compile(r"\[[^\][]*\]")
_COMBINATOR = re.compile(r"[\s>+~]+")
# A rule that depends on a state, such as :not(.active) or "scripts have not run yet", does not hide for good.
_NOT_SIMPLE = re.compile(r"(?<!\\)[:()~]|no-?js|cloak|preload|-loading|unresolved", re.IGNORECASE)
# These bound the work for each element and on the whole sheet, so that time stays in proportion to the page.
_MOST_COMPOUNDS = 6
_MOST_RULES_PER_NAME = 64
_MOST_SEARCHES = 256
_MOST_MARKING_CLASSES = 32
_ONE_CLASS = re.compile(r"\s*(?:span)?\.([a-zA-Z_][\w-]*)\s*", re.ASCII)
_MARK = re.compile(r"vertical-align:\s*(sup|sub)|text-decoration(?:-line)?:[^;]{0,40}line-through")


def read_rules(document: Document) -> css.Sheet:
    styles = document.select("style:not(template *,noscript *)")
    return css.Sheet("\n".join(style.text for style in styles if css.is_every_screen(style.attr("media") or "")))


class Stylesheet:
    def __init__(self, sheet: css.Sheet, document: Document, classes: Classes) -> None:
        self._sheet = sheet
        self._document, self._classes = document, classes
        self._rivals_found: dict[tuple[str, str], list[css.Rule]] = {}
        self._toggled: dict[tuple[str, str], bool] = {}

    def hidden(self) -> Iterator[tuple[Element, css.Rule, str]]:
        """Each element that a rule hides, with the rule and the property that does it."""
        tried: dict[str, set[str]] = defaultdict(set)
        for rule in self._sheet.notable:
            selectors = [selector.strip() for selector in rule.selectors() if self._may_match(selector)]
            if not selectors or not (means := css.hiding_property(css.declarations(rule.body))):
                continue
            for selector in selectors:
                key = next(reversed(_names(_subject(selector))), "")
                if selector not in tried[key] and len(tried[key]) < _MOST_RULES_PER_NAME:
                    tried[key].add(selector)
                    single = css.Rule(selector, rule.body, rule.position)
                    yield from ((element, single, means) for element in self._select(key, selector))

    def marking_classes(self) -> dict[str, str]:
        """The classes that stand for `sup`, `sub` or `del`, which is how word processors export those."""
        marks = {
            name[1]: mark[1] or "del"
            for rule in self._sheet.notable
            if (mark := _MARK.search(rule.body))
            for name in map(_ONE_CLASS.fullmatch, rule.selectors())
            if name and name[1] in self._classes
        }
        return dict(islice(marks.items(), _MOST_MARKING_CLASSES))

    def shows(self, element: Element, hiding: css.Rule, means: str) -> bool:
        """Whether another rule overrides `hiding`, now or after a click or a hover."""
        if (hiding.selector, means) not in self._toggled:
            self._toggled[hiding.selector, means] = self._has_open_state(hiding, means)
        if self._toggled[hiding.selector, means]:
            return True
        own = [f".{name}" for name in (element.attr("class") or "").split()]
        own += [f"#{name}" for name in (element.attr("id") or "").split()]
        rivals = (rule for name in own for rule in self._rivals(name, means))
        return any(_overrides(rule, hiding, means) and _matches(element, rule.selector) for rule in rivals)

    def _may_match(self, selector: str) -> bool:
        for name in _names(selector):
            if name[0] == "." and name[1:] not in self._classes.names:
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
            for rule in self._rivals(key, means)
        )

    @cached_property
    def _ids(self) -> dict[str | None, list[Element]]:
        ids = defaultdict(list)
        for element in self._document.select("[id]"):
            ids[element.attr("id")].append(element)
        return ids

    def _rivals(self, name: str, means: str) -> list[css.Rule]:
        """The rules that mention `name` and set `means` to something visible, one for each selector."""
        if (name, means) not in self._rivals_found and len(self._rivals_found) < _MOST_SEARCHES:
            written = name[:1] + re.sub(r"[^\w-]", r"\\\g<0>", name[1:])
            rules = (rule for rule in self._sheet.rules_naming(written) if means in rule.body)
            singles = (
                css.Rule(selector, rule.body, rule.position)
                for rule in rules
                for selector in rule.selectors()
                if written in selector and name in _names(selector) and _sets_visible(selector, rule.body, means)
            )
            self._rivals_found[name, means] = list(islice(singles, _MOST_RULES_PER_NAME)) if name else []
        return self._rivals_found.get((name, means), [])


def _names(selector: str) -> list[str]:
    names = _NAME.findall(_ATTRIBUTE.sub("", selector) if "[" in selector else selector)
    return [css.unescape(name) for name in names] if "\\" in selector else names


def _subject(selector: str) -> str:
    return _COMBINATOR.split(_ATTRIBUTE.sub("", selector.strip()))[-1]


def _is_short(selector: str) -> bool:
    return len(_COMBINATOR.split(selector.strip())) <= _MOST_COMPOUNDS


def _specificity(selector: str) -> tuple[int, int]:
    return selector.count("#"), selector.count(".") + selector.count("[") + selector.count(":")


def _sets_visible(selector: str, body: str, means: str) -> bool:
    style = css.declarations(body)
    return means in style and not css.hiding_property(style) and not re.search("::|:before|:after", selector)


def _overrides(rule: css.Rule, hiding: css.Rule, means: str) -> bool:
    return _rank(rule, means) > _rank(hiding, means)


def _rank(rule: css.Rule, means: str) -> tuple[bool, tuple[int, int], int]:
    is_important = "!" in rule.body and css.declarations(rule.body).get(means, "").endswith("!")
    return is_important, _specificity(rule.selector), rule.position


def _matches(element: Element, selector: str) -> bool:
    try:
        return "(" not in selector and "~" not in selector and _is_short(selector) and element.matches(selector)
    except SelectorSyntaxError:
        return False
