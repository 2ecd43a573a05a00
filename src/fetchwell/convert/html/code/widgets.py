"""Highlighters and editors that lay code out in tables or boxes are rebuilt as a plain `<pre>`."""

import re

from turbohtml import Document, Element

from fetchwell.convert.html.code.languages import language_of
from fetchwell.convert.html.tree import (
    BLOCKS,
    HEADINGS,
    Classes,
    in_page,
    make,
    names_of,
    neighbour,
    replace,
    select_each,
)
from fetchwell.core.patterns import lazy_pattern

# The class of a line, and the element around all the lines that the block replaces.
_WIDGETS = {
    "crayon-line": ".crayon-syntax,.urvanov-syntax-highlighter-syntax",
    "CodeMirror-line": ".CodeMirror",
    "cm-line": ".cm-editor,.cm-content,pre",
    "view-line": ".monaco-editor",
    "ace_line": ".ace_editor",
    "blob-code": "table",
    "react-file-line": ".react-code-file-contents,.react-code-lines",
    "hljs-ln-code": "table",
    "ql-code-block": ".ql-code-block-container",
    "ltx_listingline": ".ltx_listing",
}
# The class of the element that the block replaces, and a selector for the lines in it.
_FRAMES = {
    "syntaxhighlighter": "td.code .line,td.content",
    "dp-highlighter": "ol > li",
    "enlighter-default": ".enlighter > div",
    "fragment": ":scope > div.line",
    "code-container": ":scope > div.line",
}
_BOXES = ("w3-code", "mermaid", "codecontent", "codemain", "codecolorer")
"""Classes of a `<div>` that holds nothing but code."""
_LANGUAGE_LABELS = ".crayon-language,.urvanov-syntax-highlighter-language"
_MONOSPACE = lazy_pattern(r"monospace|consolas|courier|menlo|monaco", re.IGNORECASE)
_NEVER_WRAPS = lazy_pattern(r"white-space:\s*pre(?!-)")
_CODE_NAME = lazy_pattern(r"code|mono|highlight|terminal|console", re.IGNORECASE)
_GUTTER = lazy_pattern(r"line|gutter|num|lnt", re.IGNORECASE)


def rebuild_widgets(document: Document, classes: Classes) -> None:
    for name in classes.among(_WIDGETS):
        for frame in dict.fromkeys(line.closest(_WIDGETS[name]) for line in classes.named(name)):
            if frame is not None and in_page(frame):
                _rebuild(frame, frame.select(f".{name}"))
    for name in classes.among(_FRAMES):
        for frame in classes.named(name):
            _rebuild(frame, frame.select(_FRAMES[name]))
    for box in classes.named(*_BOXES):
        if box.tag == "div" and not box.select_one(f"{BLOCKS},svg"):
            _reflow(box)
    in_cells = select_each(document, "td pre", "td[class] + td > code")
    for table in dict.fromkeys(block.closest("table") for block in in_cells):
        if table is not None:
            _drop_number_column(table)
    for element in select_each(document, "div[style*=white-space]", "xmp", "listing", "plaintext", "code:not(pre *)"):
        if _is_block_of_code(element):
            _promote(element)


def _rebuild(frame: Element, lines: list[Element]) -> None:
    if not lines or frame.parent is None:
        return
    label = frame.select_one(_LANGUAGE_LABELS)
    language = label.text.strip() if label else language_of(lines[0]) or language_of(frame)
    block = make("pre", **{"data-language": language})
    for line in lines:
        marked = line if line.attr("data-code-marker") else line.select_one("[data-code-marker]")
        sign = (marked.attr("data-code-marker") or "") if marked else ""
        is_numbered = line.select_one(".lineno") is not None  # Doxygen puts a no-break space after the number
        text = line.remove(".ltx_tag,.lineno").text.strip("\r\n").removeprefix("\xa0" * is_numbered)
        block.append(make("span", sign + (text if text != "\xa0" else "") + "\n"))
    replace(frame, block)


def _drop_number_column(table: Element) -> None:
    """Pygments, Chroma, Rouge and others put the numbers in one cell and the code in the next."""
    cells = table.select("td,th")
    numbers, lines = cells[::2], cells[1::2]
    if len(numbers) == len(lines) > 1 and _is_row_per_line(numbers, lines):
        _rebuild(table, lines)
        return
    if len(cells) == 2 and cells[1].select_one("pre") and not cells[0].select_one("img"):
        digits = "".join(cells[0].text.split())
        if digits.isdigit() or not digits:
            replace(table, make("div", *cells[1].children, **{"class": table.attr("class") or ""}))


def _is_row_per_line(numbers: list[Element], lines: list[Element]) -> bool:
    return all(
        (number.text.strip().isdigit() or number.attr("data-line-number"))
        and _GUTTER.search(names_of(number))
        and line.select_one("pre,code")
        for number, line in zip(numbers, lines, strict=True)
    )


def is_line_numbers(element: Element, lines: int) -> bool:
    if len(element.text) > 40 * lines or not element.text.strip()[:1].isdigit():
        return False
    words = " ".join(element.strings).split()
    if not all(word.isdecimal() and len(word) < 9 for word in words):
        return False
    counts_up = words == [str(int(words[0]) + step) for step in range(len(words))]
    is_named = _GUTTER.search(names_of(element)) or element.attr("aria-hidden") == "true"
    is_column = len(words) > 1 and element.tag != "pre" and not element.select_one("pre")
    return counts_up and abs(len(words) - lines) <= 1 and bool(is_named or is_column)


def _is_block_of_code(element: Element) -> bool:
    style = element.attr("style") or ""
    keeps_lines = re.search(r"white-space:\s*pre(?!-line)", style) is not None
    if element.tag == "div":
        if not keeps_lines or _MONOSPACE.search(style):
            return keeps_lines
        looks_like_code = _NEVER_WRAPS.search(style) or _CODE_NAME.search(names_of(element))
        return bool(looks_like_code) and "\n" in element.text.strip() and not element.select_one(f"p,pre,{HEADINGS}")
    if element.tag != "code":
        return True
    has_breaks = element.select_one("br,div,.line") is not None
    if not has_breaks and "\n" not in element.text.strip():
        return False
    return not element.select_one("pre") and (has_breaks or keeps_lines or _stands_alone(element))


def _stands_alone(element: Element) -> bool:
    around = (neighbour(element.previous_siblings), neighbour(element.next_siblings))
    parent = element.parent
    is_in_block = isinstance(parent, Element) and parent.tag not in ("td", "th", "a", "span", "dt", "li")
    return is_in_block and all(node is None or (isinstance(node, Element) and node.matches(BLOCKS)) for node in around)


def _promote(element: Element) -> None:
    if element.tag == "code" and "pre" not in (element.attr("style") or "") and element.select_one("br"):
        _reflow(element)
    elif element.tag == "code":
        element.wrap(make("pre"))
    else:
        element.tag = "pre"


def _reflow(element: Element) -> None:
    """Outside `<pre>` only a `<br>` ends a line, so the line feed that follows one in the source must not."""
    for line_break in element.select("br"):
        following = line_break.next_sibling
        if following is not None and not isinstance(following, Element):
            replace(following, re.sub(r"\A[ \t]*\n", "", following.text))
    element.tag = "pre"
