"""Lengths as numbers, and the parts of a value."""

import re
from functools import lru_cache

from fetchwell.core.patterns import lazy_pattern

FONT_PIXELS = 16
LONGEST_VALUE = 200
MATHS = "calc|min|max|clamp"
_NUMBER = r"[-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?"
_QUANTITY = lazy_pattern(rf"({_NUMBER})([a-z]*|%)")
_INNERMOST = lazy_pattern(rf"(?<![\w-])({MATHS}|)\(([^()]*+)\)")
_BRACKETS = r"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))*+\)"
_WORD = lazy_pattern(rf"(?:[^\s,/()]++|{_BRACKETS})++")
_ITEM = lazy_pattern(rf"(?:[^,()]++|{_BRACKETS})++")
_FUNCTION = lazy_pattern(rf"(?<![\w-])([\w-]++)({_BRACKETS})")
_ABSOLUTE = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "vw": 10, "vh": 10}


def pixels(value: str, *, font: float = FONT_PIXELS, whole: float = 1000) -> float | None:
    """A length, given the size of the font and of 100%. It is None for any other value."""
    return _pixels(value, font, whole) if 0 < len(value) <= LONGEST_VALUE else None


@lru_cache(maxsize=1024)
def _pixels(value: str, font: float, whole: float) -> float | None:
    units = {**_ABSOLUTE, "em": font, "rem": font, "ex": font / 2, "ch": font / 2, "%": whole / 100}
    try:
        while "(" in value and (found := _INNERMOST.search(value)):
            number = _chosen(found[1], [_sum(argument, units) for argument in found[2].split(",")])
            value = f"{value[: found.start()]}{number:e}{value[found.end() :]}"
        return _quantity(value, units)
    except (ValueError, KeyError, ZeroDivisionError):
        return None


def _chosen(function: str, numbers: list[float]) -> float:
    if function == "clamp":
        least, wanted, most = numbers
        return max(least, min(wanted, most))
    return max(numbers) if function == "max" else min(numbers)


def _sum(text: str, units: dict[str, float]) -> float:
    """A plus or a minus is an operator only between spaces."""
    parts = re.split(r"\s*+([*/]|(?<=\s)[-+](?=\s))\s*+", text.strip())
    terms = [_quantity(parts[0], units)]
    for operator, operand in zip(parts[1::2], parts[2::2], strict=True):
        number = _quantity(operand, units)
        if operator in "*/":
            terms[-1] *= number if operator == "*" else 1 / number
        else:
            terms.append(number if operator == "+" else -number)
    return sum(terms)


def _quantity(text: str, units: dict[str, float]) -> float:
    if (found := _QUANTITY.fullmatch(text)) is None:
        raise ValueError(text)
    return float(found[1]) * units[found[2]]


def fraction(value: str) -> float | None:
    """`0.5` or `50%`."""
    return pixels(value, whole=1)


def words(value: str) -> list[str]:
    """What stands between spaces, commas and slashes. A function is one word, with all that is inside it."""
    return _WORD.findall(value)


def items(value: str) -> list[list[str]]:
    """The words of each item of a list with commas."""
    return [words(item) for item in _ITEM.findall(value)]


def functions(value: str) -> list[tuple[str, list[str]]]:
    """The name and the arguments of each outermost function in a value."""
    return [(name, words(arguments[1:-1])) for name, arguments in _FUNCTION.findall(value)]
