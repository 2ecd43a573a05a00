"""Presentation MathML, and MathJax's drawing of it, as TeX."""

import re
from unicodedata import normalize

from turbohtml import Element

from fetchwell.convert.html.tree import child_elements
from fetchwell.core.patterns import lazy_pattern

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon"
_NAMES = {
    **{chr(0x3B1 + number): name for number, name in enumerate(f"{_GREEK} phi chi psi omega".split()) if name != "-"},
    **{
        pair[0]: pair[1:]
        for pair in (
            *("ΓGamma", "ΔDelta", "ΘTheta", "ΛLambda", "ΞXi", "ΠPi", "ΣSigma", "ΦPhi", "ΨPsi", "ΩOmega", "∑sum"),
            *("∏prod", "∫int", "∮oint", "∂partial", "∇nabla", "∞infty", "±pm", "∓mp", "×times", "÷div", "⋅cdot"),
            *("·cdot", "≤le", "≥ge", "≠ne", "≈approx", "≡equiv", "∼sim", "∝propto", "∈in", "∉notin", "⊂subset"),
            *("⊆subseteq", "∪cup", "∩cap", "∅emptyset", "∀forall", "∃exists", "¬neg", "∧land", "∨lor", "→to"),
            *("←leftarrow", "⇒Rightarrow", "⇔iff", "↦mapsto", "…ldots", "⋯cdots", "⟨langle", "⟩rangle", "ℏhbar"),
            *("∘circ", "⊗otimes", "⊕oplus", "\\backslash"),
        )
    },
}
_SYMBOLS = str.maketrans(
    {symbol: f"\\{name} " for symbol, name in _NAMES.items()}
    | {symbol: f"\\{symbol}" for symbol in "{}%#&$_"}
    | {"−": "-", "′": "'", "∗": "*", "\u2061": " ", "\u2062": "", "\u2063": "", "\u2064": ""}
)
_FUNCTIONS = lazy_pattern(r"(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|log|ln|exp|lim|max|min|sup|inf|det|gcd")
ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "bar", "‾": "bar", "―": "bar", "→": "vec", "\u20d7": "vec", "~": "tilde"}
ACCENTS |= {"˜": "tilde", "˙": "dot", "¨": "ddot", "⏞": "overbrace", "ˉ": "bar"}
_FONTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_FORMS = {
    "msup": "{0}^{1}",
    "msub": "{0}_{1}",
    "msubsup": "{0}_{1}^{2}",
    "munder": "{0}_{1}",
    "mover": "{0}^{1}",
    "munderover": "{0}_{1}^{2}",
}
DEEPEST = 100


def to_tex(element: Element, depth: int = 0) -> str:
    # MathJax's SVG names each group after the MathML element that it draws.
    name = element.attr("data-mml-node") or element.tag.rpartition(":")[2].removeprefix("mjx-")
    if name in ("annotation", "annotation-xml", "mphantom", "defs", "none", "mprescripts", "surd"):
        return ""
    if name in ("mi", "mn", "mo", "mtext", "ms") or depth > DEEPEST:
        return _token(name, element)
    children = _operands(element, name)
    parts = [to_tex(child, depth + 1) for child in children]
    if name == "mover" and len(parts) == 2 and (accent := ACCENTS.get(_characters(children[1]))):
        return f"\\{accent}{{{parts[0]}}}"
    if name in _FORMS and len(parts) == _FORMS[name].count("{"):
        is_whole = len(parts[0].strip()) == 1 or re.fullmatch(r"\\?\w+ ?|\(.*\)", parts[0])
        return _FORMS[name].format(parts[0].strip() if is_whole else f"{{{parts[0]}}}", *map(script, parts[1:]))
    return _compose(name, element, parts) if parts else " " * (name == "mspace") + symbols(element.text)


def _operands(element: Element, name: str) -> list[Element]:
    """The children in MathML's order. MathJax draws them in extra boxes, top to bottom."""
    children = [child for child in child_elements(element) if child.tag not in ("rect", "mjx-spacer")]
    if not element.tag.startswith("mjx-"):
        is_drawn_root = name == "msqrt" and element.tag == "g"
        return children[:-1] if is_drawn_root else children
    if name == "mfrac" and children:
        return [box for box in child_elements(children[0]) if box.tag in ("mjx-num", "mjx-dbox")]
    if name in ("msubsup", "munderover") and len(children) == 2 and children[1].tag == "mjx-script":
        return [children[0], *reversed(_operands(children[1], "script"))]
    return children


def _compose(name: str, element: Element, parts: list[str]) -> str:
    if name == "mfrac" and len(parts) == 2:
        command = "binom" if re.fullmatch("0[a-z]*", element.attr("linethickness") or "") else "frac"
        return f"\\{command}{{{parts[0].strip()}}}{{{parts[1].strip()}}}"
    if name == "msqrt":
        return f"\\sqrt{{{''.join(parts).strip()}}}"
    if name == "mroot" and len(parts) == 2:
        return f"\\sqrt[{parts[1].strip()}]{{{parts[0].strip()}}}"
    if name == "mfenced":
        opening, closing = element.attr("open", "(") or "", element.attr("close", ")") or ""
        separator = (element.attr("separators", ",") or "")[:1]
        return symbols(opening) + separator.join(parts) + symbols(closing)
    if name == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    if name in ("mtr", "mlabeledtr"):
        return " & ".join(parts)
    if name == "mmultiscripts":
        return _multiscripts(element, parts)
    return parts[0] if name in ("semantics", "maction") else "".join(parts)


def _multiscripts(element: Element, parts: list[str]) -> str:
    tags = [child.tag.rpartition(":")[2] for child in child_elements(element)]
    split = tags.index("mprescripts") if "mprescripts" in tags else len(parts)
    before, after = (
        "".join("_^"[number % 2] + script(part) for number, part in enumerate(scripts) if part)
        for scripts in (parts[split + 1 :], parts[1:split])
    )
    return f"{'{}' * bool(before)}{before}{parts[0]}{after}"


def symbols(text: str) -> str:
    return text.translate(_SYMBOLS)


def script(tex: str) -> str:
    tex = tex.strip()
    return tex if len(tex) == 1 else f"{{{tex}}}"


def _token(name: str, element: Element) -> str:
    text = _characters(element)
    if name in ("mtext", "ms"):
        return "\\text{" + re.sub(r"[{}%#&$_]", r"\\\g<0>", element.text or text) + "}" if text else " "
    if _FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    font = _FONTS.get(element.attr("mathvariant") or "", "mathrm" if name == "mi" and len(text) > 1 else "")
    return f"\\{font}{{{symbols(text)}}}" if font else symbols(text)


def _characters(element: Element) -> str:
    """A token's text. MathJax draws glyphs, and names each by its code point."""
    if text := element.text.strip():
        return text
    codes = (glyph.attr("data-c") or glyph.attr("class") or "" for glyph in element.select("[data-c],mjx-c"))
    found = (re.match(r"(?:mjx-c)?([0-9A-F]{2,5})\b", code) for code in codes)
    letters = (chr(int(code[1], 16)) for code in found if code)
    return "".join(
        normalize("NFKC", letter) if letter >= "\U0001d400" or letter == "ℎ" else letter for letter in letters
    )
