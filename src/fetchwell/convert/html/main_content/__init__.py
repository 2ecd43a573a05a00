"""Decide which parts of a page are its content, and prune the rest from the tree.

The steps, in order: `walk`, `layout`, `features`, `model`, `choice`, `pruning`. docs/extraction.md explains them.
"""

from dataclasses import dataclass

from turbohtml import Document, Element

from fetchwell.convert.html.main_content.choice import choose, left_out
from fetchwell.convert.html.main_content.features import Features
from fetchwell.convert.html.main_content.hints import read_hints
from fetchwell.convert.html.main_content.layout import Layout
from fetchwell.convert.html.main_content.model import shipped_model
from fetchwell.convert.html.main_content.pruning import prune
from fetchwell.convert.html.main_content.regions import Regions
from fetchwell.convert.html.main_content.walk import walk


@dataclass(frozen=True, slots=True)
class Selection:
    root: Element
    left_out: float = 0.0
    """The share of the page's text, menus apart, that was pruned."""


def select_main_content(document: Document, url: str | None) -> Selection:
    """Prunes `document` in place."""
    body = document.select_one("body") or document.root
    assert body is not None
    found = walk(body, url)
    if found is None:
        return Selection(body)
    model = shipped_model()
    layout = Layout(found, read_hints(document, url))
    features = Features(layout, Regions(layout), model.lexicon)
    keep = choose(features, model.network.predict(features.table))
    return Selection(prune(found, layout, keep), left_out(features, keep))
