"""TeX between delimiters in running text. On a page that loads no typesetter, only what is surely TeX counts."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import takewhile

from turbohtml import Element, Node, Text

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import LINE_BREAK, VERBATIM
from fetchwell.convert.html.maths.tex import RAW, SURELY_TEX, formula
from fetchwell.convert.html.tree import make, replace
from fetchwell.core.patterns import lazy_pattern

_TYPESETTER = lazy_pattern("mathjax|katex|rendermathinelement|tex-(?:mml|chtml|svg)|math/tex")
_DISPLAY_SHORTCODE = lazy_pattern(r"\[[lk]atex display(?!=\W?false)")
_PROSE = lazy_pattern(r"^\d.*\s[a-z]{3,}\s|^[\d.,]+[kKmM]?\s*[-–/]$")


def mark_formulas(draft: Draft, nodes: list[Text]) -> None:
    done: set[Node] = set()
    page_typesets = cache(partial(_typesets_maths, draft))
    for node in nodes:
        parent = node.parent
        if node in done or not isinstance(parent, Element):
            continue
        if not parent.closest(f"pre,code,kbd,samp,{VERBATIM}"):
            run = _run_from(node)
            done.update(run)
            _mark_run(run, page_typesets)


def _typesets_maths(draft: Draft) -> bool:
    """Whether the page has a script that turns delimiters in its text into formulas."""
    if draft.classes.among(("arithmatex", "tex2jax_process", "mathjax", "math-container")):
        return True
    names = [script.attr("src") or script.attr("type") or "" for script in draft.scripts]
    starts = [code.text[:300] for code in draft.inline_code]
    return _TYPESETTER.search(" ".join(names + starts).lower()) is not None


def _run_from(node: Text) -> list[Node]:
    """The node with the text and line breaks on both sides of it."""
    before, after = (
        list(takewhile(lambda sibling: not isinstance(sibling, Element) or sibling.tag == "br", siblings))
        for siblings in (node.previous_siblings, node.next_siblings)
    )
    return [*reversed(before), node, *after]


def _mark_run(run: list[Node], page_typesets: Callable[[], bool]) -> None:
    text = "".join(node.data.replace(LINE_BREAK, "") if isinstance(node, Text) else LINE_BREAK for node in run)
    pieces: list[Node | str] = []
    position = 0
    for found in re.finditer(RAW, text):
        kind = found.lastgroup or ""
        tex = found[kind].replace(LINE_BREAK, "\n")
        is_sure = kind in ("shortcode", "jetpack") or SURELY_TEX.search(tex)
        if is_sure or (not (kind == "dollar" and _PROSE.search(tex)) and page_typesets()):
            is_display = kind in ("display", "dollars", "environment") or bool(_DISPLAY_SHORTCODE.match(found[0]))
            pieces += [*_lines(text[position : found.start()]), formula(tex, is_display=is_display)]
            position = found.end()
    if pieces:
        replace(run[0], *pieces, *_lines(text[position:]))
        for node in run[1:]:
            node.extract()


def _lines(text: str) -> list[Node | str]:
    pieces: list[Node | str] = []
    for line in text.split(LINE_BREAK):
        pieces += [make("br"), line]
    return pieces[1:]
