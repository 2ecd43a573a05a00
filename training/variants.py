"""Pages that the corpora lack, made from those that they have: short articles, and the markup of the older web."""

import numpy as np
from turbohtml import Document, Element

from fetchwell.convert.html.content.arrays import Flags, Floats
from fetchwell.convert.html.content.layout import BlockLayout

_LANDMARKS = "nav,footer,header,aside,main,article,section,figure,figcaption"
_SHORTEST, _LONGEST = 150, 1500


def age(document: Document, random: np.random.Generator) -> None:
    """Take away the tags, roles and metadata that say what each part of a page is."""
    document.remove('meta[property],script[type="application/ld+json"]')
    for element in document.select(_LANDMARKS):
        element.tag = "div"
    for element in document.select("[role],[itemprop]"):
        element.attrs.pop("role", None)
        element.attrs.pop("itemprop", None)
    if random.random() < 0.4:
        for heading in document.select("h1,h2,h3,h4"):
            heading.tag = "div"
    if random.random() < 0.3:
        for paragraph in document.select("p:not([class]) + p:not([class])"):
            paragraph.insert_before(Element("br"))
            paragraph.insert_before(Element("br"))
            paragraph.tag = "span"


def without_the_end(layout: BlockLayout, label: Floats, random: np.random.Generator) -> Flags:
    """The blocks that are left if the content stops after a few sentences, and all around it stays."""
    is_content = label > 0.5
    length = _SHORTEST * (_LONGEST / _SHORTEST) ** random.random()
    before = (layout.prose * is_content).cumsum() - layout.prose * is_content
    return (before < length) | (layout.index > layout.index[is_content].max(initial=0))
