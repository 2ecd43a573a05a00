"""Text that no visitor can see never reaches the model. Text that a click or a scroll reveals is content."""

import re

from turbohtml import Document, Element, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.images import LONGEST_CELL_LABEL
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.tree import body_of, in_page, names_of, remove_all, replace, text_size
from fetchwell.convert.html.visibility.disclosures import POPUP, Disclosures
from fetchwell.convert.html.visibility.frameworks import INVISIBLE_CLASSES, SCREEN_READER_CLASSES, is_entering
from fetchwell.convert.html.visibility.styles import Concealment
from fetchwell.core.patterns import lazy_pattern

_KEEP_THEIR_ROOM = (*INVISIBLE_CLASSES, *SCREEN_READER_CLASSES)
_CELLS = ("td", "th")
_INHERITED = ("visibility", "font-size", "color")
_PAGE_SIZED_TEXT = 500
_REGION_SIZED_ELEMENTS = 30
_BODY_SIZED_TEXT = 200
_MOST_BODIES = 32
_CLOAKS = ("display", "visibility", "opacity")
_SHORTEST_CLOAKED = 20
_LONGEST_SURROUNDINGS = 1500
_CLOAK_NAMES = frozenset(("v-cloak", "x-cloak", "ng-cloak", "data-ng-cloak", "data-cloak", "un-cloak", "cloak"))
_STAYS_SHUT = f"[v-if],[v-else],[ng-if],[ng-show],{POPUP}"
_BODY_NAME = lazy_pattern(
    r"(?:article|post|entry|story|main|page)[-_]{0,2}(?:body|content|text)|(?<!\S)(?:content|article)(?!\S)",
    re.IGNORECASE,
)


def remove_hidden(draft: Draft) -> None:
    concealment = draft.concealment
    concealed = {element: means for element, means in concealment.means.items() if in_page(element)}
    _spare_cloaked_page(draft.document, concealed, bool(draft.scripts))
    if draft.scripts:
        _spare_cloaked_parts(draft, concealed)
    disclosures = Disclosures(draft.document, concealed)
    for element, means in concealed.items():
        if not in_page(element) or disclosures.reveals(element) or _names_lone_icon(element):
            continue
        if _is_waiting_region(element, means) and not concealment.is_out_of_flow(element):
            continue
        if draft.scripts and means == "opacity" and is_entering(element):
            continue
        if means in _INHERITED and _keep_only_what_resets(element, means, concealment):
            continue
        if element.tag in _CELLS and (means != "display" or any(map(element.has_class, _KEEP_THEIR_ROOM))):
            element.clear()  # the cell keeps its place, and so do the values after it
        else:
            element.extract()


def show_fraction_signs(draft: Draft) -> None:
    """A stacked fraction has its signs only for screen readers. Without them 3¼ would read as 314."""
    for fraction in draft.classes.named("sfrac", "frac"):
        if isinstance(whole := fraction.previous_sibling, Text) and whole.data[-1:].isdigit():
            whole.data += " "
        for sign in fraction.select(".sr-only,.visualhide"):
            if sign.text.strip() in ("", "+", "/", "⁄"):
                replace(sign, sign.text)


def _names_lone_icon(element: Element) -> bool:
    """A visitor sees the tick in a cell of a comparison table, and a screen reader's word for it is its only text."""
    cell = element.closest("td") if element.tag == "span" else None
    if cell is None or _has_elements(cell, 9) or not any(map(element.has_class, SCREEN_READER_CLASSES)):
        return False
    label = cell.text.strip()
    is_only_text = len(label) <= LONGEST_CELL_LABEL and label == element.text.strip()
    return is_only_text and cell.select_one("svg,i") is not None and cell.select_one("a,button") is None


def _keep_only_what_resets(element: Element, means: str, concealment: Concealment) -> bool:
    """Removes the text that inherits `means`. Returns False, having done nothing, if all that is inside does."""
    inheriting: list[Text] = []
    pending, any_resets = [element], False
    while pending:
        for child in pending.pop().children:
            if isinstance(child, Text) and child.data.strip():
                inheriting.append(child)
            elif isinstance(child, Element):
                if concealment.resets(child, means):
                    any_resets = True
                else:
                    pending.append(child)
    remove_all(inheriting if any_resets else ())
    return any_resets


def _is_waiting_region(element: Element, means: str) -> bool:
    """A whole region that takes up its room on the screen but is transparent would be a hole: a script shows it."""
    if means not in ("opacity", "visibility"):
        return False
    return _has_elements(element, _REGION_SIZED_ELEMENTS * (1 if element.select_one("h1,h2") else 5))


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


def _spare_cloaked_parts(draft: Draft, concealed: dict[Element, str]) -> None:
    """What a framework cloaks until it starts, and an article's body under its visible headline."""
    long = [element for element in concealed if len(element.text) > _SHORTEST_CLOAKED]
    for element in long:
        is_cloaked = not _CLOAK_NAMES.isdisjoint(element.attrs) or "cloak" in (element.attr("class") or "")
        is_text = is_cloaked and "{{" not in element.text and 2 * _running_text_size(element) > text_size(element)
        if is_text and not element.matches(_STAYS_SHUT):
            del concealed[element]
    body = body_of(draft.document)
    long = [element for element in long if element in concealed and len(element.select("p,br")) > 1]
    if not long or body is None:
        return
    part = max(long[:_MOST_BODIES], key=lambda element: len(element.text))
    if len(body.text) > 8 * len(part.text) or concealed[part] not in _CLOAKS or part.matches(POPUP):
        return
    unseen = (element for element in concealed if concealed.keys().isdisjoint(element.ancestors))
    size, seen = _running_text_size(part), _running_text_size(body) - sum(map(_running_text_size, unseen))
    is_all_there_is = seen < _LONGEST_SURROUNDINGS and size > max(_BODY_SIZED_TEXT, 2 * seen)
    if is_all_there_is and not part.select_one(POPUP) and _is_awaited(part, concealed[part], draft):
        del concealed[part]


def _is_awaited(element: Element, means: str, draft: Draft) -> bool:
    """A script names it, or it is paragraphs that would leave a hole."""
    if means != "display" and len(element.select("p,br")) > 2 and not draft.concealment.is_out_of_flow(element):
        return True
    if _BODY_NAME.search(names_of(element)) and len(element.select("p")) > 2:
        return True
    code = " ".join(script.text for script in parse_source(draft.source).select("script:not([type*=json])"))
    names = [name for name in names_of(element).split()[:8] if not re.search("hid|none|invisible", name)]
    return any(re.search(rf"""["'][#.]?{re.escape(name)}["']""", code) for name in names)


def _running_text_size(root: Element) -> int:
    apart = root.select(":is(a,button,select):not(a *,button *)")
    return text_size(root) - sum(map(text_size, apart))
