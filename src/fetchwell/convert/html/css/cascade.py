"""The value that a page's own styles give a property of an element.

`turbohtml.cssom.computed_style` knows neither at-rules, custom properties nor clipping, and reads every rule. Here
nothing is parsed or matched until a question needs it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from turbohtml import Document, Element
from turbohtml.cssom import StyleDeclaration
from turbohtml.query import escape_identifier

from fetchwell.convert.html.css.media import Reach
from fetchwell.convert.html.css.selectors import Selector, from_subject, matches, possible_selectors, split_list
from fetchwell.convert.html.css.sheet import Rule, Sheet, Sources
from fetchwell.convert.html.css.syntax import declarations
from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.tree import Classes, lineage
from fetchwell.core.patterns import lazy_pattern

_VARIABLE = lazy_pattern(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]++|\([^()]*+\))*+))?\)")
# These bound the work for each element and on the whole sheet, so that time stays in proportion to the page.
DEEPEST_INHERITANCE = 64
_MOST_RULES_PER_KEY = 64
_MOST_SEARCHES = 512
_MOST_SUBSTITUTIONS = 4
_LONGEST_VALUE = 500


class Setting(NamedTuple):
    """One declaration, and where it stands in the cascade."""

    rank: tuple[bool, bool, bool, tuple[int, int, int], int]
    """Whether it is important, inline and in the stronger layer; then its specificity and its position."""
    value: str
    selector: Selector
    is_lasting: bool = True
    """Whether it holds on every screen and in every state."""


_RANK = attrgetter("rank")
_INLINE = Selector("*")
_Markup = tuple[str, str | None, str | None]
"""An element's tag, classes and id."""


