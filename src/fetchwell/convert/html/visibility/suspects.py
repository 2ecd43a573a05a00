"""The elements that are given a declaration which may hide them. Whether it prevails is for the cascade to say."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import islice, product, starmap

from turbohtml import Element
from turbohtml.cssom import StyleDeclaration

from fetchwell.convert.html.css.cascade import Cascade, substituted
from fetchwell.convert.html.css.sheet import Rule
from fetchwell.convert.html.css.syntax import declarations
from fetchwell.convert.html.css.values import MATHS
from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.visibility.properties import HIDING
from fetchwell.core.patterns import lazy_pattern

_HIDING_VALUE = r"none|hidden|transparent|(?:0|[0-4]px|-\d{3,}(?:px|r?em|v[wh]))(?=\s*+[;!])"
_DEFINED = lazy_pattern(rf"(--(?<![\w-]--)[\w-]++)\s*+:\s*+({_HIDING_VALUE})")
_WORKED_OUT = rf"(?:{MATHS})\((?:[-0]|[^;%v]{{1,200}}+;)"
"""A sum with a share of the screen or a variable in it is nearly always for the layout."""
_NAME = lazy_pattern(r"--[\w-]++")
_MOST_VARIABLES = 64
_LONGEST_REMEMBERED = 400
_MOST_VALUES = 8
_HARMLESS = "9"
"""Stands for any other variable. It hides nothing, and a product with 0 or a far offset still does."""

_Variables = dict[str, dict[str, None]]
"""The values given to each custom property that might hide text, if they reach the right property."""


@cache
def _hints() -> re.Pattern[str]:
    """Where a declaration starts that may hide text. Names are grouped by their initials, which is twice as fast."""
    by_initial: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, hiding in HIDING.items():
        by_initial[name[0]][hiding.hint].append(name[1:])
    groups = (f"{initial}(?:{'|'.join(starmap(_opening, by_hint.items()))})" for initial, by_hint in by_initial.items())
    return re.compile(rf";\s*+(?:{'|'.join(groups)}|--[\w-]++\s*+:\s*+(?:{_HIDING_VALUE}))")


def _opening(hint: str, names: list[str]) -> str:
    return rf"(?:{'|'.join(names)})\s*+:\s*+(?:(?:var\([\w-]++,\s*+)?(?:{hint})|{_WORKED_OUT})"


def find_suspects(cascade: Cascade, by_style: dict[str, list[Element]]) -> list[tuple[Element, str]]:
    """Each with the property. `by_style` has the page's elements by their `style` attributes, in lower case."""
    if cascade.sheet.is_empty and not by_style:
        return []
    hinted = [block for block in by_style if "/*" in block or "\\" in block or _hints().search(f";{block};")]
    rules = list(filter(cascade.lasting_selectors, cascade.sheet.rules_declaring(_hints())))
    variables: _Variables = {}
    for block in (*hinted, *(rule.block for rule in rules)):
        if "--" in block:
            _note_variables(block.lower(), variables)
    rules += _uses(cascade, variables)
    hinted += [
        block
        for block in (by_style if variables else ())
        if "var(" in block and not variables.keys().isdisjoint(_NAME.findall(block))
    ]

    properties = Memo(partial(_hiding_properties, cascade, variables))
    suspects = [suspect for block in dict.fromkeys(hinted) for suspect in product(by_style[block], properties[block])]
    by_property = defaultdict(list)
    for rule in {rule.position: rule for rule in rules}.values():
        for name in properties[rule.block]:
            by_property[name].append(rule)
    for name, found in by_property.items():
        suspects += product(cascade.select(found), [name])
    return suspects


def _note_variables(block: str, variables: _Variables) -> None:
    for variable, value in _DEFINED.findall(f"{block};"):
        variables.setdefault(variable, {})[value] = None


def _uses(cascade: Cascade, variables: _Variables) -> Iterator[Rule]:
    """The rules that give one of these variables to a property, directly or through others, which are added."""
    pending = list(variables)
    for variable in islice(pending, _MOST_VARIABLES):
        for rule in filter(cascade.lasting_selectors, cascade.sheet.rules_using(variable)):
            yield rule
            style = cascade.declarations[rule.block]
            for alias in (name for name in style if name.startswith("--") and style[name] == f"var({variable})"):
                pending += [] if alias in variables else [alias]
                variables.setdefault(alias, {}).update(dict.fromkeys(_values(variables, variable)))


def _hiding_properties(cascade: Cascade, variables: _Variables, block: str) -> list[str]:
    if "var(" not in block and len(block) <= _LONGEST_REMEMBERED:
        return _remembered(block)
    return _judge(cascade.declarations[block], variables)


@lru_cache(maxsize=2048)  # blocks such as `display:none` recur on every page
def _remembered(block: str) -> list[str]:
    return _judge(declarations(block), {})


def _judge(style: StyleDeclaration, variables: _Variables) -> list[str]:
    return [name for name in style if name in HIDING and _may_hide(name, style[name], variables)]


def _may_hide(name: str, value: str, variables: _Variables) -> bool:
    """Sheets set many variables to 0 that end up in a margin, where it hides nothing."""
    if "var(" not in value:
        return HIDING[name].hides(value)
    choices = {choice for variable in _NAME.findall(value) for choice in _values(variables, variable)}
    if not choices and "," not in value:
        return False
    if len(choices) >= _MOST_VALUES or len(value) > _LONGEST_REMEMBERED:
        return True

    def filled(choice: str | None) -> str:
        def fill(variable: str, fallback: str) -> str:
            own = _values(variables, variable) if choice else []
            return choice if choice and choice in own else next(iter(own), fallback or _HARMLESS)

        return substituted(value, fill)

    return any(HIDING[name].hides(filled(choice)) for choice in (None, *choices))


def _values(variables: _Variables, variable: str) -> list[str]:
    return list(islice(variables.get(variable, ()), _MOST_VALUES))
