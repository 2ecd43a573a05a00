"""How TeX is known in a text, and how a formula is written."""

import re

from turbohtml import Element

from fetchwell.convert.html.marks import LINE_BREAK, VERBATIM
from fetchwell.convert.html.tree import make
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_COMMENT = lazy_pattern(r"(?<!\\)%.*")
RAW = (
    r"(?s)\\\((?P<inline>(?:[^\\]|\\[^()])++)\\\)|\\\[(?P<display>(?:[^\\]|\\[^][])++)\\\]"
    r"|\$\$(?P<dollars>(?:[^$\\]|\\.)++)\$\$"
    r"|\[(?:latex|katex)(?: [^][]{0,40})?\](?P<shortcode>(?:[^[]|\[(?!/?(?:latex|katex)))++)\[/(?:latex|katex)\]"
    r"|\$latex\s(?P<jetpack>[^$]+?)(?:&(?:s|bg|fg)=[\w-]++){0,3}\$"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\}"
    r"(?:[^\\]|\\(?!(?:begin|end)\{(?:equation|align|gather|multline|eqnarray)\*?\}))*+\\end\{(?P=name)\})"
    rf"|(?<![\\$\w])\$(?!\s)(?P<dollar>(?:[^$\\{LINE_BREAK}]|\\.)++)(?<!\s)\$(?!\d)"
)
SURELY_TEX = lazy_pattern(
    r"\\(?:[dt]?frac|sum|int|prod|sqrt|alpha|beta|gamma|delta|theta|lambda|sigma|mu|pi|omega|epsilon|phi|cdot|times"
    r"|infty"
    r"|leq?|geq?|neq?|approx|partial|nabla|math[a-z]{2,4}|text|left|begin|log|sin|cos|hat|bar|vec|in)(?![a-zA-Z])"
    r"|\w[_^]\{|\b[a-zA-Z][_^]\d"
)
# In a renderer without maths these would be a tag, a link or code. A space means nothing to TeX.
_READS_AS_MARKUP = lazy_pattern(r"<(?=[/!?]|[a-zA-Z][\w.+-]*+(?:[:@]|\s*/?>|\s+[a-zA-Z_:]))|\](?=\()")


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