class Cascade:
    def __init__(self, sources: Sources, document: Document, classes: Classes) -> None:
        self.sheet = Sheet(sources.texts, classes.names)
        self.links, self.is_complete = sources.links, sources.is_complete
        self.declarations = Memo(declarations)
        self._document, self._classes = document, classes
        self._possible = Memo(partial(possible_selectors, classes=classes.names))
        self._lists, self._selectors = Memo(split_list), Memo(Selector)
        self._selected: dict[str, dict[tuple[str, int], tuple[Selector, Rule]]] = defaultdict(dict)
        self._forced: set[str] = set()
        """The properties that a selected rule marks important, and so may take from a `style` attribute."""
        self._named: dict[str, list[tuple[int, str]]] = {}
        self._defined: dict[str, list[Setting]] = {}
        self._settings: dict[tuple[str, str, bool], list[Setting]] = {}
        self._variables: dict[tuple[Element, str], str | None] = {}
        self._markups = Memo(_markup)
        self._subjects: dict[_Markup, list[str]] = {}
        self._ranked: dict[tuple[_Markup, str], list[Setting]] = {}
        self._winners: dict[tuple[Element, str], Setting | None] = {}

    def lasting_selectors(self, rule: Rule) -> list[str]:
        """Those of a rule's selectors that may match something here, if it is a rule for every screen."""
        if rule.context.reach is not Reach.ALWAYS:
            return []
        return self._possible[rule.context.selectors]

    def select(self, rules: Iterable[Rule]) -> list[Element]:
        """The elements that these rules style on every screen, whatever the state of the page."""
        by_key: dict[str, dict[str, None]] = defaultdict(dict)
        for rule in rules:
            if "!" in rule.block:
                self._forced.update(filter((style := self.declarations[rule.block]).important, style))
            for text in self.lasting_selectors(rule):
                selector = self._selectors[text]
                if selector.is_usable and not selector.depends_on_state:
                    by_key[selector.keys[-1]][text] = None
                    self._selected[selector.keys[-1]][text, rule.position] = selector, rule
        return [element for key, texts in by_key.items() for element in self._matching(key, list(texts))]

    def inline(self, element: Element) -> StyleDeclaration:
        return self.declarations[element.attr("style") or ""]

    def value(self, element: Element, name: str) -> str:
        """What is set on the element itself for every screen and state, or the empty string."""
        value = winner.value if (winner := self._winner(element, name)) else ""
        return substituted(value, partial(self._variable, element)) if "var(" in value else value

    def may_change(self, element: Element, name: str, is_wanted: Callable[[str], bool]) -> bool:
        """Whether the property gets a wanted value on some screens, or after a click or a hover."""
        winner = self._winner(element, name)
        if winner is None or winner.selector is _INLINE:
            return False
        # `.panel.open` is a state of `.panel`, although nothing on the page may be `.open` yet.
        own = next(reversed(winner.selector.names), "")
        states = () if own in winner.selector.keys else self._settings_naming(name, own)
        return any(
            matches(element, rival.selector.in_any_state(self._classes.names if own in rival.selector.names else None))
            for rival in chain(self._candidates(element, name), states)
            if rival.rank > winner.rank and is_wanted(rival.value)
        )

    def _variable(self, element: Element, name: str, fallback: str) -> str:
        passed, value = [], None
        for holder in lineage(element, DEEPEST_INHERITANCE):
            if (holder, name) in self._variables:
                value = self._variables[holder, name]
                break
            passed.append((holder, name))
            defined = (found.value for found in self._definitions(name) if matches(holder, found.selector.text))
            if value := self.inline(holder).get(name) or next(defined, None):
                break
        self._variables.update(dict.fromkeys(passed, value))
        return value[:_LONGEST_VALUE] if value else "unknown" if self.links else fallback

    def _definitions(self, variable: str) -> list[Setting]:
        """The strongest first."""
        if variable not in self._defined and len(self._defined) < _MOST_SEARCHES:
            rules = self.sheet.rules_defining(variable)
            entries = ((self._selectors[text], rule) for rule in rules for text in self.lasting_selectors(rule))
            found = (self._setting(variable, selector, rule) for selector, rule in entries if selector.is_usable)
            lasting = islice((setting for setting in found if setting and setting.is_lasting), _MOST_RULES_PER_KEY)
            self._defined[variable] = sorted(lasting, key=_RANK, reverse=True)
        return self._defined.get(variable, [])

    def _winner(self, element: Element, name: str) -> Setting | None:
        if (element, name) not in self._winners:
            winner = None
            if (block := element.attr("style")) and (value := (own := self.declarations[block]).get(name)):
                winner = Setting((own.important(name), True, True, (0, 0, 0), 0), value, _INLINE)
            is_contested = winner is None or name in self._forced
            for setting in self._candidates(element, name) if is_contested else ():
                if winner is not None and setting.rank <= winner.rank:
                    break
                if setting.is_lasting and matches(element, setting.selector.text):
                    winner = setting
            self._winners[element, name] = winner
        return self._winners[element, name]

    def _candidates(self, element: Element, name: str) -> list[Setting]:
        """The strongest first."""
        if self.sheet.is_empty:
            return []
        markup = self._markups[element]
        if (markup, name) not in self._ranked:
            keys = self._keys_in_sheet(markup)
            found = [setting for key in keys for setting in self._settings_naming(name, key, is_subject=True)]
            self._ranked[markup, name] = sorted(found, key=_RANK, reverse=True)
        return self._ranked[markup, name]

    def _keys_in_sheet(self, markup: _Markup) -> list[str]:
        """Those of an element's tag, classes and id that some rule names."""
        tag, classes, identifier = markup
        if markup not in self._subjects:
            keys = ["", tag, *[f".{own}" for own in (classes or "").split()]]
            keys += [] if identifier is None else [f"#{identifier}"]
            self._subjects[markup] = [key for key in keys if key in self._selected or self._blocks_naming(key)]
        return self._subjects[markup]

    def _settings_naming(self, name: str, key: str, *, is_subject: bool = False) -> list[Setting]:
        """The settings of a property whose selectors have this class, id or tag, the later ones first."""
        if (name, key, is_subject) not in self._settings:
            found = (
                self._setting(name, selector, rule)
                for selector, rule in self._entries(name, key, is_subject)
                if selector.is_usable and key in (selector.keys if is_subject else selector.names)
            )
            self._settings[name, key, is_subject] = list(islice(filter(None, found), _MOST_RULES_PER_KEY))
        return self._settings[name, key, is_subject]

    def _entries(self, name: str, key: str, is_subject: bool) -> Iterator[tuple[Selector, Rule]]:
        yield from reversed(self._selected.get(key, {}).values())  # no search finds `[data-x]`, or `& { }` in a rule
        for position, block in reversed(self._blocks_naming(key)):
            if name in block and (rule := self.sheet.rule_at(position)):
                written = _as_written(key)
                for text in self._lists[rule.context.selectors]:
                    if written in (from_subject(text) if is_subject else text):
                        yield self._selectors[text], rule

    def _blocks_naming(self, key: str) -> list[tuple[int, str]]:
        if key and key not in self._named and len(self._named) < _MOST_SEARCHES:
            self._named[key] = self.sheet.blocks_naming(_as_written(key))
        return self._named.get(key, [])

    def _setting(self, name: str, selector: Selector, rule: Rule) -> Setting | None:
        style = self.declarations[rule.block]
        if not (value := style.get(name)):
            return None
        is_important = style.important(name)
        rank = (is_important, False, rule.context.is_layered == is_important, selector.specificity, rule.position)
        return Setting(rank, value, selector, rule.context.reach is Reach.ALWAYS and not selector.depends_on_state)

    def _matching(self, key: str, selectors: list[str]) -> list[Element]:
        tried = selectors[:_MOST_RULES_PER_KEY]
        if not key.startswith((".", "#")):
            return [found for text in ([key] if key in selectors else tried) for found in self._search(text)]
        named = self._classes.named(key[1:]) if key[0] == "." else self._ids.get(key[1:], [])
        return named if key in selectors else [found for found in named if any(matches(found, text) for text in tried)]

    def _search(self, selector: str) -> list[Element]:
        try:
            return self._document.select(selector)
        except (ValueError, RecursionError):
            return []

    @cached_property
    def _ids(self) -> dict[str | None, list[Element]]:
        ids = defaultdict(list)
        for element in self._document.select("[id]"):
            ids[element.attr("id")].append(element)
        return ids


def substituted(value: str, lookup: Callable[[str, str], str]) -> str:
    """With each `var()` replaced by what `lookup` gives for its name and its fallback."""
    for _ in range(_MOST_SUBSTITUTIONS):
        if "var(" not in value:
            break
        value = _VARIABLE.sub(lambda found: lookup(found[1], (found[2] or "").strip()), value[:_LONGEST_VALUE])
    return value


def _markup(element: Element) -> _Markup:
    return element.tag, element.attr("class"), element.attr("id")


def _as_written(key: str) -> str:
    return key[0] + escape_identifier(key[1:]) if key.startswith((".", "#")) else key
