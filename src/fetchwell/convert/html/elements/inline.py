"""Marks inside a line keep their meaning: powers, indices, struck-out text, readings and the gaps between words."""

import re
from itertools import islice

from turbohtml import Element, Text
from turbohtml.cssom import StyleDeclaration

from fetchwell.convert.html.code.blocks import COPY_LABEL
from fetchwell.convert.html.css.cascade import Cascade
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.census import LABELS
from fetchwell.convert.html.elements.gaps import part_neighbours
from fetchwell.convert.html.marks import VERBATIM
from fetchwell.convert.html.tree import BLOCKS, make, neighbour, replace, text_nodes
from fetchwell.core.patterns import lazy_pattern

_STRUCK_CLASSES = ("line-through", "strikethrough", "text-decoration-line-through", "a-text-strike", "strike")
_FORMER_PRICES = ("compare-at-price", "price--compare", "old-price", "price-old", "was-price", "price-was")
_SCRIPT_CLASSES = ("sup", "super", "superscript", "Superscript", "sub", "subscript", "Subscript")
_ONE_CLASS = lazy_pattern(r"(?:span)?\.([a-zA-Z_][\w-]*)", re.ASCII)
_MARKS = (lazy_pattern(r"vertical-align\s*:\s*su"), lazy_pattern("line-through"))
_MOST_MARKING_CLASSES = 32
_POSITIONS = {"super": "sup", "sub": "sub"}
_NOT_A_POWER = lazy_pattern(r"st|nd|rd|th|er?|ème|re|[®™©℠$€£*†‡°]*|TM|SM|\[.*\]")
_PLACES_TEXT = lazy_pattern("vertical-align|display")
_CODE = ("code", "kbd", "samp", "tt")
_RARE = ("sup", "sub", "rt", "br", *_CODE)


def normalise_inline(draft: Draft) -> None:
    root, classes = draft.root, draft.classes
    marks = _marking_classes(draft.cascade)
    struck = classes.selector(
        (*_STRUCK_CLASSES, *_FORMER_PRICES, *(name for name, mark in marks.items() if mark == "del"))
    )
    for element in root.select(struck) if struck else ():
        _strike(element)
    for element in root.select("[data-a-strike=true]") if "a-price" in classes else ():
        _strike(element)
    for element in root.select("[style]"):
        style = (element.attr("style") or "").lower()
        if "through" in style or "white-space" in style or (element.tag == "span" and _PLACES_TEXT.search(style)):
            _apply_style(element, draft.cascade.inline(element))
    for name, tag in ({name: name[:3].lower() for name in classes.among(_SCRIPT_CLASSES)} | marks).items():
        for element in root.select(f"span.{name}:not(pre *,sup *,sub *)") if tag != "del" else ():
            if _follows_closely(element, after_span=name in marks):
                element.tag = tag
    for note in root.select("span.sidenote,span.marginnote") if "margin-toggle" in classes else ():
        note.insert_before(Text(" ("))
        note.insert_after(Text(")"))
    rare = list(root.iter_elements(_RARE))
    tags = {element.tag for element in rare}
    for element in rare if not tags.isdisjoint(("sup", "sub", "rt")) else ():
        if element.tag == "rt":
            replace(element, f"({element.text.strip()})")
        elif element.tag in ("sup", "sub"):
            _keep_if_raised(element)
    part_neighbours(root, draft.cascade)
    if not draft.tags.isdisjoint(LABELS):
        _part_controls(root)
    if not tags.isdisjoint(_CODE):
        _part_code(root)
    if "br" in tags:
        _make_paragraph_breaks(root)


def _marking_classes(cascade: Cascade) -> dict[str, str]:
    """The classes that stand for `sup`, `sub` or `del`, which is how word processors export those."""
    marks = {
        name[1]: mark
        for pattern in _MARKS
        for rule in cascade.sheet.rules_declaring(pattern)
        for name in map(_ONE_CLASS.fullmatch, cascade.lasting_selectors(rule))
        if name and (mark := _mark_of(cascade.declarations[rule.block]))
    }
    return dict(islice(marks.items(), _MOST_MARKING_CLASSES))


