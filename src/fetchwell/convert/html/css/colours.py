"""Colours as numbers."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from fetchwell.convert.html.css.colour_names import NAMED
from fetchwell.convert.html.css.values import LONGEST_VALUE, fraction, functions, items, pixels, words

_FULL_LIGHTNESS = {"lab": 100, "lch": 100, "oklab": 1, "oklch": 1}


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1


def colour(value: str) -> Colour | None:
    return _colour(value) if 0 < len(value) <= LONGEST_VALUE else None


@lru_cache(maxsize=1024)
def _colour(value: str) -> Colour | None:
    digits = value[1:] if value.startswith("#") else NAMED.get(value)
    if digits is not None:
        return _hexadecimal(digits)
    if not value.endswith(")") or len(words(value)) != 1 or len(found := functions(value)) != 1:
        return None
    ((name, arguments),) = found
    if name == "light-dark":
        return colour("".join(arguments[:1]))
    if name == "color-mix":
        return _mixed(items(value.removeprefix(name)[1:-1]))
    alpha = fraction(arguments[-1]) if len(arguments) > 3 and (name != "color" or "/" in value) else 1
    if alpha is None or len(arguments) < 3:
        return None
    if arguments[0] == "from":  # its channels are worked out from another colour's
        return Colour(0, 0, 0, 0) if alpha == 0 else None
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


def _mixed(arguments: list[list[str]]) -> Colour | None:
    """Mixed in sRGB, whatever space is named. That is near enough to compare."""
    parts = [part for part in arguments if part[:1] != ["in"]]
    if len(parts) != 2:
        return None
    colours = [colour("".join(word for word in part if not word.endswith("%"))) for part in parts]
    given = [fraction("".join(word for word in part if word.endswith("%"))) for part in parts]
    shares = [own if own is not None else 0.5 if other is None else 1 - other for own, other in (given, given[::-1])]
    # A colour that we cannot work out, such as `currentcolor`, may be opaque.
    weights = [share * (part.alpha if part else 1) for part, share in zip(colours, shares, strict=True)]
    if sum(weights) <= 0:
        return Colour(0, 0, 0, 0)
    first, second = colours
    if first is None or second is None:
        return None
    lean = weights[1] / sum(weights)
    red, green, blue = (one + lean * (other - one) for one, other in zip(first[:3], second[:3], strict=True))
    return Colour(red, green, blue, sum(weights) / max(sum(shares), 1))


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
