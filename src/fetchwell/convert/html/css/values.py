"""Lengths and colours as numbers."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

FONT_PIXELS = 16
_NUMBER = r"[-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?"
_QUANTITY = re.compile(rf"({_NUMBER})([a-z]*|%)")
_CALCULATION = re.compile(r"calc\(\s*(\S+?)\s*(?:([-+*/])\s*(\S+?)\s*)?\)")
_FUNCTION = re.compile(r"(?<![\w-])([\w-]++)\(([^()]*+)\)")
_ABSOLUTE = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "vw": 10, "vh": 10}
_LONGEST_VALUE = 200
_NAMED = {
    "transparent": "0000",
    "white": "fff",
    "snow": "fffafa",
    "ivory": "fffff0",
    "ghostwhite": "f8f8ff",
    "whitesmoke": "f5f5f5",
    "black": "000",
    "gray": "808080",
    "grey": "808080",
    "silver": "c0c0c0",
    "navy": "000080",
    "red": "f00",
    "green": "008000",
    "blue": "00f",
    "yellow": "ff0",
    "beige": "f5f5dc",
}


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1


def pixels(value: str, *, font: float = FONT_PIXELS, whole: float = 1000) -> float | None:
    """A length, given the size of the font and of 100%. It is None for any other value."""
    if found := _QUANTITY.fullmatch(value):
        unit = {"em": font, "rem": font, "ex": font / 2, "ch": font / 2, "%": whole / 100}.get(found[2])
        unit = _ABSOLUTE.get(found[2]) if unit is None else unit
        return None if unit is None else float(found[1]) * unit
    found = _CALCULATION.fullmatch(value) if len(value) <= _LONGEST_VALUE else None
    if found is None or "(" in value[5:]:
        return None
    left, right = (pixels(operand or "0", font=font, whole=whole) for operand in found.group(1, 3))
    if left is None or right is None:
        return None
    return {"-": left - right, "*": left * right, "/": left / (right or 1)}.get(found[2], left + right)


def fraction(value: str) -> float | None:
    """`0.5` or `50%`."""
    return pixels(value, whole=1)


def functions(value: str) -> list[tuple[str, list[str]]]:
    """The name and the arguments of each function in a value."""
    return [(name, re.findall(r"[^\s,/]+", arguments)) for name, arguments in _FUNCTION.findall(value)]


def colour(value: str) -> Colour | None:
    return _colour(value) if 0 < len(value) <= _LONGEST_VALUE else None


@lru_cache(maxsize=1024)
def _colour(value: str) -> Colour | None:
    digits = value[1:] if value.startswith("#") else _NAMED.get(value)
    if digits is not None:
        return _hexadecimal(digits)
    if not _FUNCTION.fullmatch(value):
        return None
    ((name, arguments),) = functions(value)
    alpha = fraction(arguments[-1]) if len(arguments) > 3 and (name != "color" or "/" in value) else 1
    if alpha is None or len(arguments) < 3:
        return None
    if name in ("rgb", "rgba"):
        red, green, blue = (pixels(channel, whole=255) or 0 for channel in arguments[:3])
        return Colour(red, green, blue, alpha)
    if name in ("hsl", "hsla"):
        hue, saturation, lightness = (pixels(part.removesuffix("deg"), whole=100) or 0 for part in arguments[:3])
        red, green, blue = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
        return Colour(255 * red, 255 * green, 255 * blue, alpha)
    return Colour(0, 0, 0, 0) if alpha == 0 else None


def _hexadecimal(digits: str) -> Colour | None:
    if len(digits) in (3, 4):
        digits = "".join(digit * 2 for digit in digits)
    if not re.fullmatch("[0-9a-f]{6}(?:[0-9a-f]{2})?", digits):
        return None
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return Colour(red, green, blue, alpha / 255)
