"""Every code block becomes `<pre><code class="language-x">` around its exact text, whichever highlighter made it."""

import re

from turbohtml import Axis, Element, Text

from fetchwell.convert.html.code.languages import language_of
from fetchwell.convert.html.code.lines import join_lines
from fetchwell.convert.html.code.widgets import is_line_numbers, rebuild_widgets
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import EMPTY_LINE, LINE_END, LINE_START
from fetchwell.convert.html.tree import HEADINGS, in_page, lineage, names_of, remove_all, replace
from fetchwell.convert.text.characters import visible_text
from fetchwell.core.patterns import lazy_pattern

_CONTROLS = "clipboard-copy,svg,textarea,select,input,[role=tooltip],.twoslash-popup-container"
_SUSPECTS = (
    "[class*=line i]:not(.line),[class*=gutter i],.ln,.lnt,.lnr,[class*=select],[style*=select],[aria-hidden=true],"
    "[class*=copy i],[class*=toolbar],button,[role=button],a:first-child"
)
_GUTTER = lazy_pattern(r"line[-_]*n(?:um|o|r)|gutter|(?<![\w-])(?:ln[tr]?|hljs-ln-n\w*)(?![\w-])", re.IGNORECASE)
_UNSELECTABLE = lazy_pattern(r"select-none|user-select:\s*none|noselect|unselectable")
_HASH = lazy_pattern(r"[0-9a-f]{4}")
_NUMBERS = lazy_pattern(r"[\d\s.:|]*")
COPY_LABEL = lazy_pattern(
    r"(?:copy|copied|复制|kopieren|copier|copiar)[\w ]{0,20}!?|(?:view )?raw|run|play", re.IGNORECASE
)
_LINES = ".line,.code-line,.token-line,.ec-line,.cm-line,.highlight-line,.giallo-l,[data-line]"
_REMOVED, _ADDED = ".diff.remove,.ec-line.del,.line-remove", ".diff.add,.ec-line.ins,.line-add"
_LINE_BOXES = f"div,p,li,tr,pre,{_LINES},[style*='display:block'],[style*='display: block'],[style*='display:flex']"
# Anything but the tokens of a highlighter.
_NOT_PLAIN = f":not(code,span),[id],{_CONTROLS},{_SUSPECTS},{_LINE_BOXES}"
_EDGES = lazy_pattern(f"([{LINE_START}{LINE_END}{EMPTY_LINE}])")
_LEADING_BLANK_LINES = lazy_pattern(r"\A(?:[ \t]*\n)+")
_PROSE = ("p", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "summary", "td", "th", "li")
_LABELS = "[role=tab],label,h1,h2,h3,h4,h5,h6"
_LONGEST_TOOLBAR = 80


def normalise_code(draft: Draft) -> None:
    rebuild_widgets(draft.document, draft.classes)
    join_lines(draft.document, draft.classes)
    has_changes = draft.classes.among(("diff", "del", "line-remove"))
    for block in draft.document.select("pre:not(pre *)"):
        if not in_page(block):
            continue
        if block.closest(HEADINGS) or block.select_one(HEADINGS):
            block.tag = "div"  # an editor's way to keep spaces, not code
            continue
        language = language_of(block)
        if has_changes:
            _sign_changed_lines(block)
        text = code_text(block)
        if not text.strip():
            replace(block, *block.select("img"))
            continue
        _fill(block, text, language)
        _remove_trimmings(block, text, language)


def _fill(block: Element, text: str, language: str) -> None:
    code = block[0] if len(block) == 1 else None
    if not isinstance(code, Element) or code.tag != "code":
        block.clear()
        block.append(code := Element("code"))
    code.set_text(text)
    code.attrs.clear()
    if language:
        code.attrs["class"] = f"language-{language}"


def code_text(block: Element) -> str:
    is_plain = block.select_one(_NOT_PLAIN) is None
    text = visible_text(block.text if is_plain else _text_of_lines(block)).replace("\xa0", " ")
    return (_LEADING_BLANK_LINES.sub("", text) if text[:1].isspace() else text).rstrip()


def _text_of_lines(block: Element) -> str:
    code = block.select("div code") if block.select_one("button,clipboard-copy") else []
    if len(code) == 1 and len(block.text) - len(code[0].text) < min(_LONGEST_TOOLBAR, 3 * len(code[0].text)):
        block = code[0]  # the rest is a header with the language and a button
    block.remove(_CONTROLS)
    remove_all([element for element in block.select(_SUSPECTS) if _is_gutter_or_control(element)])
    for line_break in block.select("br"):
        line_break.replace_with(Text("\n"))
    _remove_leading_numbers(block)
    _part_paragraphs(block)
    boxes = block.select(_LINE_BOXES)
    empty = {box for box in boxes if not len(box) or (box.matches(_LINES) and not box.text)}
    for box in boxes:
        is_line = box in empty and (box.matches(_LINES) or box.tag == "li" or box.parent != block)
        box.insert_before(Text(LINE_START + EMPTY_LINE * is_line))
        box.insert_after(Text(LINE_END))
    return _join_lines(block.text) if boxes else block.text


