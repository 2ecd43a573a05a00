"""Menus and footers that say what they are go at once, unread: they are a third of the usual page."""

from turbohtml import Document, Element

from fetchwell.convert.html.roles import Roles
from fetchwell.convert.html.tree import parent_of, remove_all

_NOT_THE_SITES = "nav,footer,[role=navigation],[role=contentinfo],main,article,blockquote,figure"
_CONTENT = ("h1", "main", "article")
_SERVES_CONTENT = "[role=tab],[data-toggle=tab],[data-bs-toggle=tab],li[id^=fn]"


def drop_furniture(document: Document, roles: Roles) -> list[Element]:
    """Leaves and returns the pieces that hold labels of tabs or footnotes, which later passes will look for."""
    marked = dict.fromkeys((*document.iter_elements(("nav", "footer")), *roles["navigation"], *roles["contentinfo"]))
    furniture = list(filter(_belongs_to_site, marked))
    needed = {element: None for element in furniture if element.select_one(_SERVES_CONTENT)}
    remove_all(element for element in furniture if element not in needed)
    return list(needed)


def _belongs_to_site(element: Element) -> bool:
    parent = parent_of(element)
    return parent is not None and not parent.closest(_NOT_THE_SITES) and not any(element.iter_elements(_CONTENT))
