"""DrawingML, in which Word, PowerPoint and Excel all write their colours, fills and the text of shapes."""

import colorsys
from collections.abc import Sequence

from fetchwell.convert.office.appearance import (
    FAINTEST_OPACITY,
    LARGEST_ILLEGIBLE_POINTS,
    WHITE,
    Look,
    Paint,
    blends_in,
    colour,
)
from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    find,
    first,
    local_name,
    number,
    remove,
    text_of,
)
from fetchwell.convert.text.marks import Script

_FILLS = "a:noFill a:solidFill a:gradFill a:blipFill a:pattFill a:grpFill"
_ROLES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_NAMED: dict[str, Paint] = {"white": WHITE, "window": WHITE, "black": (0, 0, 0), "windowText": (0, 0, 0)}


def share(text: str, default: float = 1) -> float:
    """Shares are written in thousandths of a percent, or with a percent sign."""
    return number(text[:-1], 100 * default) / 100 if text.endswith("%") else number(text, 1e5 * default) / 1e5


def lightened(paint: Paint, factor: float, offset: float) -> Paint:
    if isinstance(paint, str) or (factor, offset) == (1, 0):
        return paint
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in paint))
    red, green, blue = colorsys.hls_to_rgb(hue, min(max(light * factor + offset, 0), 1), saturation)
    return round(255 * red), round(255 * green), round(255 * blue)


class Theme:
    def __init__(self, root: Element | None, roles: Element | None = None) -> None:
        """`roles` says which of the theme's colours serve as text and background."""
        self._root = root
        self._roles = _ROLES | ({} if roles is None else dict(roles.items()))
        self._colours: dict[str, Paint] = {"lt1": WHITE, "dk1": (0, 0, 0)}
        for slot in children(find(root, "a:themeElements/a:clrScheme"), "a:*"):
            self._colours[local_name(slot)] = self.colour_in(slot)

    def named(self, name: str) -> Paint:
        return self._colours.get(self._roles.get(name, name), "varied")

    def colour_in(self, holder: Element | None) -> Paint:
        element = find(holder, "a:*")
        if element is None:
            return "varied"
        value = element.get("lastClr") or element.get("val", "")
        paint = self.named(value) if local_name(element) == "schemeClr" else _NAMED.get(value) or colour(value)
        changes = {local_name(change): share(change.get("val", "")) for change in element}
        opacity = changes.pop("alpha", 1)
        paint = lightened(paint, changes.pop("lumMod", 1), changes.pop("lumOff", 0))
        return "clear" if opacity < FAINTEST_OPACITY else "varied" if changes or opacity < 1 else paint

    def fill_in(self, properties: Element | None) -> Paint | None:
        """None if `properties` leave the fill to be inherited."""
        for fill in children(properties, _FILLS):
            kind = local_name(fill)
            return self.colour_in(fill) if kind == "solidFill" else "clear" if kind == "noFill" else "varied"
        return None

    def shape_fill(self, shape: Element) -> Paint | None:
        if fill := self.fill_in(find(shape, "*:spPr")):
            return fill
        return self.referred_fill(find(shape, "*:style/a:fillRef"))

    def referred_fill(self, reference: Element | None) -> Paint | None:
        """One of the theme's fills, in the colour that `reference` holds."""
        index = int(number(attribute(reference, "idx")))
        if index % 1000 == 0:
            return None
        styles = children(first(self._root, "a:bgFillStyleLst" if index > 1000 else "a:fillStyleLst"), _FILLS)
        is_plain = any(
            local_name(style) == "solidFill" and len(descendants(style, "a:*")) == 2
            for style in styles[index % 1000 - 1 : index % 1000]
        )
        return self.colour_in(reference) if is_plain else "varied"


def edit_text(body: Element, theme: Theme, ground: Paint, inherited: Sequence[Element | None] = ()) -> None:
    """Leave the text of a shape or cell as it is seen. `inherited` are list styles, the nearest first."""
    scale = share(attribute(find(body, "a:bodyPr/a:normAutofit"), "fontScale"))
    own_style, shape_font = find(body, "a:lstStyle"), find(body.getparent(), "*:style/a:fontRef")
    for paragraph in children(body, "a:p"):
        level = min(max(int(number(attribute(find(paragraph, "a:pPr"), "lvl"))), 0), 8) + 1
        own, *others = (find(style, f"a:lvl{level}pPr/a:defRPr") for style in (own_style, *inherited))
        for run in children(paragraph, "a:r a:fld"):
            layers = [layer for layer in (find(run, "a:rPr"), own, shape_font, *others) if layer is not None]
            look = _look(layers, theme, ground, scale)
            for text in children(run, "a:t"):
                text.text = look.shown(text_of(text))
            for link in [] if look.is_legible else descendants(run, "a:hlinkClick"):
                remove(link)


def _look(layers: list[Element], theme: Theme, ground: Paint, scale: float) -> Look:
    def setting(name: str) -> str:
        return next((value for layer in layers if (value := layer.get(name))), "")

    def part(path: str) -> Element | None:
        return next((found for layer in layers if (found := find(layer, path)) is not None), None)

    inks = (theme.colour_in(layer) if local_name(layer) == "fontRef" else theme.fill_in(layer) for layer in layers)
    ink: Paint = next(filter(None, inks), "varied")
    if (highlight := part("a:highlight")) is not None:
        ground = theme.colour_in(highlight)
    # An outline, a shadow or the colour of links shows letters that have no colour of their own.
    is_unseen = blends_in(ink, ground) and all(
        part(path) is None for path in ("a:ln/a:solidFill", "a:ln/a:gradFill", "a:effectLst/a:*", "a:hlinkClick")
    )
    is_tiny = number(setting("sz"), 1800) / 100 * scale <= LARGEST_ILLEGIBLE_POINTS
    rise = share(setting("baseline"), 0)
    script: Script = "raised" if rise > 0 else "lowered" if rise < 0 else ""
    return Look(script, attribute(part("a:latin"), "typeface"), not (is_unseen or is_tiny))
