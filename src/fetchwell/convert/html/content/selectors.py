"""Short CSS selectors for elements of a page.

They are made on a tree whose menus and footers are empty, and must hold on the whole page too. So a name is never
trusted alone to be unique, unless it is an id.
"""

import re

from turbohtml import Element

from fetchwell.convert.html.tree import child_elements, parent_of

# Such a name needs no escapes, and has no room for a message to the reader.
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,29}")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9-]{0,19}")
_MOST_CLASSES = 8
_MOST_RIVALS = 50
_MOST_STEPS = 30
_LANDMARKS = ("main", "article")


class Selectors:
    """The tree must not change while this is in use."""

    def __init__(self, body: Element) -> None:
        self._body = body
        self._places: dict[Element, dict[Element, int]] = {}

    def of(self, element: Element) -> str:
        """For this element alone. One that lies too deep among nameless elements gets that of an ancestor."""
        steps: list[str] = []
        is_named = False
        while element != self._body and (parent := parent_of(element)) is not None:
            name = element.attr("id") or ""
            if _PLAIN_NAME.fullmatch(name) and self._is_unique(f"#{name}"):
                return ">".join([f"#{name}", *steps])
            steps.insert(0, self._step(element, parent))
            is_named = is_named or "." in steps[0] or steps[0] in _LANDMARKS
            if is_named and len(steps) > 1 and self._is_unique(path := ">".join(steps)):
                return path
            if len(steps) == _MOST_STEPS:
                return "body"
            element = parent
        return ">".join(["body", *steps])

    def of_children(self, parent: Element, spans: list[tuple[Element, Element]]) -> str:
        """For each first and last of an element's children, with all between them."""
        places = self._places_in(parent)
        terms = []
        for first, last in ((places[first], places[last]) for first, last in spans):
            bounds = f":nth-child(n+{first})" * (first > 1) + f":nth-child(-n+{last})" * (last < len(places))
            terms.append(f":nth-child({first})" if first == last else bounds or "*")
        joined = ",".join(terms)
        return f"{self.of(parent)}>{joined if len(terms) == 1 else f':is({joined})'}"

    def of_alike(self, elements: list[Element], ancestor: Element) -> str:
        """For elements at one depth under `ancestor`. It may match others there that have the same markup."""
        start, steps, level = self.of(ancestor), list[str](), elements[:_MOST_RIVALS]
        while level[0] != ancestor and len(steps) < _MOST_STEPS:
            parents = [parent_of(element) or ancestor for element in level]
            steps.insert(0, self._shared_step(level, parents))
            path = ">".join(steps)
            if parents[0] != ancestor and "." in path and len(ancestor.select(path)) == len(elements):
                return f"{start} {path}"
            level = parents
        return ">".join([start, *steps]) if level[0] == ancestor else start

    def _shared_step(self, elements: list[Element], parents: list[Element]) -> str:
        """A tag, with a class or else a place that all the elements have."""
        first, tag = elements[0], _tag(elements[0])
        for name in _classes(first):
            if all(other.has_class(name) for other in elements):
                return f"{tag}.{name}"
        places = {self._places_in(parent)[element] for element, parent in zip(elements, parents, strict=True)}
        return f"{tag}:nth-child({places.pop()})" if len(places) == 1 and len(self._places_in(parents[0])) > 1 else tag

    def _is_unique(self, selector: str) -> bool:
        return len(self._body.select(selector)) == 1

    def _places_in(self, parent: Element) -> dict[Element, int]:
        if parent not in self._places:
            self._places[parent] = {child: place for place, child in enumerate(child_elements(parent), 1)}
        return self._places[parent]

    def _step(self, element: Element, parent: Element) -> str:
        """What tells an element from its siblings."""
        places, tag = self._places_in(parent), _tag(element)
        if len(places) <= _MOST_RIVALS:
            rivals = [other for other in places if other != element and tag in (other.tag, "*")]
            for name in _classes(element):
                if not any(other.has_class(name) for other in rivals):
                    return f"{tag}.{name}"
            if not rivals:
                return tag
        return f"{tag}:nth-child({places[element]})"


def _tag(element: Element) -> str:
    return element.tag if _PLAIN_TAG.fullmatch(element.tag) else "*"


def _classes(element: Element) -> list[str]:
    return list(filter(_PLAIN_NAME.fullmatch, (element.attr("class") or "").split()[:_MOST_CLASSES]))
