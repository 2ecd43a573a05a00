"""The elements that are given a declaration which may hide them. Whether it prevails is for the cascade to say."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from turbohtml import Element
from turbohtml.cssom import StyleDeclaration

from fetchwell.convert.html.css.cascade import Cascade, substituted
from fetchwell.convert.html.css.sheet import Rule
from fetchwell.convert.html.css.syntax import declarations
from fetchwell.convert.html.visibility.properties import HIDING

_HIDING_VALUE = r"none|hidden|transparent|(?:0|[0-4]px|-\d{3,}px)(?=\s*+[;!])"
_DEFINED = re.compile(rf"(--(?<![\w-]--)[\w-]++)\s*+:\s*+({_HIDING_VALUE})")
_NAME = re.compile(r"--[\w-]++")
_MOST_VARIABLES = 64
_LONGEST_REMEMBERED = 400
_MOST_VALUES = 8

_Variables = dict[str, dict[str, None]]
"""The values given to each custom property that might hide text, if they reach the right property."""


@cache
def _hints() -> re.Pattern[str]:
    """Where a declaration starts that may hide text. Names are grouped by their initials, which is twice as fast."""
    by_initial = defaultdict(list)
    for name, hiding in HIDING.items():
        value = rf"(?:var\([\w-]++,\s*+)?(?:{hiding.hint})|calc\([-0]|[a-z]*+\\"
        by_initial[name[0]].append(rf"{name[1:]}\s*+:\s*+(?:{value})")
    groups = (f"{initial}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())
    return re.compile(rf";\s*+(?:{'|'.join(groups)}|--[\w-]++\s*+:\s*+(?:{_HIDING_VALUE}))")


def find_suspects(cascade: Cascade, by_style: dict[str, list[Element]]) -> list[tuple[Element, str]]:
    """Each with the property. `by_style` has the page's elements by their `style` attributes, in lower case."""
    suspects: list[tuple[Element, str]] = []
    variables: _Variables = {}
    for block, elements in by_style.items():
        if "/*" in block or "\\" in block or _hints().search(f";{block};"):
            _note_variables(block, variables)
            names = (*_hiding_properties(cascade, block), *_properties_with(cascade, ",", block, variables))
            suspects += product(elements, names)
    rules = defaultdict(list)
    for rule in _rules_in_use(cascade, _hints()):
        for name in _hiding_properties(cascade, rule.block):
            rules[name].append(rule)
        if "--" in rule.block:
            _note_variables(rule.block.lower(), variables)
            for name in _properties_with(cascade, ",", rule.block, variables):
                rules[name].append(rule)
    for variable, rule in list(_uses(cascade, variables)):
        for name in _properties_with(cascade, variable, rule.block, variables):
            rules[name].append(rule)
    for block, variable in product([block for block in by_style if "var(" in block], list(variables)[:_MOST_VARIABLES]):
        if variable in block:
            suspects += product(by_style[block], _properties_with(cascade, variable, block, variables))
    for name, found in rules.items():
        suspects += product(cascade.select(found), [name])
    return suspects


def _rules_in_use(cascade: Cascade, pattern: re.Pattern[str]) -> Iterator[Rule]:
    return filter(cascade.lasting_selectors, cascade.sheet.rules_declaring(pattern))


def _note_variables(block: str, variables: _Variables) -> None:
    for variable, value in _DEFINED.findall(f"{block};"):
        variables.setdefault(variable, {})[value] = None


def _uses(cascade: Cascade, variables: _Variables) -> Iterator[tuple[str, Rule]]:
    """The rules that give one of these variables to a property, directly or through others, which are added."""
    pending = list(variables)
    for variable in islice(pending, _MOST_VARIABLES):
        for rule in filter(cascade.lasting_selectors, cascade.sheet.rules_using(variable)):
            yield variable, rule
            style = cascade.declarations[rule.block]
            for alias in (name for name in style if name.startswith("--") and style[name] == f"var({variable})"):
                pending += [] if alias in variables else [alias]
                variables.setdefault(alias, {}).update(dict.fromkeys(_values(variables, variable)))


def _properties_with(cascade: Cascade, text: str, block: str, variables: _Variables) -> list[str]:
    """Those that may hide by their variables, and whose values have this text."""
    if "var(" not in block:
        return []
    style = cascade.declarations[block]
    names = [name for name in style if name in HIDING and "var(" in style[name] and text in style[name]]
    return [name for name in names if _may_hide(name, style[name], variables)]


def _may_hide(name: str, value: str, variables: _Variables) -> bool:
    """Sheets set many variables to 0 that end up in a margin, where it hides nothing."""
    choices = {choice for variable in _NAME.findall(value) for choice in _values(variables, variable)}
    if len(choices) >= _MOST_VALUES or len(value) > _LONGEST_REMEMBERED:
        return True

    def filled(choice: str | None) -> str:
        def fill(variable: str, fallback: str) -> str:
            own = _values(variables, variable) if choice else []
            return choice if choice and choice in own else next(iter(own), fallback or "1")  # 1 keeps a product's value

        return substituted(value, fill)

    return any(HIDING[name].hides(filled(choice)) for choice in (None, *choices))


def _values(variables: _Variables, variable: str) -> list[str]:
    return list(islice(variables.get(variable, ()), _MOST_VALUES))


def _hiding_properties(cascade: Cascade, block: str) -> list[str]:
    return _remembered(block) if len(block) <= _LONGEST_REMEMBERED else _judge(cascade.declarations[block])


@lru_cache(maxsize=2048)  # blocks such as `display:none` recur on every page
def _remembered(block: str) -> list[str]:
    return _judge(declarations(block))


def _judge(style: StyleDeclaration) -> list[str]:
    return [name for name in style if name in HIDING and HIDING[name].hides(style[name])]
