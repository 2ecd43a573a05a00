"""Formulas that have markup of their own: MathML, a typesetter's output, TeX in an element, or a picture."""

import json
import re
from contextlib import suppress
from urllib.parse import unquote

from turbohtml import Element, parse_fragment

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.maths.katex import drawing_to_tex
from fetchwell.convert.html.maths.mathml import to_tex
from fetchwell.convert.html.maths.signs import EDITOR_CLASSES, IMAGE_CLASSES, MATHML, SOURCE_CLASSES, TEX_ATTRIBUTES
from fetchwell.convert.html.maths.tex import RAW, SURELY_TEX, formula
from fetchwell.convert.html.tree import HEADINGS, in_page, neighbour
from fetchwell.convert.html.visibility.frameworks import SCREEN_READER_CLASSES
from fetchwell.core.patterns import lazy_pattern

_SETTING = lazy_pattern(
    r"|true|false|on|off|yes|no|auto|enabled|inline|block|display|(?:ka|la)?tex|math(?:jax|ml)\d?", re.I
)
_PROSE_BLOCKS = f"{HEADINGS},p,li,pre"
_WRAPPERS = ".katex,.mwe-math-element,mjx-container,.MathJax,.MathJax_CHTML,.MathJax_SVG,.ztext-math"
_DISPLAYED = (
    ".katex-display,.MathJax_Display,.MJXc-display,.MathJax_SVG_Display,.math-display,.math.display,.js-display-math,"
    "[display=block],[display=true],[mode=display],d-math[block],.mwe-math-element-block,.ql-img-displayed-equation,"
    ".mwe-math-fallback-image-display,div.math,div.arithmatex,div[data-math],div[data-latex],div[data-tex],"
    ".latex-rendered,.wp-katex-eq[data-display=true]"
)
_TEX_IN_ADDRESS = lazy_pattern(r"(?:latex\.php\?latex|[?&]tex|cht=tx.{0,80}?&chl)=([^&]+)|/\w+\.(?:latex|image)\?(.+)")
_FILE_NAME = lazy_pattern(r"[A-Za-z]:\\[\w ]+\\|\.(?:jpe?g|png|gif|webp|svg|bmp)\b", re.IGNORECASE)
_POWER = lazy_pattern(r"[\w)]\^[\w({-]")
_DELIMITED = lazy_pattern(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$", re.DOTALL)


def replace_formulas(draft: Draft, found: list[Element], drawn: list[Element]) -> None:
    classes = draft.classes
    typeset = [element for element in found if not _only_names_typesetter(element)]
    for element in [element for element in draft.concealment.means if element.closest(MATHML)] if typeset else ():
        if element.matches(MATHML):
            if any(map(element.has_class, SCREEN_READER_CLASSES)):
                del draft.concealment.means[element]  # the text of a drawing beside it
        elif not element.tag.startswith("annotation"):
            element.clear()
    for script in (element for element in typeset if element.tag == "script"):
        _remove_mathjax_output(script)
    for element in classes.named(*EDITOR_CLASSES):
        if tex := _tex_of_editor(element):
            _place(element, tex, is_display=element.matches(_DISPLAYED))
    for element in (*typeset, *classes.named("katex")):
        if in_page(element):
            _replace_typeset(element)
    for element in classes.named(*SOURCE_CLASSES):
        if in_page(element) and element.tag != "img":
            _replace_source(element)
    for image in (
        *classes.named(*IMAGE_CLASSES),
        *drawn,
        *(draft.document.select("div.math img") if "math" in classes else ()),
    ):
        if image.tag == "img" and (tex := _tex_of_image(image)):
            _place(image, tex, is_display=image.closest(_DISPLAYED) is not None)


def _only_names_typesetter(element: Element) -> bool:
    """As in `<article data-math="katex">`. An element that is a formula holds nothing but a copy of it."""
    values = [value for name in TEX_ATTRIBUTES if (value := element.attr(name)) is not None]
    if not values or element.matches(f"{MATHML},mjx-container,mjx-container *,math *"):
        return False
    if element.tag in ("html", "body") or element.select_one(_PROSE_BLOCKS):
        return True
    is_setting = all(_SETTING.fullmatch(value) and value != element.text.strip() for value in values)
    return is_setting or (element.select_one(f"{_WRAPPERS},math,svg") is None and _says_more(element.text, values[0]))


def _says_more(text: str, tex: str) -> bool:
    return len(text.split()) > len(tex) + 3


def _remove_mathjax_output(script: Element) -> None:
    while isinstance(before := neighbour(script.previous_siblings), Element) and re.search(
        r"MathJax|MJXc-display|mjx-chtml", before.attr("class") or ""
    ):
        before.extract()


def _replace_typeset(element: Element) -> None:
    if element.tag == "script":
        kind, source = element.attr("type") or "", re.sub(r"%? ?<!\[CDATA\[|%? ?\]\]>", "", element.text)
        tex = to_tex(parse_fragment(source)) if "mml" in kind else source
        _place(element, tex, is_display="mode=display" in kind or 'display="block"' in source)
        return
    whole = element.closest(_WRAPPERS) or element
    if tex := _tex_of(element):
        is_display = whole.closest(_DISPLAYED) or whole.select_one(_DISPLAYED)
        _place(whole, tex, is_display=bool(is_display))


def _tex_of(element: Element) -> str:
    for name in (*TEX_ATTRIBUTES, "alttext"):
        if (value := element.attr(name)) and value not in ("true", "false"):
            return value
    if annotation := element.select_one('annotation[encoding*="tex" i]'):
        return annotation.text
    if element.tag in ("math-renderer", "d-math"):
        return element.text
    tree = element if element.matches(MATHML) else element.select_one("math")
    if tree is None and (drawing := element.select_one(".katex-html")):
        return drawing_to_tex(drawing)
    tree = tree or element.select_one("mjx-math,svg")
    return (tree.attr("data-latex") or to_tex(tree)) if tree else ""


def _tex_of_editor(element: Element) -> str:
    """Quill and Substack keep the TeX in an attribute, and draw it in the browser."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return element.attr("data-value") or str(json.loads(element.attr("data-attrs") or "")["persistentExpression"])
    return ""


def _tex_of_image(image: Element) -> str:
    address = image.attr("src") or ""
    if in_address := _TEX_IN_ADDRESS.search(address):
        alt = image.attr("alt") if "latex" in address else None  # other services say only "formula"
        return alt or unquote((in_address[1] or "").replace("+", " ") or in_address[2])
    is_formula = any(map(image.has_class, IMAGE_CLASSES)) or image.closest("div.math")
    alt = image.attr("data-equation-content") or image.attr("alt") or ""
    if is_formula and not alt and _is_only_tex(title := image.attr("title") or ""):
        return title
    return alt if is_formula or _is_only_tex(alt.strip()) else ""


def _is_only_tex(alt: str) -> bool:
    """A picture's description may mention a formula, or be a path with backslashes."""
    words = re.findall(r"(?<![\\\w{])[^\W\d_]{4,}", re.sub(r"\\(?:text|mathrm|mbox)\{[^{}]*\}", "", alt[:2000]))
    is_tex = (
        SURELY_TEX.search(alt) or _DELIMITED.fullmatch(alt) or _POWER.search(alt) or re.search(r"\\[a-zA-Z]+\{", alt)
    )
    return bool(is_tex) and len(words) < 2 and not _FILE_NAME.search(alt)


def _replace_source(element: Element) -> None:
    """An element that holds TeX for a script to typeset."""
    label = element.select_one(".eqno")
    if element.select_one(":not(br,.eqno,.eqno *)"):
        return
    text = "".join(node.text for node in element.children if node != label).strip()
    is_marked = element.matches(".math-inline,.math-display,.katex-eq,.wp-katex-eq,.math.inline,.math.display")
    is_tex = is_marked or SURELY_TEX.search(text) or _DELIMITED.fullmatch(text)
    if text and is_tex and len(re.findall(RAW, text)) < 2:
        if re.search(RAW, text) and not _DELIMITED.fullmatch(text) and not text.startswith("\\begin"):
            return  # prose with a formula in it
        if label:
            element.insert_after(label)
        block = element.closest("pre") if element.tag == "code" else None
        _place(block or element, text, is_display=element.matches(_DISPLAYED) or text.startswith("\\begin"))


def _place(element: Element, tex: str, *, is_display: bool) -> None:
    if delimited := _DELIMITED.fullmatch(tex.strip()):
        tex, is_display = delimited[delimited.lastindex or 0], delimited.lastindex in (2, 3)
    # The element itself stays, so that it is removed if it is concealed: a formula is no way to smuggle text.
    element.clear()
    element.attrs.clear()
    element.tag = "span"
    element.append(formula(tex, is_display=is_display))