def _mark_of(style: StyleDeclaration) -> str:
    return _POSITIONS.get(_value(style, "vertical-align")) or ("del" if _is_struck(style) else "")


def _is_struck(style: StyleDeclaration) -> bool:
    return "line-through" in _value(style, "text-decoration") + _value(style, "text-decoration-line")


def _value(style: StyleDeclaration, name: str) -> str:
    return style.get(name) or ""


def _apply_style(element: Element, style: StyleDeclaration) -> None:
    if _is_struck(style):
        _strike(element)
    if element.tag == "span":
        if position := _POSITIONS.get(_value(style, "vertical-align")):
            element.tag = position
        elif _value(style, "display") in ("block", "table-cell") and not element.closest("code"):
            _set_apart(element)
    if _value(style, "white-space").startswith(("pre", "break-spaces")) and not element.closest("pre"):
        _keep_line_feeds(element)


def _strike(element: Element) -> None:
    if not element.closest("del,s,strike,pre") and not element.select_one("del,s,strike,li,tr,td"):
        element.wrap_children(make("del"))


def _set_apart(element: Element) -> None:
    element.insert_before(Text(" "))
    element.insert_after(Text(" "))


def _follows_closely(element: Element, *, after_span: bool) -> bool:
    """The same class names are given to subtitles, which are longer and stand apart."""
    before = element.previous_sibling
    is_text = isinstance(before, Text) or (after_span and isinstance(before, Element) and before.tag == "span")
    return len(element.text) <= 4 and before is not None and is_text and bool(before.text[-1:].strip())


def _keep_if_raised(element: Element) -> None:
    text = element.text.strip()
    if element.closest("code,kbd,samp"):
        replace(element, ("^" if element.tag == "sup" else "_") + (text if len(text) < 2 else f"({text})"))
    elif not text or element.select_one(f"{BLOCKS},br") or _is_plain_suffix(element, text):
        element.tag = "span"


def _is_plain_suffix(element: Element, text: str) -> bool:
    return element.tag == "sup" and len(text) > (text.isalpha()) and _NOT_A_POWER.fullmatch(text) is not None


def _keep_line_feeds(element: Element) -> None:
    del element.attrs["style"]  # the writer would take the text for code
    if "\n" not in element.text.strip():
        return
    is_one_block = element.select_one(f"{BLOCKS},br,code,{VERBATIM}") is None
    for node in text_nodes(element) if is_one_block else element.children:
        if isinstance(node, Text) and "\n" in (node.data if is_one_block else node.data.strip()):
            first, *others = node.data.split("\n")
            replace(node, first, *(piece for line in others for piece in (make("br"), Text(line))))


def _part_controls(root: Element) -> None:
    for control in list(root.iter_elements(LABELS)):
        if control.tag == "figcaption":
            for credit in control.select("[class*=credit i],[class*=copyright i]"):
                credit.insert_before(Text(" "))
        elif control.tag != "cite":
            _set_apart(control)
            if control.tag == "button" and COPY_LABEL.fullmatch(control.text.strip()):
                control.extract()
        elif control.text.endswith(":") and control.matches("blockquote :first-child"):
            control.tag = "div"  # a forum's "Ann wrote:"


def _part_code(root: Element) -> None:
    """A span of code is one line, and must not touch the span before it."""
    for code in list(root.iter_elements(_CODE)):
        if isinstance(before := code.previous_sibling, Element) and before.tag in _CODE:
            code.insert_before(Text(" "))
        if code.tag == "code" and not code.closest("pre"):
            for line_break in code.select("br"):
                line_break.replace_with(Text(" "))
            if "\n" in (text := code.text):
                code.set_text(re.sub(r"\s+", " ", text))


def _make_paragraph_breaks(root: Element) -> None:
    for line_break in root.select("br + br"):
        before = neighbour(line_break.previous_siblings)
        if isinstance(before, Element) and before.tag == "br" and not line_break.closest("a,code,h1,h2,h3,h4,h5,h6"):
            before.replace_with(make("p"))
    for line_break in root.select("p:empty + br"):
        before = neighbour(line_break.previous_siblings)
        if isinstance(before, Element) and before.tag == "p":
            line_break.extract()
