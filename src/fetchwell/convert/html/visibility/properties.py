"""The declarations that make text invisible. Colours are judged in `contrast`."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fetchwell.convert.html.css.colours import colour
from fetchwell.convert.html.css.values import MATHS, fraction, functions, pixels, words
from fetchwell.core.patterns import lazy_pattern

Lookup = Callable[[str], str]
"""The value of one of an element's properties, or the empty string."""

FAINTEST = 0.05
SMALLEST_FONT = 4
_POSITIONED = ("absolute", "fixed", "relative")
_OUT_OF_FLOW = ("absolute", "fixed")
_WIDTHS = ("width", "max-width", "inline-size", "max-inline-size")
_SIZES = (*_WIDTHS, "height", "max-height", "block-size", "max-block-size")
_EDGE_ON = ("90deg", "-90deg", "270deg", "-270deg")
_FONT_SIZE = lazy_pattern(rf"0|[\d.]++[a-z%]++|(?:{MATHS})\(.*", re.DOTALL)


def font_size(value: str) -> str:
    """The size in a value of `font` or `font-size`."""
    return next(filter(_FONT_SIZE.fullmatch, words(value)), value)


def _at_most(limit: float, value: str) -> bool:
    return (length := pixels(value)) is not None and length <= limit


def _is_far(value: str) -> bool:
    return (length := pixels(value)) is not None and not -500 < length < 5000


def _is_far_back(value: str) -> bool:
    """A margin in percent is how old layouts pull a column into place."""
    return not value.endswith("00%") and _at_most(-999, value)


def _is_indented_away(value: str) -> bool:
    return (length := pixels(value)) is not None and abs(length) >= 999


def _is_faint(value: str) -> bool:
    return (share := fraction(value)) is not None and abs(share) <= FAINTEST


def _is_transparent(value: str) -> bool:
    return (ink := colour(value)) is not None and ink.alpha <= FAINTEST


def _is_tiny(value: str) -> bool:
    size = pixels(font_size(value), whole=16)
    return size is not None and 0 <= size <= SMALLEST_FONT


def _clips_all(value: str) -> bool:
    for name, arguments in functions(value):
        lengths = [pixels(argument, whole=100) for argument in arguments]
        if name == "rect" and len(lengths) == 4:
            top, right, bottom, left = lengths
            return any(a is not None and b is not None and b - a <= 1 for a, b in ((top, bottom), (left, right)))
        if name == "inset" and arguments:
            shares = [length or 0 for text, length in zip(arguments, lengths, strict=True) if text[-1] in "%0"]
            top, right, bottom, left = [*shares, shares[1]] if len(shares) == 3 else (shares * 4 + [0] * 4)[:4]
            return len(shares) == len(arguments) and max(top + bottom, left + right) >= 100
        if name == "xywh":
            return 0 in lengths[2:4]
        if name in ("circle", "ellipse"):
            return lengths[:1] == [0]
        if name == "polygon":
            return None not in lengths and 1 in (len(set(lengths[::2])), len(set(lengths[1::2])))
    return False


def _transforms_away(value: str) -> bool:
    for name, arguments in functions(value):
        if name.startswith("scale") and name != "scalez" and any(map(_is_faint, arguments[:2])):
            return True
        if name.startswith("translate") and any(_is_far_back(offset) for offset in arguments[:2] if offset[-1] != "%"):
            return True
        if name in ("translate", "translatex", "translate3d") and any(map(_is_far_right, arguments[:1])):
            return True
        if name in ("rotatex", "rotatey") and "".join(arguments) in _EDGE_ON:
            return True
        if name == "matrix" and len(arguments) == 6 and all(map(_is_faint, arguments[:4])):
            return True
    return False


def _is_far_right(offset: str) -> bool:
    """Far down is another matter: that is where a long list puts its rows."""
    return offset.endswith("px") and (pixels(offset) or 0) > 9000


def _filters_away(value: str) -> bool:
    return any(name == "opacity" and any(map(_is_faint, arguments)) for name, arguments in functions(value))


class Hiding(NamedTuple):
    hint: str
    """How such a value starts. It spares the parser nearly all of a large sheet, and decides nothing."""
    hides: Callable[[str], bool]


_NEARLY_NONE = r"[-+]?(?:0(?!\.[1-9])|\.0|[1-5]%)"
_FEW_PIXELS = r"[0-4](?:\.\d*)?p|0?\.(?:[0-2]|\d+p)|0(?![.\d])|[12]?\d%"
_FAR = r"-\d\d|\d{3,}r?em|\d{3,}v|\d{4}"
_CLEAR = rf"transparent|#\w{{3}}0\b|#\w{{6}}0|color-mix|light-dark|\w+\([^;)]*[,/]\s*(?:{_NEARLY_NONE}[\d.%\s]*\)|calc)"

