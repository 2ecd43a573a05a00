"""A forum's quotation is a quotation, so that it is not taken for the poster's own words. Code loses its label."""

import re

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.tree import neighbour
from fetchwell.core.patterns import lazy_pattern

_QUOTES = ("bbcode_quote", "quotecontent", "quotemain", "bbc_standard_quote", "bbcode-quote")
_QUOTE_TITLES = ".quotetitle,.quotetop"
# A class that the forum's software uses, and a selector for the label above its code.
_CODE_LABELS = {
    "codebox": ".codebox > :is(p,dt):first-child",
    "codetitle": ".codetitle",
    "codeheader": ".codeheader",
    "codetop": ".codetop",
    "codeblock": ".codeblock > .title",
    "bbcode_description": ".bbcode_description",
    "bbCodeBlock--code": ".bbCodeBlock--code > .bbCodeBlock-title",
}
_LABEL = lazy_pattern(r"(?:(?:PHP|HTML) )?\w+ ?[:：]|code", re.IGNORECASE)


def normalise_posts(draft: Draft) -> None:
    for name in draft.classes.among(_CODE_LABELS):
        for label in draft.root.select(_CODE_LABELS[name]):
            own_words = "".join(node.text for node in label.children if not _is_control(node))
            if _LABEL.fullmatch(own_words.strip()):
                label.extract()
    for name in draft.classes.among(_QUOTES):
        for quote in draft.root.select(f"div.{name}"):
            quote.tag = "blockquote"
            if isinstance(title := neighbour(quote.previous_siblings), Element) and title.matches(_QUOTE_TITLES):
                quote.insert(0, title)


def _is_control(node: object) -> bool:
    return isinstance(node, Element) and node.matches('button,a:is(:not([href]),[href="#"],[href^=javascript])')
