"""Each formula comes out once, as its TeX between `$` or `$$`, however it was typeset."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import takewhile
from urllib.parse import unquote

from turbohtml import Element, Node, Text, parse_fragment

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import LINE_BREAK, VERBATIM
from fetchwell.convert.html.maths.katex import drawing_to_tex
from fetchwell.convert.html.maths.mathml import to_tex
from fetchwell.convert.html.tree import HEADINGS, in_page, make, neighbour, replace
from fetchwell.convert.html.visibility.frameworks import SCREEN_READER_CLASSES
from fetchwell.convert.text.characters import single_line

_MATHML = r"math,mml\:math,m\:math"
_TYPESET = f'{_MATHML},mjx-container,math-renderer,d-math,script[type^="math/"],[data-latex],[data-tex],[data-math]'
_TEX_ATTRIBUTES = ("data-latex", "data-tex", "data-math")
_SETTING = re.compile(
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
_SOURCE_CLASSES = (
    "math",
    "arithmatex",
    "math-container",
    "math-tex",
    "math-inline",
    "math-display",
    "katex-eq",
    "wp-katex-eq",
)
_IMAGE_CLASSES = (
    *("latex", "tex", "math", "ql-img-inline-formula", "ql-img-displayed-equation", "equation_image"),
    *("mwe-math-fallback-image-inline", "mwe-math-fallback-image-display"),
)
_MAY_BE_DRAWN = r'img:is([src*="latex"],[src*="tex="],[src*="cht=tx"],[alt*="\\"],[alt*="^"],[alt*="_{"],[alt^="$"])'
_TEX_IN_ADDRESS = re.compile(r"(?:latex\.php\?latex|[?&]tex|cht=tx.{0,80}?&chl)=([^&]+)|/\w+\.(?:latex|image)\?(.+)")
_FILE_NAME = re.compile(r"[A-Za-z]:\\[\w ]+\\|\.(?:jpe?g|png|gif|webp|svg|bmp)\b", re.IGNORECASE)
_POWER = re.compile(r"[\w)]\^[\w({-]")
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$", re.DOTALL)
_TYPESETTER = re.compile("mathjax|katex|rendermathinelement|tex-(?:mml|chtml|svg)|math/tex")
_COMMENT = re.compile(r"(?<!\\)%.*")
_RAW = (
    r"(?s)\\\((?P<inline>(?:[^\\]|\\[^()])++)\\\)|\\\[(?P<display>(?:[^\\]|\\[^][])++)\\\]"
    r"|\$\$(?P<dollars>(?:[^$\\]|\\.)++)\$\$"
    r"|\[(?:latex|katex)(?: [^][]{0,40})?\](?P<shortcode>(?:[^[]|\[(?!/?(?:latex|katex)))++)\[/(?:latex|katex)\]"
    r"|\$latex\s(?P<jetpack>[^$]+?)(?:&(?:s|bg|fg)=[\w-]++){0,3}\$"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\}"
    r"(?:[^\\]|\\(?!(?:begin|end)\{(?:equation|align|gather|multline|eqnarray)\*?\}))*+\\end\{(?P=name)\})"
    rf"|(?<![\\$\w])\$(?!\s)(?P<dollar>(?:[^$\\{LINE_BREAK}]|\\.)++)(?<!\s)\$(?!\d)"
)
_DISPLAY_SHORTCODE = re.compile(r"\[[lk]atex display(?!=\W?false)")
_OPENER = re.compile(r"\\[(\[]|\$|\\begin\{|\[[lk]atex")
_NOT_A_PRICE = re.compile(r"\$(?!\d)")
_SURELY_TEX = re.compile(
    r"\\(?:[dt]?frac|sum|int|prod|sqrt|alpha|beta|gamma|delta|theta|lambda|sigma|mu|pi|omega|epsilon|phi|cdot|times"
    r"|infty"
    r"|leq?|geq?|neq?|approx|partial|nabla|math[a-z]{2,4}|text|left|begin|log|sin|cos|hat|bar|vec|in)(?![a-zA-Z])"
    r"|\w[_^]\{|\b[a-zA-Z][_^]\d"
)
_PROSE = re.compile(r"^\d.*\s[a-z]{3,}\s|^[\d.,]+[kKmM]?\s*[-–/]$")
# In a renderer without maths these would be a tag, a link or code. A space means nothing to TeX.
_READS_AS_MARKUP = re.compile(r"<(?=[/!?]|[a-zA-Z][\w.+-]*+(?:[:@]|\s*/?>|\s+[a-zA-Z_:]))|\](?=\()")


def formula(tex: str, *, is_display: bool) -> Element:
    lines, _, last = tex.rpartition("\n")  # once the lines are joined, a comment would swallow the rest
    tex = single_line(f"{_COMMENT.sub('', lines)} {last}")
    if wrapped := re.fullmatch(r"\{\\(?:display|text)style (.*)\}", tex):
        tex = wrapped[1].strip()
    if not tex:
        return make("span")
    tex = _READS_AS_MARKUP.sub(r"\g<0> ", tex).replace("`", "‘")
    tex += " " * tex.endswith("\\")
    return make("p", make(VERBATIM, f"$${tex}$$")) if is_display else make(VERBATIM, f"${tex}$")


def note_scripts(draft: Draft) -> None:
    draft.scripts = [
        (script.attr("src"), script.attr("type"), list(script)) for script in draft.document.select("script")
    ]


def _typesets_maths(draft: Draft) -> bool:
    """Whether the page has a script that turns delimiters in its text into formulas."""
    if draft.classes.among(("arithmatex", "tex2jax_process", "mathjax", "math-container")):
        return True
    starts = (address or f"{kind} {''.join(node.text[:300] for node in code)}" for address, kind, code in draft.scripts)
    return _TYPESETTER.search(" ".join(starts).lower()) is not None


def normalise_formulas(draft: Draft) -> None:
    classes = draft.classes
    typeset = [element for element in draft.document.select(_TYPESET) if not _only_names_typesetter(element)]
    for element in [element for element in draft.concealment.means if element.closest(_MATHML)] if typeset else ():
        if element.matches(_MATHML):
            if any(map(element.has_class, SCREEN_READER_CLASSES)):
                del draft.concealment.means[element]  # the text of a drawing beside it
        elif not element.tag.startswith("annotation"):
            element.clear()
    for script in (element for element in typeset if element.tag == "script"):
        _remove_mathjax_output(script)
    for element in classes.named("ql-formula", "latex-rendered"):
        if tex := _tex_of_editor(element):
            _place(element, tex, is_display=element.matches(_DISPLAYED))
    for element in (*typeset, *classes.named("katex")):
        if in_page(element):
            _replace_typeset(element)
    for element in classes.named(*_SOURCE_CLASSES):
        if in_page(element) and element.tag != "img":
            _replace_source(element)
    for image in (
        *classes.named(*_IMAGE_CLASSES),
        *draft.document.select(_MAY_BE_DRAWN + ",div.math img" * ("math" in classes)),
    ):
        if image.tag == "img" and (tex := _tex_of_image(image)):
            _place(image, tex, is_display=image.closest(_DISPLAYED) is not None)


def _only_names_typesetter(element: Element) -> bool:
    """As in `<article data-math="katex">`. An element that is a formula holds nothing but a copy of it."""
    values = [value for name in _TEX_ATTRIBUTES if (value := element.attr(name)) is not None]
    if not values or element.matches(f"{_MATHML},mjx-container,mjx-container *,math *"):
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
    for name in (*_TEX_ATTRIBUTES, "alttext"):
        if (value := element.attr(name)) and value not in ("true", "false"):
            return value
    if annotation := element.select_one('annotation[encoding*="tex" i]'):
        return annotation.text
    if element.tag in ("math-renderer", "d-math"):
        return element.text
    tree = element if element.matches(_MATHML) else element.select_one("math")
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
    is_formula = any(map(image.has_class, _IMAGE_CLASSES)) or image.closest("div.math")
    alt = image.attr("data-equation-content") or image.attr("alt") or ""
    if is_formula and not alt and _is_only_tex(title := image.attr("title") or ""):
        return title
    return alt if is_formula or _is_only_tex(alt.strip()) else ""


def _is_only_tex(alt: str) -> bool:
    """A picture's description may mention a formula, or be a path with backslashes."""
    words = re.findall(r"(?<![\\\w{])[^\W\d_]{4,}", re.sub(r"\\(?:text|mathrm|mbox)\{[^{}]*\}", "", alt[:2000]))
    is_tex = (
        _SURELY_TEX.search(alt) or _DELIMITED.fullmatch(alt) or _POWER.search(alt) or re.search(r"\\[a-zA-Z]+\{", alt)
    )
    return bool(is_tex) and len(words) < 2 and not _FILE_NAME.search(alt)


