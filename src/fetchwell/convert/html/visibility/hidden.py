"""Text that no visitor can see never reaches the model. Text that a click or a scroll reveals is content."""

import re
from collections import defaultdict
from collections.abc import Iterator

from turbohtml import Document, Element, Text

from fetchwell.convert.html.elements.duplicates import merge_prices
from fetchwell.convert.html.elements.images import LONGEST_CELL_LABEL
from fetchwell.convert.html.tree import (
    Classes,
    body_of,
    child_elements,
    in_page,
    names_of,
    remove_all,
    replace,
    text_size,
)
from fetchwell.convert.html.visibility import css
from fetchwell.convert.html.visibility.disclosures import Disclosures
from fetchwell.convert.html.visibility.stylesheet import Stylesheet

# Classes that mean the same in every framework, whose sheets we do not fetch.
_HIDDEN_CLASSES = ("hidden", "d-none", "is-hidden", "u-hidden", "invisible", "display-none", "aok-hidden")
_SCREEN_READER_CLASSES = (
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only", "show-for-sr"),
    *("element-invisible", "u-visually-hidden", "is-sr-only", "assistive-text", "govuk-visually-hidden"),
)
_KEEP_THEIR_ROOM = ("invisible", *_SCREEN_READER_CLASSES)
_CELLS = ("td", "th")
_EMBEDS = "iframe,video,audio,object,embed"
_SHOWN_THOUGH_EMPTY = f"img,hr,br,td,th,td > input,{_EMBEDS}"
_SHOWN_ON_SOME_SCREENS = re.compile(r"[:-](?:block|flex|grid|inline|table|contents|visible|not-sr-only)\b")
_ANIMATED = re.compile(r"anim|fade|reveal|lazy|aos|wow|waypoint|scroll|appear|slide|elementor-invisible|motion", re.I)
_ANIMATION_ATTRIBUTES = "[data-w-id],[data-aos],[data-framer-appear-id],[data-framer-name],[data-animate],[data-sal]"
_ANIMATION_PROPERTIES = ("transition", "animation", "will-change", "transform", "filter")
_COLOUR = re.compile(r"#|rgb|white|black")
_INHERITED = ("visibility", "font-size", "color")
_PAGE_SIZED_TEXT = 500
_REGION_SIZED_ELEMENTS = 30


def remove_hidden(document: Document, classes: Classes, sheet: Stylesheet, *, has_scripts: bool) -> None:
    disclosures = Disclosures(document)
    _show_fraction_signs(classes)
    if spoken := classes.selector((*_SCREEN_READER_CLASSES, "a-offscreen")):
        merge_prices(document.select(f"span[aria-hidden=true]:is(:is({spoken}) + *,:has(+ :is({spoken})))"))
    concealed: dict[Element, str] = {}
    for element, means in _concealed(document, classes, sheet):
        if _can_hide_text(element) and concealed.get(element) != "display":
            concealed[element] = means
    _spare_cloaked_page(document, concealed, has_scripts)
    for element, means in concealed.items():
        if not in_page(element) or disclosures.reveals(element) or _is_waiting_region(element, means):
            continue
        if _names_lone_icon(element):
            continue
        if means in _INHERITED and _descendant_may_reset(element, means):
            _remove_inheriting_text(element, means)
        elif element.tag in _CELLS and (means != "display" or any(map(element.has_class, _KEEP_THEIR_ROOM))):
            element.clear()  # the cell keeps its place, and so do the values after it
        else:
            element.extract()


def _show_fraction_signs(classes: Classes) -> None:
    """A stacked fraction has its signs only for screen readers. Without them 3¼ would read as 314."""
    for fraction in classes.named("sfrac", "frac"):
        if isinstance(whole := fraction.previous_sibling, Text) and whole.data[-1:].isdigit():
            whole.data += " "
        for sign in fraction.select(".sr-only,.visualhide"):
            if sign.text.strip() in ("", "+", "/", "⁄"):
                replace(sign, sign.text)


def _names_lone_icon(element: Element) -> bool:
    """A visitor sees the tick in a cell of a comparison table, and a screen reader's word for it is its only text."""
    cell = element.closest("td") if element.tag == "span" else None
    if cell is None or _has_elements(cell, 9) or not any(map(element.has_class, _SCREEN_READER_CLASSES)):
        return False
    label = cell.text.strip()
    is_only_text = len(label) <= LONGEST_CELL_LABEL and label == element.text.strip()
    return is_only_text and cell.select_one("svg,i") is not None and cell.select_one("a,button") is None


