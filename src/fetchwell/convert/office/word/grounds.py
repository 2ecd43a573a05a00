"""What lies under the text of a Word paragraph: shading, the fill of a text box, a floating picture, or the page."""

import re
from functools import cached_property

from fetchwell.convert.office.appearance import WHITE, Paint, blends_in, blends_in_any, colour
from fetchwell.convert.office.word.styles import WordStyles, style_name
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    descendants,
    find,
    first,
    is_true,
    local_name,
    number,
    tags,
)

_VML_SHAPES = "v:shape v:rect v:roundrect v:oval"
_VML_HEIGHT = re.compile(r"(?<![\w-])height:\s*([\d.]+)pt")
_EMU_PER_POINT = 12_700
_TALLEST_LOGO_POINTS = 90


def is_backdrop(margin: Element) -> bool:
    """Whether a header or footer draws something that may reach under the text of the page."""
    heights = [
        number(attribute(find(anchor, "wp:extent"), "cy")) / _EMU_PER_POINT
        for anchor in descendants(margin, "wp:anchor")
    ]
    for shape in descendants(margin, _VML_SHAPES):
        if find(shape, "v:textpath") is None:  # a watermark is too pale to show white letters
            heights += map(number, _VML_HEIGHT.findall(shape.get("style", "")))
    return any(height > _TALLEST_LOGO_POINTS for height in heights)


class Grounds:
    def __init__(self, root: Element, styles: WordStyles, page: Paint) -> None:
        self._root, self._styles = root, styles
        self._page = WHITE if page == "clear" else page
        self._fills: dict[Element, Paint] = {}

    def may_hide(self, ink: Paint) -> bool:
        return ink != "varied" and blends_in_any(ink, self._all)

    @cached_property
    def _all(self) -> set[Paint]:
        shadings = map(self._styles.shading, self._styles.shadings + descendants(self._root, "w:shd"))
        return {self._page, *shadings, *map(self._fill, descendants(self._root, f"wps:wsp {_VML_SHAPES}"))}

    def hides(self, ink: Paint, paragraph: Element) -> bool:
        for holder in (paragraph, *ancestors(paragraph, f"w:tc w:tbl wps:wsp {_VML_SHAPES}")):
            if holder not in self._fills:
                self._fills[holder] = self._fill(holder)
            if self._fills[holder] != "clear":
                return blends_in(ink, self._fills[holder])
        return blends_in(ink, self._page) and paragraph not in self._near_drawings

    def _fill(self, holder: Element) -> Paint:
        styles = self._styles
        match local_name(holder):
            case "p":
                style = styles.of("paragraph", style_name(holder, "w:pPr/w:pStyle"))
                own = find(holder, "w:pPr/w:shd")
                return styles.shading(style.get("paragraphShading") if own is None else own)
            case "tc":
                fill = styles.shading(find(holder, "w:tcPr/w:shd"))
                return styles.shading(find(holder.getparent(), "w:tblPrEx/w:shd")) if fill == "clear" else fill
            case "tbl":
                is_banded = "tableShading" in styles.of("table", style_name(holder, "w:tblPr/w:tblStyle"))
                return "varied" if is_banded else styles.shading(find(holder, "w:tblPr/w:shd"))
            case "wsp":
                return styles.theme.shape_fill(holder) or "clear"
        if find(holder, "v:imagedata") is not None:
            return "varied"
        if holder.get("filled") in ("f", "false"):
            return "clear"
        if find(holder, "v:fill") is not None:
            return "varied"
        return colour(holder.get("fillcolor", "white").partition(" ")[0].replace("white", "ffffff"))

    @cached_property
    def _near_drawings(self) -> set[Element]:
        """The paragraphs that a drawing may lie under. Nothing is laid out here, so any on the same page may."""
        pages: list[list[Element]] = [[]]
        for element in self._root.iter(*tags("w:p w:br w:lastRenderedPageBreak w:drawing w:pict")):
            kind = local_name(element)
            if kind == "lastRenderedPageBreak" or attribute(element, "w:type") == "page":
                pages.append(list(ancestors(element, "w:p")))  # its paragraph is on both pages
            elif kind != "br":
                pages[-1].append(element)
        near: set[Element] = set()
        for page in pages:
            drawings = [element for element in page if local_name(element) != "p" and self._is_painted(element)]
            if any(map(_floats_freely, drawings)):
                near.update(page)
            elif drawings:
                near.update(element for element in page if _floats_as_text(element))
        return near

    def _is_painted(self, drawing: Element) -> bool:
        shapes = descendants(drawing, f"wps:wsp {_VML_SHAPES}")
        has_picture = not shapes or first(drawing, "a:blip") is not None
        return has_picture or any(self._fill(shape) not in ("clear", self._page) for shape in shapes)


def _floats_freely(drawing: Element) -> bool:
    """Text flows around other drawings, and so never lies on them."""
    anchor = find(drawing, "wp:anchor")
    if anchor is None:
        return any("absolute" in shape.get("style", "") for shape in drawing)
    return is_true(anchor.get("behindDoc")) or find(anchor, "wp:wrapNone") is not None


def _floats_as_text(paragraph: Element) -> bool:
    in_box = next(ancestors(paragraph, "w:txbxContent"), None) is not None
    return in_box or find(paragraph, "w:pPr/w:framePr") is not None
