"""The one visit to the tree. Everything after it works on arrays."""

import re
from dataclasses import dataclass

from turbohtml import Document, Element, Node, Text

from fetchwell.convert.html.main_content.markup import ROLE_MARKS, Mark

_NOT_TEXT = ("script", "style", "template", "svg", "select", "textarea", "iframe", "title", "video", "audio")
_TEXTLESS = ("img", "br", "hr", "input", "select", "textarea", "iframe", "video", "audio")
_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w{1,40})"')
_FURNITURE = "nav,footer,[role=navigation],[role=contentinfo]"
_LINK_WITHIN, _LINK_OUT = Mark.LINK_WITHIN.value, Mark.LINK_OUT.value
_LONGEST_NAME = 200
_LONGEST_HINT = 1000


@dataclass(slots=True)
class Walk:
    """A page's leaves (its pieces of text, pictures, breaks and fields) and the elements above them, in order."""

    leaves: list[Node]
    texts: list[str]
    textless: dict[int, str]
    """The tag of each leaf that is not text, by the leaf's index."""
    leaf_parents: list[int]
    elements: list[Element]
    parents: list[int]
    first_leaves: list[int]
    kinds: list[int]
    """Each element's index into `descriptions`."""
    descriptions: list[tuple[str, str | None, str | None]]
    """The distinct combinations of tag, class and other names (id, role, itemprop)."""
    marks: dict[int, int]
    """What roles and link targets say, by element."""


@dataclass(frozen=True, slots=True)
class Hints:
    """What a page says about itself."""

    title: str
    summary: str
    nature: str
    """Its address, its declared types and its generator, as one string of names."""


def walk(body: Element, url: str | None) -> Walk:
    """Menus and footers that say what they are go at once, unread: they are a third of the usual page."""
    host = (url or "").partition("://")[2].partition("/")[0].removeprefix("www.")
    furniture = [
        element
        for element in body.select(_FURNITURE)
        if isinstance(parent := element.parent, Element)
        and not parent.closest(_FURNITURE + ",main,article,blockquote,figure")
        and not element.select_one("h1,main,article")
    ]
    for element in furniture:
        element.extract()
    if (found := _walk(body, host)).texts or not furniture:
        return found
    body.extend(furniture)
    return _walk(body, host)


def _walk(body: Element, host: str) -> Walk:
    wanted: dict[Node, str] = {element: element.tag for element in body.iter_elements(_TEXTLESS)}
    unread = {node for element in body.iter_elements(_NOT_TEXT) for node in element.descendants}
    leaves: list[Node] = []
    texts: list[str] = []
    textless: dict[int, str] = {}
    leaf_parents: list[int] = []
    numbers: dict[Node | None, int] = {body: 0}
    parents, first_leaves = [0], [0]
    for node in body.descendants:
        if type(node) is Text:
            if not (text := node.data.strip()) or node in unread:
                continue
            texts.append(text)
        elif node in wanted and node not in unread:
            textless[len(leaves)] = wanted[node]
        else:
            continue
        parent = node.parent
        unseen = []
        while parent not in numbers:
            if type(parent) is Element:  # a template's content hangs from a fragment
                unseen.append(parent)
            parent = parent.parent  # type: ignore[union-attr]  # the climb ends at the body
        number = numbers[parent]
        while unseen:
            parents.append(number)
            first_leaves.append(len(leaves))
            numbers[unseen.pop()] = number = len(numbers)
        leaves.append(node)
        leaf_parents.append(number)

    elements: list[Element] = list(numbers)  # type: ignore[arg-type]  # all below the body are elements
    others: dict[Element, str] = {}
    marks = {}
    for element in body.iter_elements("a"):
        if element in numbers:
            target = element.attr("href") or "#"
            if target[0] == "#":
                marks[numbers[element]] = _LINK_WITHIN
            elif "//" in target and host not in target:
                marks[numbers[element]] = _LINK_OUT
    for element in body.select("[id],[role],[itemprop]"):
        if element in numbers:
            if role := element.attr("role", ""):
                marks[numbers[element]] = ROLE_MARKS.get(role, 0)
            others[element] = f"{element.attr('id', '')} {role} {element.attr('itemprop', '')}"
    kinds: dict[tuple[str, str | None, str | None], int] = {}
    numbered = [kinds.setdefault((each.tag, each.attr("class"), others.get(each)), len(kinds)) for each in elements]
    return Walk(leaves, texts, textless, leaf_parents, elements, parents, first_leaves, numbered, list(kinds), marks)


def names(description: tuple[str, str | None, str | None]) -> str:
    tag, classes, others = description
    return f"{tag} {(classes or '')[:_LONGEST_NAME]} {(others or '')[:_LONGEST_NAME]}"


def read_hints(document: Document, url: str | None) -> Hints:
    title = summary = ""
    nature = [(url or "").partition("://")[2][:_LONGEST_NAME]]
    for element in document.iter_elements(("title", "meta", "script")):
        if element.tag == "meta":
            name = element.attr("property") or element.attr("name")
            if name in ("og:type", "generator"):
                nature.append(f"{name} {element.attr('content')}")
            elif name in ("description", "og:description"):
                summary = summary or element.attr("content") or ""
        elif element.tag == "title":
            title = title or element.text
        elif element.attr("type") == "application/ld+json":
            nature += [f"schema {name}" for name in dict.fromkeys(_SCHEMA_TYPE.findall(element.text))]
    return Hints(title[:_LONGEST_HINT], summary[:_LONGEST_HINT], " ".join(nature)[:_LONGEST_HINT])
