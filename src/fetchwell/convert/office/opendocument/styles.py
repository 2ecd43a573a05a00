"""The styles of an OpenDocument file, as far as they decide what is seen."""

import re

from fetchwell.convert.office.appearance import FAINTEST_OPACITY, NamedStyles, Paint, colour
from fetchwell.convert.office.xml import Element, attribute, children, descendants, find, first, local_name, number

Settings = dict[str, str]

_TEXT = "text:display style:text-position fo:color fo:font-size style:use-window-font-color loext:opacity"
_TEXT += " style:text-outline fo:text-shadow"
_OTHER = "fo:background-color draw:fill draw:fill-color draw:opacity table:display presentation:visibility"
_OTHER += " style:row-height style:column-width style:wrap"
_LENGTH = re.compile(r"(-?[\d.]+)(pt|cm|mm|in|pc|px)")
_POINTS = {"pt": 1, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pc": 12, "px": 0.75}
_FAMILIES = {
    "p": "paragraph",
    "h": "paragraph",
    "span": "text",
    "a": "text",
    "page": "drawing-page",
    "master-page": "drawing-page",
    **{name: name for name in ("section", "table", "table-row", "table-column", "table-cell")},
}


def points(length: str, default: float) -> float:
    found = _LENGTH.fullmatch(length)
    return number(found[1]) * _POINTS[found[2]] if found else default


def fill(settings: Settings) -> Paint:
    if "is-varied" in settings or settings.get("draw:fill", "none") not in ("none", "solid"):
        return "varied"
    if settings.get("draw:fill") == "solid":
        return (
            colour(settings.get("draw:fill-color", "")) if settings.get("draw:opacity", "100%") == "100%" else "varied"
        )
    background = settings.get("fo:background-color", "transparent")
    return "clear" if background == "transparent" else colour(background)


def ink(settings: Settings) -> Paint:
    if settings.get("style:text-outline") == "true" or settings.get("fo:text-shadow", "none") != "none":
        return "varied"
    if settings.get("style:use-window-font-color") == "true":
        return "varied"
    if number(settings.get("loext:opacity", "").removesuffix("%"), 100) < 100 * FAINTEST_OPACITY:
        return "clear"
    return colour(settings.get("fo:color", ""))


class OpenDocumentStyles:
    def __init__(self, shared: Element | None, content: Element) -> None:
        self._styles: NamedStyles[str] = NamedStyles()
        for style in descendants(shared, "style:style") + descendants(content, "style:style"):
            family = attribute(style, "style:family")
            name, parent = (f"{family} {attribute(style, key)}" for key in ("style:name", "style:parent-style-name"))
            self._styles.declare(name, parent, own_settings(style))
        defaults = {attribute(style, "style:family"): style for style in descendants(shared, "style:default-style")}
        self.defaults = own_settings(defaults.get("paragraph"))
        self.masters = {attribute(page, "style:name"): page for page in descendants(shared, "style:master-page")}
        self.layouts = {attribute(page, "style:name"): page for page in descendants(shared, "style:page-layout")}

    def all(self) -> list[tuple[str, Settings]]:
        return [(key.partition(" ")[2], self._styles[key]) for key in self._styles]

    def of(self, element: Element | None) -> Settings:
        for key, name in [] if element is None else element.items():
            if key.endswith("}style-name") and element is not None:
                family = "presentation" if ":presentation:" in key else _FAMILIES.get(local_name(element), "graphic")
                return self._styles[f"{family} {name}"]
        return {}


def own_settings(style: Element | None) -> Settings:
    settings = {}
    for properties in children(style, "style:* loext:graphic-properties"):
        is_text = local_name(properties) == "text-properties"
        for name in (_TEXT if is_text else _OTHER).split():
            if value := attribute(properties, name):
                settings[name] = value
        if is_text and (highlight := attribute(properties, "fo:background-color")):
            settings["highlight"] = highlight
    if "fo:color" in settings:  # each overrides what a parent says of the other
        settings.setdefault("style:use-window-font-color", "false")
        settings.setdefault("loext:opacity", "100%")
    picture = first(style, "style:background-image")
    if find(style, "style:map") is not None or (picture is not None and (len(picture) or picture.keys())):
        settings["is-varied"] = "true"
    return settings


def text_settings(outer: Settings, own: Settings) -> Settings:
    """What the text in an element inherits."""
    settings = outer | {name: own[name] for name in (*_TEXT.split(), "highlight") if name in own}
    if (size := own.get("fo:font-size", "")).endswith("%"):
        settings["fo:font-size"] = f"{points(outer.get('fo:font-size', ''), 12) * number(size[:-1], 100) / 100:f}pt"
    return settings
