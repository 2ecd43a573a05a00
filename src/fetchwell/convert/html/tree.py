"""Small tools that the passes share."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain, compress, islice, repeat
from operator import contains
from typing import cast

from turbohtml import Document, Element, Node, NodeIterator, Text
from turbohtml.query import escape_identifier

from fetchwell.convert.html.memo import Memo

HEADINGS = "h1,h2,h3,h4,h5,h6"
BLOCKS = (
    f"{HEADINGS},p,div,ul,ol,li,dl,dt,dd,table,pre,blockquote,figure,figcaption,section,article,aside,header,footer,"
    "main,nav,details,summary,address,form,fieldset,hr"
)
_SEARCHES_BEFORE_INDEX = 10
_SHOW_TEXT, _SHOW_COMMENT = 4, 128


class Classes:
    """A page's class names, so that a pass learns in a few look-ups that the page lacks its kind."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._searches = 0
        self._text = " ".join(set(cast("list[str]", root.xpath("//@class"))))
        self.names = frozenset(self._text.split())

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def mentions(self, part: str) -> bool:
        """Whether any name has this in it."""
        return part in self._text

    def among(self, names: Collection[str]) -> list[str]:
        """Those of the names that the page uses."""
        return [] if self.names.isdisjoint(names) else [name for name in names if name in self.names]

    def selector(self, names: Collection[str]) -> str:
        """For elements with any of the names. It is empty if the page uses none."""
        return ",".join(f".{escape_identifier(name)}" for name in self.among(names))

    def named(self, *names: str) -> list[Element]:
        return [element for name in self.among(names) for element in self._with(name)]

    def _with(self, name: str) -> list[Element]:
        # A few searches cost less than an index. A search for each of a page's classes would be quadratic.
        self._searches += 1
        if self._searches <= _SEARCHES_BEFORE_INDEX and name.replace("-", "_").isidentifier() and name[0] != "-":
            return self._root.select(f".{name}")
        return self._index.get(name, [])

    @cached_property
    def _index(self) -> dict[str, list[Element]]:
        index: dict[str, list[Element]] = defaultdict(list)
        # Many elements have the same classes.
        lists = Memo[str, list[list[Element]]](lambda names: [index[name] for name in set(names.split())])
        for element in self._root.select("[class]"):
            for named in lists[element.attr("class") or ""]:
                named.append(element)
        return index


def body_of(document: Document) -> Element | None:
    # A search from the document itself would first index all of it, again after each change.
    return document.root.select_one("body") if document.root else None


def select_each(document: Document, *selectors: str) -> list[Element]:
    """A selector for one tag is answered from the document's index. A list of several would walk the whole tree."""
    return [element for selector in selectors for element in document.select(selector)]


def make(tag: str, *children: Node | str, **attributes: str) -> Element:
    # Nodes are appended one by one: each keeps its identity, where a copy would leave the index pointing at the old.
    element = Element(tag, attributes)
    for child in children:
        element.append(Text(child) if isinstance(child, str) else child)
    return element


def replace(old: Node, *new: Node | str) -> None:
    if old.parent is not None:
        old.replace_with(*[Text(node) if isinstance(node, str) else node for node in new])


def remove_all(nodes: Iterable[Node]) -> None:
    for node in nodes:
        node.extract()


def in_page(element: Element) -> bool:
    return element.closest("html") is not None


def parent_of(node: Node) -> Element | None:
    parent = node.parent
    return parent if isinstance(parent, Element) else None


def lineage(element: Element, levels: int) -> Iterator[Element]:
    """The element and up to `levels` of its ancestors, nearest first."""
    current: Element | None = element
    while current is not None and levels >= 0:
        yield current
        current, levels = parent_of(current), levels - 1


def child_elements(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child, Element)]


def text_nodes(root: Node) -> list[Text]:
    return cast("list[Text]", list(NodeIterator(root, _SHOW_TEXT)))


def comments(root: Node) -> list[Node]:
    return list(NodeIterator(root, _SHOW_COMMENT))


class TextSearch:
    """The text under an element, taken once, so that a pass learns in one search that it has nothing to do."""

    def __init__(self, root: Element) -> None:
        self.root, self.text = root, root.text

    def nodes_with(self, strings: Iterable[str]) -> list[Text]:
        """Finds only strings that the text had when it was taken."""
        wanted = [string for string in strings if string[0] in self.text and string in self.text]
        if not wanted:
            return []
        nodes = text_nodes(self.root)
        if len(wanted) == 1:
            string = wanted[0]
            return [node for node in nodes if string in node.data]
        texts = [node.data for node in nodes]
        found = (compress(nodes, map(contains, texts, repeat(string))) for string in wanted)
        return list(dict.fromkeys(chain.from_iterable(found)))


def neighbour(siblings: Iterator[Node]) -> Node | None:
    """The first of `siblings` that is not white space, if it is near."""
    for node in islice(siblings, 16):
        if not isinstance(node, Text) or node.data.strip():
            return node
    return None


def names_of(element: Element) -> str:
    return f"{element.attr('class') or ''} {element.attr('id') or ''}"


def is_blank(element: Element) -> bool:
    return not element.text.strip() and element.select_one("img") is None


def whole_number(value: str | None) -> int | None:
    """An attribute's leading digits, as a browser reads `2;` or `100px`."""
    if not value:
        return None
    value = value.strip()[:9]
    digits = value[: len(value) - len(value.lstrip("0123456789"))]
    return int(digits) if digits else None


def text_size(element: Element) -> int:
    return sum(map(len, element.stripped_strings))


def has_more_text(element: Element, size: int) -> bool:
    """Reads no further than it must."""
    return any(map(size.__lt__, accumulate(map(len, element.stripped_strings))))
