"""The one visit to the tree. Everything after it works on arrays."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice, repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from turbohtml import Element, Node, Text

from fetchwell.convert.html.content.arrays import Ints, as_array
from fetchwell.convert.html.content.markup import ROLE_MARKS, Mark

MOST_NODES = 200_000
_TEXTLESS = ("img", "br", "hr", "input", "select", "textarea", "iframe", "video", "audio")
_PROFILE = re.compile(r"/(?:u/|users?[/?]|members?(?:list)?[/.]|profiles?[/.]|author/)")
_LINK_WITHIN, _LINK_OUT, _PERSON = Mark.LINK_WITHIN.value, Mark.LINK_OUT.value, Mark.NAMED_PERSON.value


class Walk(NamedTuple):
    """A page's leaves (its pieces of text, pictures, breaks and fields) and the elements above them, in order."""

    leaves: list[Node]
    texts: list[str]
    textless: dict[int, str]
    """The tag of each leaf that is not text, by the leaf's index."""
    leaf_parents: Ints
    elements: list[Element]
    parents: Ints
    kinds: Ints
    """Each element's index into `descriptions`."""
    descriptions: list[tuple[str, str | None]]
    """The distinct combinations of a tag and its names: class, id, role and itemprop."""
    marks: dict[int, int]
    """What roles and link targets say, by element."""


def walk(body: Element, host: str) -> Walk | None:
    """None if there is no text to judge, or more nodes than it is safe to spend memory on."""
    nodes = body.descendants
    leaves, texts, textless = _leaves(body, islice(nodes, MOST_NODES))
    if not texts or next(nodes, None):
        return None
    leaf_parents, numbers, parents = _number_ancestors(body, leaves)
    elements = list(numbers)
    names = list(map(Element.attr, elements, repeat("class")))
    marks = _link_marks(body, numbers, host)
    for element in body.select("[id],[role],[itemprop]"):
        if number := numbers.get(element):
            if role := element.attr("role", ""):
                marks[number] = ROLE_MARKS.get(role, 0)
            names[number] = f"{names[number] or ''} {element.attr('id', '')} {role} {element.attr('itemprop', '')}"
    kinds: dict[tuple[str, str | None], int] = defaultdict(count().__next__)
    described = zip(map(attrgetter("tag"), elements), names, strict=True)
    numbered = np.fromiter(map(kinds.__getitem__, described), np.intp, len(elements))
    return Walk(leaves, texts, textless, leaf_parents, elements, parents, numbered, list(kinds), marks)


def _leaves(body: Element, nodes: Iterator[Node]) -> tuple[list[Node], list[str], dict[int, str]]:
    awaited = body.iter_elements(_TEXTLESS)
    next_textless = next(awaited, body)
    leaves: list[Node] = []
    texts, textless = [], {}
    for node in nodes:
        if type(node) is Text:
            if text := node.text.strip():  # `data` would leave a copy in the tree, at four bytes a letter
                texts.append(text)
                leaves.append(node)
        elif node == next_textless:
            textless[len(leaves)] = next_textless.tag
            leaves.append(node)
            next_textless = next(awaited, body)
    return leaves, texts, textless


def _number_ancestors(body: Element, leaves: list[Any]) -> tuple[Ints, dict[Any, int], Ints]:
    """Number the leaves' ancestors in document order: each leaf's parent, the numbers, and each one's parent."""
    numbers: dict[Any, int] = {body: 0}
    leaf_parents, parents, unseen = [], [0], []
    for leaf in leaves:
        element = leaf.parent
        while (number := numbers.get(element)) is None:
            unseen.append(element)
            element = element.parent
        while unseen:
            parents.append(number)
            numbers[unseen.pop()] = number = len(numbers)
        leaf_parents.append(number)
    return as_array(leaf_parents), numbers, as_array(parents)


def _link_marks(body: Element, numbers: dict[Any, int], host: str) -> dict[int, int]:
    marks = {}
    for link in body.iter_elements("a"):
        if number := numbers.get(link):
            target = link.attr("href") or "#"
            if target[0] == "#":
                marks[number] = _LINK_WITHIN
            elif "//" in target and host not in target:
                marks[number] = _LINK_OUT
            elif _PROFILE.search(target):
                marks[number] = _PERSON
    return marks
