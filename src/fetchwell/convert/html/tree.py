"""Small tools that the passes share."""

from collections.abc import Iterable, Iterator

from turbohtml import Element, Node, Text

HEADINGS = "h1,h2,h3,h4,h5,h6"
BLOCKS = (
    f"{HEADINGS},p,div,ul,ol,li,dl,dt,dd,table,pre,blockquote,figure,figcaption,section,article,aside,header,footer,"
    "main,nav,details,summary,address,form,fieldset,hr"
)
VERBATIM = "fetchwell-verbatim"
"""The tag of an element whose text is finished Markdown. `prepare` strips it from the page, so only we make them."""


class Classes:
    """A page's elements by class, so that a pass learns in a few look-ups that the page lacks its kind."""

    def __init__(self, root: Node) -> None:
        groups: dict[str | None, list[Element]] = {}
        for element in root.select("[class]"):
            value = element.attr("class")
            if value in groups:
                groups[value].append(element)
            else:
                groups[value] = [element]
        self._groups: dict[str, list[list[Element]]] = {}
        for value, group in groups.items():
            for name in set((value or "").split()):
                if name in self._groups:
                    self._groups[name].append(group)
                else:
                    self._groups[name] = [group]

    def __contains__(self, name: str) -> bool:
        return name in self._groups

    def named(self, *names: str) -> list[Element]:
        """The elements with any of these classes, including those that a pass has since taken out of the page."""
        return [element for name in names if name in self._groups for group in self._groups[name] for element in group]


def make(tag: str, *children: Node | str, **attributes: str) -> Element:
    # Nodes are appended one by one: each keeps its identity, where a copy would leave the index pointing at the old.
    element = Element(tag, attributes)
    for child in children:
        element.append(Text(child) if isinstance(child, str) else child)
    return element


def replace(old: Node, *new: Node | str) -> None:
    if old.parent is not None:
        old.replace_with(*(Text(node) if isinstance(node, str) else node for node in new))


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
    return [child for child in element.children if isinstance(child, Element)]


def text_nodes(root: Node) -> list[Text]:
    return [node for node in root.descendants if isinstance(node, Text)]


def neighbour(siblings: Iterator[Node]) -> Node | None:
    """The first of `siblings` that is not white space."""
    return next((node for node in siblings if not isinstance(node, Text) or node.data.strip()), None)


def names_of(element: Element) -> str:
    return f"{element.attr('class') or ''} {element.attr('id') or ''}"


def is_blank(element: Element) -> bool:
    return not element.text.strip() and element.select_one("img") is None


def whole_number(value: str | None) -> int | None:
    """An attribute's leading digits, as a browser reads `2;` or `100px`."""
    value = (value or "").strip()[:9]
    digits = value[: len(value) - len(value.lstrip("0123456789"))]
    return int(digits) if digits else None


def running_text_size(root: Element) -> int:
    """How many characters `root` shows outside its links and controls."""
    apart = root.select(":is(a,button,select,script,svg):not(a *,button *,svg *)")
    return len("".join(root.text.split())) - sum(len("".join(element.text.split())) for element in apart)
