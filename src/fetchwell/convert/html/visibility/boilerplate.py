"""Menus and footers that say what they are go at once, unread: they are a third of the usual page."""

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import in_page, parent_of

_NOT_THE_SITES = "nav,footer,[role=navigation],[role=contentinfo],main,article,blockquote,figure"
_ROLES = ("navigation", "contentinfo", "dialog")
_CONTENT = ("h1", "main", "article")
_SERVES_CONTENT = "[role=tab],[data-toggle=tab],[data-bs-toggle=tab],li[id^=fn]"


def empty_boilerplate(draft: Draft) -> None:
    """A piece that holds labels of tabs or footnotes stays whole until selection."""
    tagged = list(draft.document.iter_elements(("nav", "footer")))
    marked = dict.fromkeys(
        (*_banners(draft.document, tagged), *tagged, *(element for role in _ROLES for element in draft.roles[role]))
    )
    for element in filter(_belongs_to_site, marked):
        draft.boilerplate.append(element)
        if not element.select_one(_SERVES_CONTENT):
            element.clear()


def _banners(document: Document, tagged: list[Element]) -> list[Element]:
    """A header with a menu in it is the site's, provided that the page has a headline somewhere else."""
    headers = [
        header for element in tagged if element.tag == "nav" and (header := element.closest("header:not(section *)"))
    ]
    return headers if headers and document.select_one("h1") else []


def _belongs_to_site(element: Element) -> bool:
    parent = parent_of(element)
    return (
        parent is not None
        and in_page(parent)
        and not parent.closest(_NOT_THE_SITES)
        and not any(element.iter_elements(_CONTENT))
    )
