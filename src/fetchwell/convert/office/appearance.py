"""How text looks to a reader, in every Office format. Where that is in doubt, the text counts as seen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from fetchwell.convert.text.marks import Script, in_script
from fetchwell.convert.text.symbols import as_shown

Paint = tuple[int, int, int] | Literal["clear", "varied"]
"""One colour, none at all, or anything else: a picture, a gradient, a colour that we cannot work out."""

WHITE: Paint = (255, 255, 255)
LARGEST_ILLEGIBLE_POINTS = 2
FAINTEST_OPACITY = 0.05

_LEAST_CONTRAST = 12
_MOST_COMPARED = 100
_HEX_COLOUR = re.compile(r"#?(?:[0-9a-f]{2})??([0-9a-f]{6})", re.IGNORECASE)  # Excel ignores a leading alpha
_Value = TypeVar("_Value")


def colour(text: str) -> Paint:
    found = _HEX_COLOUR.fullmatch(text.strip())
    if not found:
        return "varied"
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def blends_in(ink: Paint, ground: Paint) -> bool:
    if isinstance(ink, str) or isinstance(ground, str):
        return ink == "clear"
    return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(ink, ground, strict=True))


def blends_in_any(ink: Paint, grounds: set[Paint]) -> bool:
    """A quick way to clear most text, given all the colours that it could meet."""
    return len(grounds) > _MOST_COMPARED or any(blends_in(ink, ground) for ground in grounds)


@dataclass(frozen=True, slots=True)
class Look:
    """The settings of a run of text that decide what a reader makes of it."""

    script: Script = ""
    font: str = ""
    is_legible: bool = True

    def shown(self, text: str) -> str:
        if self.script == "hidden" or not text:
            return ""
        if not self.is_legible:
            return " "  # it still parts the words on either side
        return in_script(as_shown(text, self.font) if self.font else text, self.script)


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Bounds") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class Backdrop:
    """What has been painted on a slide so far."""

    _MOST_SHAPES = 500

    def __init__(self, ground: Paint) -> None:
        self._ground = ground
        self._shapes: list[tuple[Bounds | None, Paint]] = []

    def paint(self, box: Bounds | None, fill: Paint) -> None:
        if fill not in ("clear", self._ground):
            self._shapes.append((box, fill))

    def under(self, box: Bounds | None) -> Paint:
        if len(self._shapes) > self._MOST_SHAPES:
            return "varied"
        for other, fill in reversed(self._shapes):
            if box is None or other is None:
                return "varied"
            if box.meets(other):
                covers = other.left <= box.left and other.top <= box.top
                return fill if covers and box.right <= other.right and box.bottom <= other.bottom else "varied"
        return self._ground


class NamedStyles(Generic[_Value]):
    """Named styles, each of which has its parent's settings unless it overrides them."""

    def __init__(self) -> None:
        self._declared: dict[str, tuple[str, dict[str, _Value]]] = {}
        self._resolved: dict[str, dict[str, _Value]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._declared

    def __iter__(self) -> Iterator[str]:
        return iter(self._declared)

    def declare(self, name: str, parent: str, settings: dict[str, _Value]) -> None:
        self._declared[name] = parent, settings

    def __getitem__(self, name: str) -> dict[str, _Value]:
        chain: dict[str, dict[str, _Value]] = {}
        while name in self._declared and name not in self._resolved and name not in chain:
            parent, chain[name] = self._declared[name]
            name = parent
        settings = self._resolved.get(name, {})
        for link, own in reversed(chain.items()):
            settings = self._resolved[link] = settings | own
        return settings
