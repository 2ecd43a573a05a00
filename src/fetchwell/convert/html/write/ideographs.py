"""Chinese and Japanese have no spaces between words, so a line feed in their source is not one."""

import re

from turbohtml import Element, Node, Text

from fetchwell.convert.html.tree import parent_of, text_nodes

# These are slow to compile and most pages need neither, so they are compiled on first use.
_FIRST = "\u3001"
_UNSPACED = f"[{_FIRST}-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff]"
_WRAP = f"(?<={_UNSPACED})[ \t]*+\n[ \t\n]*+(?={_UNSPACED})"
_WITHIN_SENTENCE = ("a", "b", "strong", "i", "em", "u", "mark")


def join_wrapped_lines(root: Element, unusual: str) -> None:
    """`unusual` holds the characters of `root` that are not ASCII."""
    if max(unusual, default="") < _FIRST or not re.search(_UNSPACED, unusual):
        return
    for node in text_nodes(root):
        if "\n" not in node.data or not node.data.strip():
            continue  # between two elements it may part the entries of a menu
        before, after = _text_of(node.previous_sibling)[-1:], _text_of(node.next_sibling)[:1]
        joined, count = re.subn(_WRAP, "", before + node.data + after)
        if count and (parent := parent_of(node)) and not parent.closest("pre,code,[style*=white-space i]"):
            node.data = joined[len(before) : len(joined) - len(after)]


def _text_of(node: Node | None) -> str:
    is_inline = isinstance(node, Text) or (isinstance(node, Element) and node.tag in _WITHIN_SENTENCE)
    return node.text.strip(" \t\n") if node is not None and is_inline else ""
