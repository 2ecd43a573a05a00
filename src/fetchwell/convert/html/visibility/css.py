"""Just enough CSS to tell what a page's own styles hide. External sheets are never fetched."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

Declarations = dict[str, str]

# The cheap test, on lower-case text, that lets almost every rule go unparsed. It starts at a colon, written `~` here
# since a space may follow it. Each branch opens with a literal and only then looks back, which is many times faster.
# The colour branches find one colour given to both the text and its background. `THEN` skips to the second.
_NOTABLE_VALUE = r"""
    n(?<=display~n) | \\ | h(?:(?<=ility~h)|(?<=flow~h)|(?<=flow-y~h)) | c(?:(?<=ility~c)|ircle\()
    | 0(?<=[yet]~0)(?:(?<=opacity~0)|(?<=-size~0)|(?<=font~0))(?!\.[1-9]\d*+(?!p))
    | \.(?<=[yet]~\.)(?:(?<=opacity~\.)|(?<=-size~\.)|(?<=font~\.))(?![1-9]\d*+(?!p))
    | 1(?=p|\.\d++p)(?:(?<=-size~1)|(?<=font~1))
    | -\d\d(?:\d|r?em|v[wh]) | inset\( | opacity\(0 | s(?:cale[xy]?\(0\)|u(?<=align~su))
    | t(?:(?<=(?<!-)color~t)|ranslate[xy]?\(-\d{4}) | r(?:ect|(?<=(?<!-)color~r)gba\([\d\s,]*,\s*0\))
    | \#(?:(?<=[^-]color~\#)|(?<=round~\#)|(?<=round-color~\#)) (?:
        (?P<INK>\w{3}) (?:[^{}\#]{0,200}+\#){1,4}? (?P=INK)
        (?:(?<=[^-]color~\#...)|(?<=round~\#...)|(?<=round-color~\#...))
        | fff[^;{}]{0,16}+ THEN (?:white|rgb\(255) | 000[^;{}]{0,16}+ THEN (?:black|rgb\(0))
    | white[^;{}]{0,16}+ THEN (?:\#fff|white|rgb\(255) | black[^;{}]{0,16}+ THEN (?:\#000|black|rgb\(0)
    | rgb\((?P<RGB>[\d, ]{5,13}+)\)[^;{}]{0,16}+ THEN rgb\((?P=RGB)\)
    | line-through | underline\ line-through
"""
_THEN = r";(?:[^;{}]{0,60}+;){0,4}?\s*+(?:background(?:-color)?|color)\s*+:\s*+"
_TIGHT, _SPACED = (
    re.sub("INK|RGB", rf"\g<0>{len(colon)}", _NOTABLE_VALUE).replace("~", colon).replace("THEN", _THEN)
    for colon in (":", ":[ ]")
)
NOTABLE = re.compile(rf":(?: {_TIGHT} | \ (?: {_SPACED} | \s) | [\t-\r] | (?<=\s:))", re.VERBOSE)
_DECLARATION = re.compile(r";\s*+([\w-]++)\s*+:([^;!]*+)(!?)")
_SELECTOR = re.compile(r"(?:[^,(\[\\]++|\\.|\[[^\]]*+\]?|\((?:[^()]++|\([^()]*+\)?)*+\)?)++")
_COMMENT = re.compile(r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?")
_ESCAPE = re.compile(r"\\(?:([0-9a-f]{1,5})\s?|(.))", re.IGNORECASE)
_AT_RULE = re.compile(r"@([\w-]+)([^{};@]*+)([{;]?)")
_EVERY_SCREEN = re.compile(r",\s*+(?:all|(?:only )?screen|)\s*+(?:,|$)", re.IGNORECASE)
_TWO_CLOSINGS = re.compile(r"\}(?=[\s;]*\})")
_LENGTH = re.compile(r"(-?(?:\d{1,9}(?:\.\d*)?|\.\d+))(px|pt|r?em|%|v[wh]|)(?![\w.])")
_PIXELS = {"pt": 1.33, "em": 16, "rem": 16, "vw": 10, "vh": 10}
_NO_COLOUR = re.compile(
    r"transparent|(?:rgb|hsl)a?\((?:[^,]*,[^,]*,[^,]*,|[^/]*/)\s*0(?:\.0*)?%?\s*\)|#\w{6}00|#\w{3}0"
)
_MEANS = frozenset(
    (
        *("visibility", "content-visibility", "opacity", "filter", "font-size", "font", "position"),
        *("text-indent", "margin-left", "margin-top", "clip-path", "transform", "overflow", "overflow-y"),
    )
)
_COLOUR_NAMES = {"white": "#ffffff", "black": "#000000"}


class Rule(NamedTuple):
    selector: str
    body: str
    position: int

    def selectors(self) -> list[str]:
        """A comma inside `:is(a, b)` or `[title="a, b"]` does not end a selector."""
        return _SELECTOR.findall(self.selector)


def declarations(text: str) -> Declarations:
    """Property to value, in lower case. An important value ends in `!`."""
    text = text.lower()
    if "/*" in text or "\\" in text:
        text = unescape(_COMMENT.sub("", text))
    found: Declarations = {}
    for name, value, important in _DECLARATION.findall(f";{text}"):
        if important or name not in found or not found[name].endswith("!"):
            found[name] = value.strip() + important
    return found


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text) if "\\" in text else text


def hiding_property(style: Declarations) -> str | None:
    """The property by which these declarations make text invisible, if any does."""
    if style.get("display") in ("none", "none!"):
        return "display"
    if _MEANS.isdisjoint(style):
        return _colour_property(style)
    value = {name: text.rstrip("!") for name, text in style.items()}.get
    if value("visibility") in ("hidden", "collapse") or value("content-visibility") == "hidden":
        return "visibility"
    if _at_most(value("opacity"), 0.05) or value("filter") == "opacity(0)":
        return "opacity"
    if _at_most(value("font-size") or value("font"), 1.4):
        return "font-size"
    if value("position") in ("absolute", "fixed", "relative"):
        if any(_at_most(value(side), -500) for side in ("left", "top", "right")):
            return "position"
        if re.fullmatch(r"rect\((?:[01](?:px)?[ ,]*){4}\)", value("clip") or ""):
            return "clip"
    if any(_at_most(value(name), -999) for name in ("text-indent", "margin-left", "margin-top")):
        return "position"
    if (value("clip-path") or "").startswith(("inset(50%)", "inset(100%)", "circle(0)")):
        return "clip"
    if re.search(r"scale[xy]?\(0\)|translate[xy]?\(-\d{4,}px", value("transform") or ""):
        return "transform"
    if "hidden" in (value("overflow"), value("overflow-y")) and not pads_out(style, "height"):
        sizes = ("height", "max-height", "width", "max-width")
        return next((name for name in sizes if _at_most(value(name), 1)), None) or _colour_property(style)
    return _colour_property(style)


def pads_out(style: Declarations, means: str) -> bool:
    """A box of no height with padding is how pictures and players keep their shape."""
    return means == "height" and any(name.startswith("padding-") for name in style)


def _colour_property(style: Declarations) -> str | None:
    if "color" not in style or any("background-clip" in name or "stroke" in name for name in style):
        return None
    ink = colour(style["color"])
    unseen = _NO_COLOUR.fullmatch(ink) or (ink[:1] == "#" and ink == background(style))
    return "color" if unseen else None


def colour(value: str) -> str:
    """`#rrggbb` for the common ways to write an opaque colour, else the value as it is."""
    value = value.rstrip("!")
    if re.fullmatch(r"#\w{3}", value):
        return "#" + "".join(digit * 2 for digit in value[1:])
    if channels := re.fullmatch(r"rgb\( ?(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3}) ?\)", value):
        return "#" + "".join(f"{int(channel):02x}" for channel in channels.groups())
    return _COLOUR_NAMES.get(value, value)


def background(style: Declarations) -> str:
    return "" if "background-image" in style else colour(style.get("background-color") or style.get("background", ""))


def _at_most(value: str | None, pixels: float) -> bool:
    found = _LENGTH.match(value) if value else None
    return found is not None and float(found[1]) * _PIXELS.get(found[2], 1) <= pixels


class Sheet:
    """The rules of a page's `<style>` elements that bear on what a screen shows."""

    def __init__(self, text: str) -> None:
        self._text = _COMMENT.sub("", text)
        self._lowered = _lower(self._text)
        self._always, sometimes = self._spans()
        self._on_screen = sorted(self._always + sometimes)
        self.notable = list(self._notable_rules())
        """The rules that may hide, raise, lower or strike out text on every screen."""

    def _notable_rules(self) -> Iterator[Rule]:
        for start, end in self._always:
            while found := NOTABLE.search(self._lowered, start, end):
                if rule := self._rule(self._lowered.rfind("{", start, found.start()), start):
                    yield rule
                start = self._lowered.find("}", found.start(), end) + 1 or end

    def rules_naming(self, name: str) -> Iterator[Rule]:
        """The rules for any screen whose selectors hold `name`, in any case."""
        text, name, start, rule_start = self._lowered, _lower(name), 0, 0
        while (position := text.find(name, start)) >= 0:
            following = text[position + len(name) : position + len(name) + 1]
            if following.isalnum() or following in "-_":
                start = position + 1  # a longer name
                continue
            opening = text.find("{", position)
            first, last = self._on_screen[bisect(self._on_screen, (position, len(text))) - 1]
            if opening < 0:
                return
            if first <= position < last and (rule := self._rule(opening, max(first, rule_start))):
                yield rule
            start = rule_start = text.find("}", opening) + 1 or len(text)

    def _rule(self, opening: int, start: int) -> Rule | None:
        text = self._text
        selector_start = max(text.rfind("}", start, max(opening, 0)) + 1, start)
        if opening < 0 or "{" in (selector := text[selector_start:opening]):
            return None  # a nested rule depends on its parent's selector
        if "--" in selector:
            selector = selector.replace("<!--", "").replace("-->", "")
        closing = text.find("}", opening)
        return Rule(selector, text[opening + 1 : closing if closing >= 0 else None], opening)

    def _spans(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        text, start = self._lowered, 0
        always: list[tuple[int, int]] = []
        sometimes: list[tuple[int, int]] = []
        while rule := _AT_RULE.search(text, start):
            always.append((start, rule.start()))
            start, kind = rule.end(), rule[1]
            if rule[3] != "{" or kind == "layer" or (kind == "media" and is_every_screen(rule[2])):
                continue
            end = _block_end(text, start)
            if kind in ("media", "supports", "container") and rule[2].strip() not in ("print", "only print"):
                sometimes.append((start, end))
            start = end
        return [*always, (start, len(text))], sometimes


def _lower(text: str) -> str:
    """Unlike `str.lower`, this keeps every offset, and gives text of one byte a character, which is quick to search."""
    return text.encode("ascii", "replace").lower().decode()


def is_every_screen(media: str) -> bool:
    return _EVERY_SCREEN.search(f",{media}") is not None


def _block_end(text: str, start: int) -> int:
    """The offset after the brace that closes the block whose content begins at `start`."""
    closing = text.find("}", start)
    depth = 1
    while closing >= 0:
        depth += text.count("{", start, closing) - text.count("}", start, closing + 1)
        start = closing + 1
        if depth <= 0:
            return start
        pair = _TWO_CLOSINGS.search(text, closing)
        closing = text.find("}", pair.end()) if pair else -1
    return len(text)