def _concealed(document: Document, classes: Classes, sheet: Stylesheet) -> Iterator[tuple[Element, str]]:
    for element in (*document.select("dialog:not([open])"), *document.select("[hidden]")):
        if element.attr("hidden") != "until-found" and "display" not in _inline_style(element):
            yield element, "display"
    yield from _hidden_inline(document)
    for element in classes.named(*_HIDDEN_CLASSES, *_SCREEN_READER_CLASSES):
        if not _SHOWN_ON_SOME_SCREENS.search(element.attr("class") or "") and "display" not in _inline_style(element):
            yield element, "display"
    styles: dict[int, css.Declarations] = {}
    for element, rule, means in sheet.hidden():
        if not (
            next(element.stripped_strings, None) or element.matches(_SHOWN_THOUGH_EMPTY) or element.select_one(_EMBEDS)
        ):
            continue
        style = styles.get(rule.position) or styles.setdefault(rule.position, css.declarations(rule.body))
        own = _inline_style(element)
        overridden = (means in own and not style.get(means, "").endswith("!")) or css.pads_out(own, means)
        if not overridden and not _fades_in(element, style, means) and not sheet.shows(element, rule, means):
            yield element, means


def _can_hide_text(element: Element) -> bool:
    return element.tag not in ("html", "body") and (len(element) > 0 or element.matches(_SHOWN_THOUGH_EMPTY))


def _inline_style(element: Element) -> css.Declarations:
    text = element.attr("style")
    return css.declarations(text) if text else {}


def _hidden_inline(document: Document) -> Iterator[tuple[Element, str]]:
    by_style = defaultdict(list)
    for element in document.select("[style]"):
        by_style[element.attr("style") or ""].append(element)
    for text, elements in by_style.items():
        lowered = text.lower()
        has_background = "background" in lowered
        if not (
            css.NOTABLE.search(lowered) or "\\" in text or "/*" in text or (has_background and _COLOUR.search(lowered))
        ):
            continue
        style = css.declarations(text)
        if means := css.hiding_property(style):
            yield from ((element, means) for element in elements if not _fades_in(element, style, means))
        elif has_background and (paper := css.background(style)).startswith("#"):
            yield from ((child, "color") for element in elements for child in _written_in(paper, element))


def _written_in(ink: str, element: Element) -> Iterator[Element]:
    """The children that set this colour. One with a class may get a background of its own from a sheet that we lack."""
    for child in child_elements(element):
        is_plain = child.matches("[style*=color]:not([class],[style*=background])")
        if is_plain and css.colour(_inline_style(child).get("color", "")) == ink:
            yield child


def _fades_in(element: Element, style: css.Declarations, means: str) -> bool:
    """Entrance animations and lazy images start out transparent."""
    if means not in ("opacity", "visibility", "transform", "color"):
        return False
    if element.tag == "img" or element.matches(_ANIMATION_ATTRIBUTES) or _ANIMATED.search(names_of(element)):
        return True
    return means == "opacity" and "opacity" in style and any(name.startswith(_ANIMATION_PROPERTIES) for name in style)


def _descendant_may_reset(element: Element, means: str) -> bool:
    """A zero font size on a wrapper is a layout trick: its children set their own, often in a sheet we lack."""
    return element.select_one(_resetting(means)) is not None


def _resetting(means: str) -> str:
    return f'[style*="{means}" i]' + (",[class]" if means == "font-size" else "")


def _remove_inheriting_text(element: Element, means: str) -> None:
    pending = [element]
    while pending:
        children = pending.pop().children
        remove_all(child for child in children if isinstance(child, Text) and child.data.strip())
        pending += [child for child in children if isinstance(child, Element) and not child.matches(_resetting(means))]


def _is_waiting_region(element: Element, means: str) -> bool:
    """A whole region that takes up its room on the screen but is transparent would be a hole: a script shows it."""
    return (
        means in ("opacity", "visibility")
        and _inline_style(element).get("position") not in ("absolute", "fixed")
        and _has_elements(element, _REGION_SIZED_ELEMENTS * (1 if element.select_one("h1,h2") else 5))
    )


def _has_elements(element: Element, count: int) -> bool:
    return len(element.find_all(limit=count)) == count


def _spare_cloaked_page(document: Document, concealed: dict[Element, str], has_scripts: bool) -> None:
    """Some sites hide all of a page's content, heading included, until a script has styled it."""
    body = body_of(document)
    if not concealed or not body or any(concealed.keys().isdisjoint((h1, *h1.ancestors)) for h1 in body.select("h1")):
        return
    pages = [
        element
        for element in concealed
        if _has_elements(element, 2 * _REGION_SIZED_ELEMENTS) or (has_scripts and element.select_one("h1,main,article"))
    ]
    if not pages:
        return
    page = max(pages, key=lambda element: (element.select_one("h1") is not None, len(element.text)))
    unseen = (element for element in concealed if concealed.keys().isdisjoint(element.ancestors))
    size, seen = _running_text_size(page), _running_text_size(body) - sum(map(_running_text_size, unseen))
    is_cloak = size > max(_PAGE_SIZED_TEXT, seen * (0.5 if page.select_one("h1") else 2))
    if is_cloak and concealed.pop(page) == "visibility":
        for part in page.select(":not([style])"):  # the same rule usually names the components inside it too
            if concealed.get(part) == "visibility":
                del concealed[part]


def _running_text_size(root: Element) -> int:
    apart = root.select(":is(a,button,select):not(a *,button *)")
    return text_size(root) - sum(map(text_size, apart))