def _replace_source(element: Element) -> None:
    """An element that holds TeX for a script to typeset."""
    label = element.select_one(".eqno")
    if element.select_one(":not(br,.eqno,.eqno *)"):
        return
    text = "".join(node.text for node in element.children if node != label).strip()
    is_marked = element.matches(".math-inline,.math-display,.katex-eq,.wp-katex-eq,.math.inline,.math.display")
    is_tex = is_marked or _SURELY_TEX.search(text) or _DELIMITED.fullmatch(text)
    if text and is_tex and len(re.findall(_RAW, text)) < 2:
        if re.search(_RAW, text) and not _DELIMITED.fullmatch(text) and not text.startswith("\\begin"):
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


def mark_raw_formulas(draft: Draft) -> None:
    """Find TeX between delimiters in running text. On a page that loads no typesetter, only what is surely TeX."""
    dollar = ["$"] if _NOT_A_PRICE.search(draft.texts.text) else []
    if not (nodes := draft.texts.nodes_with((*dollar, "\\", "[latex", "[katex"))):
        return
    done: set[Node] = set()
    page_typesets = cache(partial(_typesets_maths, draft))
    for node in nodes:
        parent = node.parent
        if node in done or not _OPENER.search(node.data) or not isinstance(parent, Element):
            continue
        if not parent.closest(f"pre,code,kbd,samp,{VERBATIM}"):
            run = _run_from(node)
            done.update(run)
            _mark_run(run, page_typesets)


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
    for found in re.finditer(_RAW, text):
        kind = found.lastgroup or ""
        tex = found[kind].replace(LINE_BREAK, "\n")
        is_sure = kind in ("shortcode", "jetpack") or _SURELY_TEX.search(tex)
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
