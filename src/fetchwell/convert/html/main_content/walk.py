"""The one visit to the tree. Everything after it works on arrays."""

import re
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import Any

from turbohtml import Element, Node, Text

from fetchwell.convert.html.main_content.markup import ROLE_MARKS, Mark
from fetchwell.convert.html.tree import site_furniture

MOST_NODES = 200_000
_NOT_TEXT = ("script", "style", "template", "svg", "select", "textarea", "iframe", "title", "video", "audio")
_TEXTLESS = ("img", "br", "hr", "input", "select", "textarea", "iframe", "video", "audio")
_PROFILE = re.compile(r"/(?:u/|users?[/?]|members?(?:list)?[/.]|profiles?[/.]|author/)")
_LINK_WITHIN, _LINK_OUT, _PERSON = Mark.LINK_WITHIN.value, Mark.LINK_OUT.value, Mark.NAMED_PERSON.value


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
    kinds: list[int]
    """Each element's index into `descriptions`."""
    descriptions: list[tuple[str, str | None, str | None]]
    """The distinct combinations of tag, class and other names (id, role, itemprop)."""
    marks: dict[int, int]
    """What roles and link targets say, by element."""


def walk(body: Element, url: str | None) -> Walk | None:
    """None if there is no text to judge, or more nodes than it is safe to spend memory on.

    Menus and footers that say what they are go at once, unread: they are a third of the usual page.
    """
    furniture = site_furniture(body)
    for element in furniture:
        element.extract()
    nodes = list(islice(body.descendants, MOST_NODES + 1))
    if len(nodes) > MOST_NODES:
        return None
    leaves, texts, textless = _leaves(body, nodes)
    if not texts:
        body.extend(furniture)
        return None
    holders = [leaf.parent for leaf in leaves]
    numbers, parents = _number_ancestors(body, holders)
    marks = _link_marks(body, numbers, url)
    others = {}
    for element in body.select("[id],[role],[itemprop]"):
        if element in numbers:
            if role := element.attr("role", ""):
                marks[numbers[element]] = ROLE_MARKS.get(role, 0)
            others[element] = f"{element.attr('id', '')} {role} {element.attr('itemprop', '')}"
    kinds: dict[tuple[str, str | None, str | None], int] = {}
    numbered = [kinds.setdefault((each.tag, each.attr("class"), others.get(each)), len(kinds)) for each in numbers]
    leaf_parents = list(map(numbers.__getitem__, holders))
    return Walk(leaves, texts, textless, leaf_parents, list(numbers), parents, numbered, list(kinds), marks)


def _leaves(body: Element, nodes: list[Node]) -> tuple[list[Node], list[str], dict[int, str]]:
    tags: dict[Node, str] = {element: element.tag for element in body.iter_elements(_TEXTLESS)}
    unread: set[Node] = set()
    for element in body.iter_elements(_NOT_TEXT):
        if element not in unread:
            unread.update(element.descendants)
    leaves: list[Node] = []
    texts, textless = [], {}
    for node in filterfalse(unread.__contains__, nodes) if unread else nodes:
        if type(node) is Text:
            if text := node.data.strip():
                texts.append(text)
                leaves.append(node)
        elif node in tags:
            textless[len(leaves)] = tags[node]
            leaves.append(node)
    return leaves, texts, textless


def _number_ancestors(body: Element, holders: list[Any]) -> tuple[dict[Any, int], list[int]]:
    """Number the holders and their ancestors in document order, and list the number of each one's parent."""
    numbers: dict[Any, int] = {body: 0}
    parents, unseen = [0], []
    for element in holders:
        if element in numbers:
            continue
        while (number := numbers.get(element)) is None:
            unseen.append(element)
            element = element.parent
        while unseen:
            parents.append(number)
            numbers[unseen.pop()] = number = len(numbers)
    return numbers, parents


def _link_marks(body: Element, numbers: dict[Any, int], url: str | None) -> dict[int, int]:
    host = (url or "").partition("://")[2].partition("/")[0].removeprefix("www.")
    marks = {}
    for link in body.iter_elements("a"):
        if link in numbers:
            target = link.attr("href") or "#"
            if target[0] == "#":
                marks[numbers[link]] = _LINK_WITHIN
            elif "//" in target and host not in target:
                marks[numbers[link]] = _LINK_OUT
            elif _PROFILE.search(target):
                marks[numbers[link]] = _PERSON
    return marks
