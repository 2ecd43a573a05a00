"""Text in the colour of what is behind it. It counts as hidden only where both colours are known for sure."""

from collections.abc import Iterator
from itertools import islice

from turbohtml import Document, Element

from fetchwell.convert.html.css.cascade import DEEPEST_INHERITANCE, Cascade
from fetchwell.convert.html.css.colours import Colour, colour
from fetchwell.convert.html.tree import lineage
from fetchwell.convert.html.visibility.properties import is_painted_otherwise
from fetchwell.core.patterns import lazy_pattern

_ANY_COLOUR = lazy_pattern(r";\s*+(?:color|background)")
_THEN = r"\s*+:\s*+(?:(#fff|white)|([^;!]{3,30}+))[^;]{0,16}+(?:;[\w\s-]++:[^;]{0,60}+){0,4}?;\s*+"
_AGAIN = r"\s*+:\s*+(?(1)(?:#fff|white)|\2)"
_SAME_COLOURS = (
    lazy_pattern(rf"color(?<!-color){_THEN}background(?:-color)?{_AGAIN}"),
    lazy_pattern(rf"background(?:-color)?+{_THEN}color{_AGAIN}"),
)
"""A rule that may give its text and its background the same colour."""
_MOST_PAPERS = 32
_WHITE, _BLACK = Colour(255, 255, 255), Colour(0, 0, 0)
_LEAST_DIFFERENCE = 12
"""Of 255, in the channel that differs most."""
_NO_BACKGROUND = ("", "none", "transparent", "inherit", "initial", "unset")
_PLAIN_TAGS = ("p", "span", "font", "div", "b", "i", "em", "strong", "small", "li", "ul", "ol", "article", "main")
"""Sheets hardly ever colour these by their tag alone."""


class Contrast:
    def __init__(self, cascade: Cascade) -> None:
        self._cascade = cascade
        self._papers: dict[Element, Colour | None] = {}

    def suspects(self, document: Document, by_style: dict[str, list[Element]]) -> Iterator[Element]:
        """The elements that are worth the question. With sheets missing, few backgrounds can be known."""
        cascade = self._cascade
        inline = {block: self._colours(block) for block in by_style if "color" in block or "background" in block}
        papers = {_WHITE, *islice(filter(None, (paper for _, paper in inline.values())), _MOST_PAPERS)}
        for block, (ink, _) in inline.items():
            if cascade.is_complete or (ink and any(look_alike(ink, paper) for paper in papers)):
                yield from by_style[block]
        yield from document.select("font[color]")
        for pattern in (_ANY_COLOUR,) if cascade.is_complete else _SAME_COLOURS:
            yield from cascade.select(cascade.sheet.rules_declaring(pattern))

    def _colours(self, block: str) -> tuple[Colour | None, Colour | None]:
        style = self._cascade.declarations[block]
        return colour(style.get("color") or ""), colour(style.get("background-color") or style.get("background") or "")

    def is_lacking(self, element: Element) -> bool:
        if (
            not self._cascade.is_complete
            and element.matches("[class]:not([style*=background])")
            and self._cascade.inline(element)
        ):
            return False  # its class may give it a background
        paper = self._paper(element)
        ink = self._ink(element) if paper else None
        if paper is None or ink is None or not look_alike(ink, paper):
            return False
        return not is_painted_otherwise(lambda name: self._cascade.value(element, name))

    def own_ink(self, element: Element) -> str:
        attribute = (
            element.attr("color" if element.tag == "font" else "text") if element.tag in ("font", "body") else ""
        )
        return self._cascade.value(element, "color") or (attribute or "").lower()

    def own_paper(self, element: Element) -> str:
        """The element's own background. It is empty if what is behind the element shows through."""
        values = [self._cascade.value(element, name) for name in ("background-image", "background-color", "background")]
        values += [element.attr("background") or "", (element.attr("bgcolor") or "").lower()]
        painted = [value for value in values if value not in _NO_BACKGROUND]
        return "mixed" if len(set(painted)) > 1 else "".join(painted[:1])

    def _ink(self, element: Element) -> Colour | None:
        for holder in lineage(element, DEEPEST_INHERITANCE):
            if (value := self.own_ink(holder)) not in ("", "inherit", "currentcolor"):
                return colour(value)
            if holder.tag == "a" or not self._cascade.is_complete:
                return None
        return _BLACK

    def _paper(self, element: Element) -> Colour | None:
        passed: list[Element] = []
        paper = None
        for holder in lineage(element, DEEPEST_INHERITANCE):
            if holder in self._papers:
                paper = self._papers[holder]
                break
            passed.append(holder)
            if value := self.own_paper(holder):
                paper = self._ink(holder) if value == "currentcolor" else colour(value)
                break
            if self._may_lie_over_something(holder):
                break
            if holder.tag == "html" and self._cascade.is_complete and not self._cascade.value(holder, "color-scheme"):
                paper = _WHITE
        paper = paper if paper and paper.alpha == 1 else None
        self._papers.update(dict.fromkeys(passed, paper))
        return paper

    def _may_lie_over_something(self, element: Element) -> bool:
        """A caption over a picture, or a box that a sheet which we lack may colour."""
        if not self._cascade.is_complete and (element.tag not in _PLAIN_TAGS or element.matches("[class],[id]")):
            return True
        value = self._cascade.value
        is_moved = value(element, "position") not in ("", "static") or value(element, "margin-top").startswith("-")
        return is_moved or bool(value(element, "grid-area") or value(element, "mix-blend-mode"))


def look_alike(ink: Colour, paper: Colour) -> bool:
    return ink.alpha * max(abs(one - other) for one, other in zip(ink[:3], paper[:3], strict=True)) < _LEAST_DIFFERENCE