HIDING: dict[str, Hiding] = {
    name: hiding
    for names, hiding in {
        "display": Hiding("none|table-col", ("none", "table-column", "table-column-group").__contains__),
        "visibility content-visibility": Hiding("hidden|collapse", ("hidden", "collapse").__contains__),
        "opacity": Hiding(_NEARLY_NONE, _is_faint),
        "filter": Hiding("[^;]{0,99}opacity", _filters_away),
        "zoom": Hiding(_NEARLY_NONE, lambda value: _is_faint(value) and fraction(value) != 0),
        "font-size": Hiding(_FEW_PIXELS, _is_tiny),
        "font": Hiding(rf"(?:\w+\s+){{0,4}}(?:{_FEW_PIXELS}|calc)", _is_tiny),
        "color -webkit-text-fill-color": Hiding(_CLEAR, _is_transparent),
        "left top right bottom inset-inline-start inset-block-start": Hiding(_FAR, _is_far),
        "inset": Hiding(rf"(?:\w+\s+){{0,3}}(?:{_FAR})", lambda value: any(map(_is_far, words(value)))),
        "margin-left margin-top margin-inline-start margin-block-start": Hiding(_FAR, _is_far_back),
        "margin": Hiding(r"(?:\w+\s+){0,3}-\d\d", lambda value: any(map(_is_far_back, (words(value) * 4)[:4:3]))),
        "text-indent": Hiding(f"{_FAR}|100%", _is_indented_away),
        "clip clip-path -webkit-clip-path": Hiding(r"\w+\(", _clips_all),
        "transform -webkit-transform": Hiding(
            r"[^;]{0,99}?[(,]\s*(?:0[,)]|0?\.0|-\d{3}|\d{4}p|(?<=[xy]\()-?(?:90|270)d)", _transforms_away
        ),
        "scale": Hiding(rf"(?:1\s+)?{_NEARLY_NONE}", lambda value: any(map(_is_faint, words(value)[:2]))),
        "translate": Hiding(r"(?:\w+\s+)?(?:-\d{3}|\d{4})", lambda value: _transforms_away(f"translate({value})")),
        " ".join(_SIZES): Hiding(r"0(?!\.[1-9])|1px|0?\.\d+px", partial(_at_most, 1)),
        "line-height": Hiding(_NEARLY_NONE, lambda value: pixels(value) == 0),
    }.items()
    for name in names.split()
}
"""For each property, the values that hide text, provided that it `takes_effect`."""


def takes_effect(name: str, style: Lookup) -> bool:
    """Whether an element's other properties let a hiding value of this one do its work."""
    match name:
        case "left" | "top" | "inset" | "inset-inline-start" | "inset-block-start":
            return style("position") in _POSITIONED
        case "right" | "bottom":
            return style("position") in _OUT_OF_FLOW
        case "clip":
            return style("position") in _OUT_OF_FLOW
        case "text-indent":
            return style(name).startswith("-") or _cuts_overflow(style, "x")
        case _ if name in _WIDTHS:
            return _cuts_overflow(style, "x") and not _grows(style, "width")
        case _ if name in _SIZES or name == "line-height":
            return _cuts_overflow(style, "y") and not _is_padded(style) and not _grows(style, "height")
        case "color" | "-webkit-text-fill-color":
            return not is_painted_otherwise(style)
    return True


def is_painted_otherwise(style: Lookup) -> bool:
    """Letters may be filled with their background, outlined or shadowed."""
    paints = ("background-clip", "-webkit-background-clip", "-webkit-text-stroke", "-webkit-text-stroke-width")
    return any(style(name) not in ("", "none") for name in (*paints, "text-shadow"))


def _cuts_overflow(style: Lookup, axis: str) -> bool:
    if not {"hidden", "clip"}.isdisjoint((style(f"overflow-{axis}") or style("overflow")).split()):
        return True
    return not {"paint", "content", "strict"}.isdisjoint(style("contain").split())


def _is_padded(style: Lookup) -> bool:
    """A box of no height with padding is how pictures and players keep their shape."""
    return any(pixels(style(f"padding-{side}") or "0") != 0 for side in ("top", "bottom"))


def _grows(style: Lookup, size: str) -> bool:
    """A flexible box is given no size so that it takes what room there is."""
    return any(style(name)[:1] not in ("", "0", "n") for name in (f"min-{size}", "flex", "flex-grow"))