def _sign_changed_lines(block: Element) -> None:
    """A style sheet draws these signs. Without them the old line and the new one would read as one program."""
    removed = block.select(f":is({_LINES}):is({_REMOVED})")
    if not removed or any(line.text.startswith("-") for line in removed):
        return
    for line in block.select(f":is({_LINES}):not(:is({_LINES}) *)"):
        if line.text.strip():
            sign = "-" if line.matches(_REMOVED) else "+" if line.matches(_ADDED) else " "
            (line.select_one("div.code") or line).insert(0, Text(sign))


def _is_gutter_or_control(element: Element) -> bool:
    text, names = element.text, names_of(element)
    if _NUMBERS.fullmatch(text):
        is_apart = _UNSELECTABLE.search(f"{names} {element.attr('style')}") or element.attr("aria-hidden") == "true"
        is_marked = _GUTTER.search(names) or (is_apart and text.strip()[:1].isdigit())
        return bool(is_marked) and not element.matches(_LINES) and element.tag not in ("code", "pre")
    if element.matches("button,[role=button]") and not element.closest("code"):
        return True
    is_beside_code = element.tag == "a" and element.find("code", axis=Axis.NEXT_SIBLINGS) is not None
    is_control = is_beside_code or element.matches("[class*=copy i],[class*=toolbar],button")
    return is_control and COPY_LABEL.fullmatch(text.strip()) is not None


def _remove_leading_numbers(block: Element) -> None:
    """Where classes are hashed, line numbers are known by their place: a box that opens each line and counts up."""
    firsts = block.select("div:first-child:not(:last-child),span:first-child:has(+ div)")
    boxes = [box for box in firsts if box.text.strip().isdecimal()]
    if boxes and all(box.text.strip() == str(number) for number, box in enumerate(boxes, 1)):
        holders = (block, block.select_one("code"))
        remove_all([box for box in boxes if box.parent not in holders])


def _part_paragraphs(block: Element) -> None:
    """Medium makes each run of lines a `<span>` with a short hash for its id, and parts them by its style sheet."""
    if all(isinstance(part, Element) and _HASH.fullmatch(part.attr("id") or "") for part in block):
        for part in block.children[1:]:
            part.insert_before(Text("\n\n"))


def _join_lines(marked: str) -> str:
    """A line may end by its box, by a line feed, or by both, and must give one line feed."""
    pieces: list[str] = []
    at_line_start, box_ended_line = True, False
    for piece in _EDGES.split(marked):
        if piece in (LINE_START, LINE_END):
            if not at_line_start:
                pieces.append("\n")
                at_line_start, box_ended_line = True, True
            box_ended_line &= piece == LINE_END
        elif piece == EMPTY_LINE:
            at_line_start = False
        elif piece:
            pieces.append(piece.removeprefix("\n") if box_ended_line else piece)
            at_line_start, box_ended_line = piece.endswith("\n"), False
    return "".join(pieces)


def _remove_trimmings(block: Element, text: str, language: str) -> None:
    """Copy buttons, language labels and columns of line numbers stand beside the block, in its wrappers."""
    lines = text.count("\n") + 1
    for inner in lineage(block, 3):
        wrapper = inner.parent
        if (
            not isinstance(wrapper, Element)
            or wrapper.tag == "body"
            or len(wrapper.find_all(limit=9, axis=Axis.CHILDREN)) > 8
        ):
            return
        is_in_text = False
        for other in list(wrapper):
            if other != inner and (size := len(other.text.strip())):
                if isinstance(other, Element) and other.tag not in _PROSE:
                    _remove_if_trimming(other, lines, language)
                    size = 0 if other.parent is None else len(other.text.strip())
                is_in_text |= size > _LONGEST_TOOLBAR
        if is_in_text:
            return


def _remove_if_trimming(element: Element, lines: int, language: str) -> None:
    if is_line_numbers(element, lines):
        element.extract()
    elif len(element.text.strip()) <= _LONGEST_TOOLBAR and element.tag != "pre" and not element.select_one("pre"):
        for part in list(element.iter_elements(include_self=True)):
            label = part.text.strip()
            if (COPY_LABEL.fullmatch(label) or label.lower() == language) and not part.closest(_LABELS):
                part.clear()
