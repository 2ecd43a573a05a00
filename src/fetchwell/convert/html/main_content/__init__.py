"""Decide which parts of a page are its content, and prune the rest from the tree."""

from dataclasses import dataclass

from turbohtml import Document, Element


@dataclass(frozen=True, slots=True)
class Selection:
    root: Element
    left_out: float = 0.0
    """The share of the page's running text, menus apart, that was pruned."""


def select_main_content(document: Document, url: str | None) -> Selection:
    root = document.main_content() or document.select_one("body") or document.root
    assert root is not None
    return Selection(root)
