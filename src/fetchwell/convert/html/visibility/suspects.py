"""The elements that are given a declaration which may hide them. Whether it prevails is for the cascade to say."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from turbohtml import Element
from turbohtml.cssom import StyleDeclaration

from fetchwell.convert.html.css.cascade import Cascade
from fetchwell.convert.html.css.sheet import Rule
from fetchwell.convert.html.css.syntax import declarations
from fetchwell.convert.html.visibility.properties import HIDING

_HIDING_VALUE = r"(?=\s*+:\s*+(?:none|hidden|transparent|(?:0|[0-4]px|-\d{3,}px)\s*+[;!]))"
_DEFINED = re.compile(rf"(--(?<![\w-]--)[\w-]++){_HIDING_VALUE}")
_MOST_VARIABLES = 64
_LONGEST_REMEMBERED = 400


@cache
def _hints() -> re.Pattern[str]:
    """Where a declaration starts that may hide text. Names are grouped by their initials, which is twice as fast."""
    by_initial = defaultdict(list)
    for name, hiding in HIDING.items():
        value = rf"(?:var\([\w-]++,\s*+)?(?:{hiding.hint})|calc\([-0]|[a-z]*+\\"
        by_initial[name[0]].append(rf"{name[1:]}\s*+:\s*+(?:{value})")
    groups = (f"{initial}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())
    return re.compile(rf";\s*+(?:{'|'.join(groups)}|--[\w-]++{_HIDING_VALUE})")


def find_suspects(cascade: Cascade, by_style: dict[str, list[Element]]) -> list[tuple[Element, str]]:
    """Each with the property. `by_style` has the page's elements by their `style` attributes, in lower case."""
    suspects: list[tuple[Element, str]] = []
    variables: dict[str, None] = {}
    for block, elements in by_style.items():
        if "/*" in block or "\\" in block or _hints().search(f";{block};"):
            suspects += product(elements, [*_hiding_properties(cascade, block), *_properties_with(cascade, ",", block)])
            variables |= dict.fromkeys(_DEFINED.findall(f"{block};"))
    rules = defaultdict(list)
    for rule in _rules_in_use(cascade, _hints()):
        for name in _hiding_properties(cascade, rule.block):
            rules[name].append(rule)
        if "--" in rule.block:
            variables |= dict.fromkeys(_DEFINED.findall(f"{rule.block.lower()};"))
            for name in _properties_with(cascade, ",", rule.block):
                rules[name].append(rule)
    hiding = list(variables)
    for variable, rule in _uses(cascade, hiding):
        for name in _properties_with(cascade, variable, rule.block):
            rules[name].append(rule)
    for block, variable in product([block for block in by_style if "var(" in block], hiding[:_MOST_VARIABLES]):
        suspects += product(by_style[block], _properties_with(cascade, variable, block) if variable in block else ())
    for name, found in rules.items():
        suspects += product(cascade.select(found), [name])
    return suspects


def _rules_in_use(cascade: Cascade, pattern: re.Pattern[str]) -> Iterator[Rule]:
    return filter(cascade.lasting_selectors, cascade.sheet.rules_declaring(pattern))


def _uses(cascade: Cascade, variables: list[str]) -> Iterator[tuple[str, Rule]]:
    """The rules that give one of these variables to a property, directly or through others, which are added."""
    for variable in islice(variables, _MOST_VARIABLES):
        for rule in filter(cascade.lasting_selectors, cascade.sheet.rules_using(variable)):
            yield variable, rule
            style = cascade.declarations[rule.block]
            aliases = [name for name in style if name.startswith("--") and style[name] == f"var({variable})"]
            variables += [name for name in aliases if name not in variables[:_MOST_VARIABLES]]


def _properties_with(cascade: Cascade, text: str, block: str) -> list[str]:
    """Those that may hide, and whose values have variables and this text."""
    if "var(" not in block:
        return []
    style = cascade.declarations[block]
    return [name for name in style if name in HIDING and "var(" in style[name] and text in style[name]]


def _hiding_properties(cascade: Cascade, block: str) -> list[str]:
    return _remembered(block) if len(block) <= _LONGEST_REMEMBERED else _judge(cascade.declarations[block])


@lru_cache(maxsize=2048)  # blocks such as `display:none` recur on every page
def _remembered(block: str) -> list[str]:
    return _judge(declarations(block))


def _judge(style: StyleDeclaration) -> list[str]:
    return [name for name in style if name in HIDING and HIDING[name].hides(style[name])]
