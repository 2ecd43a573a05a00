"""Lengths and colours as numbers."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from fetchwell.convert.html.css.colour_names import NAMED

FONT_PIXELS = 16
_NUMBER = r"[-+]?(?:\d{1,12}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?"
_QUANTITY = re.compile(rf"({_NUMBER})([a-z]*|%)")
_CALCULATION = re.compile(r"calc\(\s*(\S+?)\s*(?:([-+*/])\s*(\S+?)\s*)?\)")
_FUNCTION = re.compile(r"(?<![\w-])([\w-]++)\(([^()]*+)\)")
_ABSOLUTE = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "vw": 10, "vh": 10}
_LONGEST_VALUE = 200
_FULL_LIGHTNESS = {"lab": 100, "lch": 100, "oklab": 1, "oklch": 1}


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1


def pixels(value: str, *, font: float = FONT_PIXELS, whole: float = 1000) -> float | None:
    """A length, given the size of the font and of 100%. It is None for any other value."""
    if not value:
        return None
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
    digits = value[1:] if value.startswith("#") else NAMED.get(value)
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
    if name == "color" and arguments[0] in ("srgb", "display-p3") and len(arguments) > 3:
        red, green, blue = (255 * (fraction(channel) or 0) for channel in arguments[1:4])
        return Colour(red, green, blue, alpha)
    if (level := _grey_level(name, arguments)) is not None:
        return Colour(level, level, level, alpha)
    return Colour(0, 0, 0, 0) if alpha == 0 else None


def _grey_level(space: str, arguments: list[str]) -> float | None:
    """For a colour without hue in one of the spaces that give its lightness first. It is near enough to compare."""
    if space == "hwb":
        white, black = (pixels(part, whole=100) or 0 for part in arguments[1:3])
        return 255 * white / (white + black) if white + black >= 100 else None
    if not (full := _FULL_LIGHTNESS.get(space)) or (lightness := pixels(arguments[0], whole=full)) is None:
        return None
    tints = arguments[1:2] if space.endswith("ch") else arguments[1:3]
    return 255 * min(lightness / full, 1) if all(fraction(tint) == 0 for tint in tints) else None


def _hexadecimal(digits: str) -> Colour | None:
    if len(digits) in (3, 4):
        digits = "".join(digit * 2 for digit in digits)
    if not re.fullmatch("[0-9a-f]{6}(?:[0-9a-f]{2})?", digits):
        return None
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return Colour(red, green, blue, alpha / 255)
