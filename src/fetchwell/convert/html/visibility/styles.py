"""Which elements a page's attributes, classes and styles conceal as it loads, and by what means."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from turbohtml import Document, Element

from fetchwell.convert.html.css.cascade import DEEPEST_INHERITANCE, Cascade
from fetchwell.convert.html.css.sheet import read_sources
from fetchwell.convert.html.css.values import FONT_PIXELS, pixels
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import Classes, lineage, names_of
from fetchwell.convert.html.visibility.contrast import Contrast
from fetchwell.convert.html.visibility.frameworks import has_showing_variant, hidden_by_class, utility_sheet
from fetchwell.convert.html.visibility.properties import HIDING, SMALLEST_FONT, font_size, takes_effect
from fetchwell.convert.html.visibility.suspects import find_suspects
from fetchwell.core.patterns import lazy_pattern

_EMBEDS = "iframe,video,audio,object,embed"
_FORMULAS = "math,mjx-container,[data-latex],[data-tex],[data-math],.ql-formula,.latex-rendered"
_SHOWN_THOUGH_EMPTY = f"img,hr,br,td,th,td > input,{_EMBEDS},{_FORMULAS}"
_ANIMATED = lazy_pattern(r"anim|fade|reveal|lazy|aos|wow|waypoint|scroll|appear|slide|elementor-invisible|motion")
_ANIMATION_ATTRIBUTES = "[data-w-id],[data-aos],[data-framer-appear-id],[data-framer-name],[data-animate],[data-sal]"
_ANIMATION_PROPERTIES = (
    *("transition", "transition-property", "transition-duration", "transition-delay", "animation", "animation-name"),
    *("animation-delay", "animation-duration", "will-change", "transform", "filter"),
)
_FADING = ("opacity", "visibility", "transform", "color")
_CONTRAST = "contrast"
_MEANS = {
    _CONTRAST: "color",
    "font": "font-size",
    "-webkit-text-fill-color": "color",
    "content-visibility": "visibility",
    "filter": "opacity",
    **dict.fromkeys(("-webkit-transform", "scale", "translate"), "transform"),
}
"""Properties that have the same effect as another."""
_LARGEST_BASE_FONT = 48
"""Sites for phones make the root's font many times the usual, often by script, and size their text at `.3rem`."""


def read_style_elements(draft: Draft) -> None:
    draft.style_sources = read_sources(draft.document)


def find_concealed(draft: Draft) -> None:
    draft.style_sources.texts.append(utility_sheet(draft.classes))
    draft.cascade = Cascade(draft.style_sources, draft.document, draft.classes)
    draft.concealment = Concealment(draft.document, draft.classes, draft.cascade)


class Concealment:
    def __init__(self, document: Document, classes: Classes, cascade: Cascade) -> None:
        self._cascade, self._contrast = cascade, Contrast(cascade)
        self.means: dict[Element, str] = {}
        """For each concealed element, the property that does it."""
        for element in self._switched_off(document, classes):
            if "display" not in cascade.inline(element) and _can_hide_text(element):
                self.means[element] = "display"
        for element, name in self._suspects(document):
            is_news = element not in self.means or (name == "display" and self.means[element] != name)
            if is_news and _holds_something(element) and self._conceals(element, name):
                self.means[element] = _MEANS.get(name, name)

    def is_out_of_flow(self, element: Element) -> bool:
        return self._cascade.inline(element).get("position") in ("absolute", "fixed")

    def resets(self, element: Element, means: str) -> bool:
        """Whether an element shows, although it is inside one that is concealed by an inherited property."""
        value = partial(self._cascade.value, element)
        if means == "visibility":
            return value("visibility") == "visible"
        if means == "color":
            has_colours = self._contrast.own_ink(element) or self._contrast.own_paper(element)
            return bool(has_colours) or element.matches("a[href],img")
        # A zero font size on a wrapper is a layout trick: its children set their own, often in a sheet we lack.
        if size := font_size(value("font-size") or value("font")):
            return not _is_relative(size) and size != "inherit"
        return element.tag == "img" or (not self._cascade.is_complete and "class" in element.attrs)

    def _switched_off(self, document: Document, classes: Classes) -> Iterator[Element]:
        yield from document.select("dialog:not([open]),[hidden]:not([hidden=until-found]),[popover]")
        yield from hidden_by_class(classes, self._cascade.links)

    def _suspects(self, document: Document) -> list[tuple[Element, str]]:
        by_style = defaultdict(list)
        for element in document.select("[style]"):
            by_style[(element.attr("style") or "").lower()].append(element)
        faint = self._contrast.suspects(document, by_style)
        return [*find_suspects(self._cascade, by_style), *product(faint, [_CONTRAST])]

    def _conceals(self, element: Element, name: str) -> bool:
        means = _MEANS.get(name, name)
        if means in _FADING and _is_animated(element):
            return False
        if name == _CONTRAST:
            return self._contrast.is_lacking(element) and not self._cascade.may_change(element, "color", bool)
        style, hides = partial(self._cascade.value, element), HIDING[name].hides
        return (
            (name == "display" or not has_showing_variant(element))
            and hides(style(name))
            and takes_effect(name, style)
            and (means != "font-size" or self._font_pixels(element) <= SMALLEST_FONT)
            and not (means == "opacity" and style("opacity") and any(map(style, _ANIMATION_PROPERTIES)))
            and not self._cascade.may_change(element, name, lambda value: not hides(value))
        )

    def _font_pixels(self, element: Element) -> float:
        scale, base = 1.0, FONT_PIXELS if self._cascade.is_complete else _LARGEST_BASE_FONT
        holders = list(lineage(element, DEEPEST_INHERITANCE))
        while holders:
            holder = holders.pop(0)
            size = font_size(self._cascade.value(holder, "font-size") or self._cascade.value(holder, "font"))
            unit = base if size.endswith(")") else 1  # a sum may mix units, so it is no factor
            if (length := pixels(size, font=unit, whole=unit)) is None:
                continue
            scale *= length
            if size.endswith("rem"):
                holders = holders[-1:]
            elif not _is_relative(size):
                return scale
            if not self._cascade.is_complete:
                break
        return scale * base


def _is_animated(element: Element) -> bool:
    """Entrance animations and lazy images start out transparent."""
    return (
        element.tag == "img"
        or element.matches(_ANIMATION_ATTRIBUTES)
        or bool(_ANIMATED.search(names_of(element).lower()))
    )


def _is_relative(size: str) -> bool:
    return size.endswith(("em", "%", "ex", "ch")) and not size.endswith("rem")


def _can_hide_text(element: Element) -> bool:
    return element.tag not in ("html", "body") and (len(element) > 0 or element.matches(_SHOWN_THOUGH_EMPTY))


def _holds_something(element: Element) -> bool:
    """Most of what sheets hide is icons and empty boxes, which are not worth the cascade."""
    if element.tag == "script" or not _can_hide_text(element):
        return False
    if "style" in element.attrs or next(element.stripped_strings, None):
        return True
    return element.matches(_SHOWN_THOUGH_EMPTY) or element.select_one(f"img,{_EMBEDS},{_FORMULAS}") is not None
