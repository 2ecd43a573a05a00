"""Bold, italics and striking.

Markdown's delimiters work only between certain neighbours. When turbohtml meets one that may not, even a bold
“quotation”, it writes HTML tags throughout the page. So it writes marks, and each pair is judged here on its own.
"""

from string import punctuation
from unicodedata import category

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import DEL_START, EM_START, EMPHASIS, EMPHASIS_END, STRONG_START, VERBATIM
from fetchwell.convert.html.tree import BLOCKS, make, parent_of, text_nodes
from fetchwell.core.patterns import lazy_pattern

TAGS = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "del", "del": "del", "strike": "del"}
_NOT_BOLD = lazy_pattern(r"font-weight:\s*(?:normal|400)")  # Google Docs wraps all that is copied from it in such a <b>
_OPENERS = {"strong": STRONG_START, "em": EM_START, "del": DEL_START}
_SPELLINGS = {STRONG_START: ("**", "strong"), EM_START: ("*", "em"), DEL_START: ("~~", "del")}
_SAME_OR_CODE = {kind: f"{kind},code" for kind in _OPENERS}
_BREAKS = f"{BLOCKS},br"
_MARKS = lazy_pattern(f"{EMPHASIS}(.)")


def simplify_emphasis(draft: Draft) -> None:
    """Leave each run of emphasis as one element that holds some words and no line break."""
    for element in list(draft.root.iter_elements(TAGS)):
        kind = element.tag = TAGS[element.tag]
        parent, before = parent_of(element), element.previous_sibling
        if (
            parent is None
            or parent.closest(_SAME_OR_CODE[kind])
            or not any(map(str.isalnum, element.text))
            or (kind == "strong" and (style := element.attr("style")) and _NOT_BOLD.search(style))
        ):
            element.tag = "span"
        elif element.select_one("*") and element.select_one(_BREAKS):
            element.tag = "span"
            _spread(element, kind)
        elif isinstance(before, Element) and before.tag == kind:
            before.append(element)
            element.tag = "span"


def _spread(element: Element, kind: str) -> None:
    for node in text_nodes(element):
        parent = parent_of(node)
        if parent and any(map(str.isalnum, node.data)) and not parent.closest(f"{kind},code,{VERBATIM}"):
            node.wrap(make(kind))


def marked(element: Element, content: str) -> str:
    return f"{EMPHASIS}{_OPENERS[element.tag]}{content}{EMPHASIS}{EMPHASIS_END}" if content else ""


def spell_marks(markdown: str) -> str:
    pieces = _MARKS.split(markdown)
    open_at: list[int] = []
    for index in range(1, len(pieces), 2):
        if pieces[index] != EMPHASIS_END:
            open_at.append(index)
            continue
        start = open_at.pop()
        delimiter, tag = _SPELLINGS[pieces[start]]
        is_alone = not open_at and index == start + 2
        if is_alone and pieces[start - 1][-1:].isspace() and pieces[index + 1][:1].isspace():  # the usual case
            works = pieces[start + 1] == pieces[start + 1].strip()
        else:
            works = _flanks(pieces, start, -1, is_alone) and _flanks(pieces, index, 1, is_alone)
        pieces[start], pieces[index] = (delimiter, delimiter) if works else (f"<{tag}>", f"</{tag}>")
    return "".join(pieces)


def _flanks(pieces: list[str], index: int, outward: int, is_alone: bool) -> bool:
    """Whether a delimiter here can only open (outward is -1) or only close, or is free to do both."""
    outside, inside = _beside(pieces, index, outward), _beside(pieces, index, -outward)
    if is_alone and not pieces[index + outward] and 0 < index + outward < len(pieces) - 1:
        return False  # it would fuse with the next pair's delimiter
    if inside.isspace() or outside.isspace():
        return not inside.isspace()
    if outside in punctuation or category(outside)[0] == "P":
        return is_alone or inside.isalnum()
    return is_alone and inside.isalnum()


def _beside(pieces: list[str], index: int, step: int) -> str:
    """The nearest character of text on one side of a mark."""
    for near in range(index + step, index + 9 * step, 2 * step):
        if 0 <= near < len(pieces) and pieces[near]:
            return pieces[near][0 if step > 0 else -1]
    return " "
