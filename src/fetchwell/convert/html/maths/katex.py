"""KaTeX's drawing of a formula as TeX, for sites that leave out the MathML copy."""

import re

from turbohtml import Element

from fetchwell.convert.html.maths.mathml import ACCENTS, DEEPEST, script, symbols
from fetchwell.convert.html.tree import child_elements

_LINED = ".overline,.underline,.katex-overline,.katex-underline"
_ACCENTED = ".accent,.katex-accent"
_STACKS = f".msupsub,.mfrac,.sqrt,.op-limits,.mtable,{_LINED},{_ACCENTED}"
_FONTS = ("mathbb", "mathbf", "mathcal", "mathfrak")
_STROKE = "\ue020"
"""The glyph that KaTeX draws over a relation to negate it."""


def drawing_to_tex(drawing: Element) -> str:
    tex = re.sub(r"\\in\s*/", r"\\notin ", _box(drawing, 0))
    return tex.replace(f"{_STROKE}=", "\\ne ").replace(_STROKE, "\\not ")


def _box(box: Element, depth: int) -> str:
    children = child_elements(box)
    if not children or depth > DEEPEST:
        return _glyphs(box)
    if box.matches(_STACKS) and (stack := box.select_one(".vlist")):
        return _matrix(box, depth) if box.has_class("mtable") else _stacked(box, stack, depth)
    tex = "".join(_box(child, depth + 1) for child in children)
    if box.select_one(":scope > .mfrac") and tex.startswith("(\\binom"):
        return tex[1:-1]
    return f"\\text{{{tex}}}" if box.has_class("text") else tex


def _glyphs(box: Element) -> str:
    text = box.text.replace("\u200b", "")
    if box.has_class("mop") and text.isascii() and text.isalpha():
        return f"\\{text} "
    font = next(filter(box.has_class, _FONTS), None)
    return f"\\{font}{{{symbols(text)}}}" if font else symbols(text)


def _stacked(box: Element, stack: Element, depth: int) -> str:
    """Layers are listed from the bottom up. Those that only draw a line have no text."""
    parts = [part for part in child_elements(stack) if part.text.strip("\u200b")]
    layers = [_box(part, depth + 1).strip() for part in parts]
    if not layers:
        return ""
    if box.has_class("mfrac") and len(layers) == 2:
        return f"\\{'frac' if box.select_one('.frac-line') else 'binom'}{{{layers[1]}}}{{{layers[0]}}}"
    if box.has_class("sqrt"):
        _, *radicand = child_elements(box)  # a root's degree comes first
        return f"\\sqrt[{layers[0]}]{{{_box(radicand[0], depth + 1)}}}" if radicand else f"\\sqrt{{{layers[0]}}}"
    if box.matches(_LINED):
        return f"\\{'overline' if 'overline' in (box.attr('class') or '') else 'underline'}{{{layers[0]}}}"
    if box.matches(_ACCENTED):
        drawn = "widehat" if box.select_one(".svg-align") else "vec"
        accent = ACCENTS.get(parts[1].text.strip(), "acute") if len(parts) > 1 else drawn
        return f"\\{accent}{{{layers[0]}}}"
    if box.has_class("op-limits"):
        at = next((number for number, part in enumerate(parts) if not part.select_one(":scope > .mtight")), 0)
        return layers[at] + _scripts("_", layers[:at]) + _scripts("^", layers[at + 1 :]) + " "
    reaches_below = stack.parent is not None and stack.parent.next_sibling is not None
    return _scripts("_^" if reaches_below or len(layers) > 1 else "^", layers)


def _scripts(marks: str, layers: list[str]) -> str:
    return "".join(mark + script(layer) for mark, layer in zip(marks, layers, strict=False))


def _matrix(box: Element, depth: int) -> str:
    stacks = (stack for column in child_elements(box) if (stack := column.select_one(".vlist")))
    columns = [[_box(cell, depth + 1).strip() for cell in child_elements(stack)] for stack in stacks]
    rows = zip(*columns, strict=True) if len(set(map(len, columns))) == 1 else columns
    return "\\begin{matrix}" + " \\\\ ".join(map(" & ".join, rows)) + "\\end{matrix}"
