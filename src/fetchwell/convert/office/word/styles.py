"""The settings that a Word run ends up with: the document's, its table's, its paragraph's, its style's and its own."""

from fetchwell.convert.office.appearance import NamedStyles, Paint, colour
from fetchwell.convert.office.drawingml import Theme
from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    local_name,
    tags,
)

Settings = dict[str, Element]
"""Elements such as `w:sz`, by their local names."""

_RUN_SETTINGS = (
    "w:rStyle w:vanish w:vertAlign w:rFonts w:color w:sz w:szCs w:w w:rtl w:cs w:highlight w:shd"
    " w:outline w:shadow w:emboss w:imprint w14:textFill w14:textOutline w14:shadow w14:glow"
)
_THEME_NAMES = {"background": "bg", "text": "tx", "light": "lt", "dark": "dk"}


def is_on(switch: Element | None) -> bool:
    return switch is not None and is_true(attribute(switch, "w:val") or "1")


def style_name(holder: Element, path: str) -> str:
    return attribute(find(holder, path), "w:val")


def run_settings(holder: Element | None) -> Settings:
    properties = find(holder, "w:rPr")
    return (
        {} if properties is None else {local_name(item): item for item in properties.iterchildren(*tags(_RUN_SETTINGS))}
    )


class WordStyles:
    def __init__(self, root: Element | None, theme: Theme) -> None:
        self.theme = theme
        self._base = run_settings(find(root, "w:docDefaults/w:rPrDefault"))
        self._styles: NamedStyles[Element] = NamedStyles()
        self.shadings = descendants(root, "w:shd")
        self._defaults: dict[str, str] = {}
        for style in children(root, "w:style"):
            name, kind = attribute(style, "w:styleId"), attribute(style, "w:type") or "paragraph"
            settings = run_settings(style)
            if kind == "table" and any(self.shading(shd) != "clear" for shd in descendants(style, "w:shd")):
                settings["tableShading"] = style
            elif (shading := find(style, "w:pPr/w:shd")) is not None:
                settings["paragraphShading"] = shading
            self._styles.declare(name, attribute(find(style, "w:basedOn"), "w:val"), settings)
            if is_true(attribute(style, "w:default")):
                self._defaults[kind] = name

    def of(self, kind: str, name: str) -> Settings:
        return self._styles[name if name in self._styles else self._defaults.get(kind, "")]

    def of_run(self, table_style: str, paragraph_style: str, run: Element) -> Settings:
        own = run_settings(run)
        paragraph = self._base | (self.of("table", table_style) if table_style else {})
        paragraph |= self.of("paragraph", paragraph_style)
        style = self.of("character", attribute(own.get("rStyle"), "w:val"))
        settings = paragraph | style
        if is_on(style.get("vanish")) and is_on(paragraph.get("vanish")):  # in styles it is a toggle
            del settings["vanish"]
        return settings | own

    def colour(self, element: Element | None, value: str, themed: str) -> Paint:
        """The colour in the attribute `value`, unless the attribute `themed` overrides it."""
        if element is None:
            return "clear"
        if first(element, "v:fill") is not None:
            return "varied"
        name = attribute(element, themed)
        if name and not any(key.endswith(("Tint", "Shade")) for key in map(str, element.attrib)):
            paint = self.theme.named(_THEME_NAMES.get(name[:-1], name[:-1]) + name[-1])
            if paint != "varied":
                return paint
        return "clear" if attribute(element, value) in ("", "auto") else colour(attribute(element, value))

    def shading(self, element: Element | None) -> Paint:
        pattern = attribute(element, "w:val")
        if pattern in ("", "clear"):
            return self.colour(element, "w:fill", "w:themeFill")
        if pattern == "solid" and (paint := self.colour(element, "w:color", "w:themeColor")) != "clear":
            return paint
        return "clear" if pattern == "nil" else "varied"
