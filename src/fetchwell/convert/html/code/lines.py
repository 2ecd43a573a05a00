"""Code that is written as one element for each line becomes one block."""

import re

from turbohtml import Document, Element

from fetchwell.convert.html.code.languages import language_of
from fetchwell.convert.html.tree import HEADINGS, Classes, child_elements, make, names_of, neighbour, parent_of
from fetchwell.core.patterns import lazy_pattern

_LINE_CLASSES = ("code-line", "codeline", "codeLine", "CodeLine", "code_line", "code__line", "token-line")
_BOX_CLASSES = (
    *("code", "code-block", "codeblock", "codeBlock", "code_block", "code-lines", "code-body", "code-content"),
    *("code-snippet", "code-box", "source-code", "highlight", "listing", "terminal", "font-mono"),
)
_LINE_NAME = lazy_pattern(r"(?<![a-z])(?:code)?line(?![a-z])", re.IGNORECASE)
_NO_LINES = f"table,{HEADINGS},ul,ol,img,[role=tabpanel]"


def join_lines(document: Document, classes: Classes) -> None:
    lines = dict.fromkeys(line for line in classes.named(*_LINE_CLASSES) if not _is_in_block(line))
    named = classes.named(*_BOX_CLASSES)
    lines |= dict.fromkeys(line for line in named if line.matches("p.code:not(pre *)"))
    named += [box for box in document.select("div[style*=monospace]") if len(box) > 1]
    blocks = document.select("pre + pre")
    for block in blocks:  # a block that starts indented goes on from the one before
        if isinstance(before := neighbour(block.previous_siblings), Element) and _is_indented(block):
            lines |= dict.fromkeys((before, block))
    pairs = (*blocks, *document.select("div > code + code"))
    for box, is_named in (dict.fromkeys(map(parent_of, pairs), False) | dict.fromkeys(named, True)).items():
        if box is not None and not box.closest("pre") and _holds_lines(box, is_named=is_named):
            lines |= dict.fromkeys(child_elements(box))
    for first in [line for line in lines if neighbour(line.previous_siblings) not in lines]:
        run = [first]
        while isinstance(following := neighbour(run[-1].next_siblings), Element) and following in lines:
            run.append(following)
        if len(run) > 1 and not _is_in_block(first) and all(map(_is_one_line, run)):
            first.insert_before(block := make("pre", **{"data-language": language_of(first)}))
            if first.tag == "li" and (box := parent_of(first)):
                box.tag = "div"
            for line in run:
                line.strip_tags("pre")
                line.tag = "div"
                line.attrs["class"] = "line"
                block.append(line)


def _holds_lines(box: Element, *, is_named: bool) -> bool:
    """Two short blocks in a row, such as a command and its output, are not enough."""
    parts = child_elements(box)
    if len(parts) < 2 or any(node.text.strip() for node in box.children if not isinstance(node, Element)):
        return False
    if len({part.tag for part in parts}) > 1 or parts[0].tag not in ("pre", "code", "div", "p", "li"):
        return False
    if all(_LINE_NAME.search(names_of(part)) for part in parts):
        return True
    if is_named and not box.select_one("pre,code") and any(map(_is_indented, parts)):
        return True
    codes = [part if part.tag in ("pre", "code") else part.select_one(":is(pre,code):last-child") for part in parts]
    if not all(map(_is_all_code, codes, parts)):
        return False
    return any(code and _is_indented(code) for code in codes) or (is_named and len(parts) > 2)


def _is_indented(line: Element) -> bool:
    return line.text.startswith(("  ", "\t", "\xa0")) and bool(line.text.strip())


def _is_all_code(code: Element | None, line: Element) -> bool:
    """But for the line's number."""
    return code is not None and not line.text.strip().removesuffix(code.text.strip()).strip("0123456789 \t\n\xa0")


def _is_in_block(line: Element) -> bool:
    return (parent := parent_of(line)) is None or parent.closest("pre") is not None


def _is_one_line(line: Element) -> bool:
    is_plain = line.tag not in ("tr", "td") and not line.matches(_NO_LINES) and not line.select_one(_NO_LINES)
    return is_plain and "\n" not in line.text.strip()
