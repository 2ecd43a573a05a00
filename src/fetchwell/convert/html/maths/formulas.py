"""Each formula comes out once, as its TeX between `$` or `$$`, however it was typeset.

Most pages have none, so these passes only look for signs, and import the rest when they find one.
"""

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.maths.signs import EDITOR_CLASSES, IMAGE_CLASSES, SOURCE_CLASSES, TYPESET
from fetchwell.core.patterns import lazy_pattern

_CLASSES = ("katex", *EDITOR_CLASSES, *SOURCE_CLASSES, *IMAGE_CLASSES)
_NOT_A_PRICE = lazy_pattern(r"\$(?!\d)")


def note_scripts(draft: Draft) -> None:
    draft.scripts = draft.document.select("script")
    draft.inline_code = [script[0] for script in draft.document.select("script:not([src])") if len(script)]


def normalise_formulas(draft: Draft) -> None:
    found = draft.document.select(TYPESET)
    drawn = list(filter(_may_be_drawn, draft.document.select("img")))
    if found or drawn or draft.classes.among(_CLASSES):
        from fetchwell.convert.html.maths.typeset import replace_formulas

        replace_formulas(draft, found, drawn)


def _may_be_drawn(image: Element) -> bool:
    address, alt = image.attr("src") or "", image.attr("alt") or ""
    is_served = "latex" in address or "tex=" in address or "cht=tx" in address
    return is_served or "\\" in alt or "^" in alt or "_{" in alt or alt.startswith("$")


def mark_raw_formulas(draft: Draft) -> None:
    text = draft.texts.text
    dollar = ["$"] if "$" in text and _NOT_A_PRICE.search(text) else []
    if nodes := draft.texts.nodes_with((*dollar, "\\(", "\\[", "\\begin{", "[latex", "[katex")):
        from fetchwell.convert.html.maths.running_text import mark_formulas

        mark_formulas(draft, nodes)
