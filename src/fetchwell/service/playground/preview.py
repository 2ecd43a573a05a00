"""A process that turns the Markdown on its standard input into HTML that loads nothing and runs nothing."""

import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from unicodedata import bidirectional

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from fetchwell.service.playground.formulas import formula

# All the HTML that fetchwell writes. Any other stays text.
_OUR_TAG = re.compile(r"<br>|</?(?:sup|sub|strong|em|del|code)>")
_PASSAGE_LABEL = re.compile(r"\[((?:.*, )?(?:at \d+|left out, selector .{1,1000}))\]")
_WRITERS: dict[str, Callable[[Token], str]] = {
    "image": lambda image: (
        f'<span class="image" title="{escape(str(image.attrs["src"]))}">{escape(image.content or "image")}</span>'
    ),
    "passage": lambda label: f'<div class="passage" dir="auto">{escape(label.content)}</div>\n',
    "math_inline": lambda tex: formula(tex.content, "inline"),
    "math_inline_double": lambda tex: formula(tex.content, "block"),
    "math_block": lambda tex: formula(tex.content, "block"),
    "footnote_ref": lambda mark: '<sup><a href="#note-{0}">[{0}]</a></sup>'.format(escape(mark.meta["label"])),
    "footnote_reference_open": lambda note: '<div class="note" id="note-{0}" dir="{1}"><b>[{0}]</b><div>'.format(
        escape(note.meta["label"]), note.attrs.get("dir", "auto")
    ),
    "footnote_reference_close": lambda note: "</div></div>\n",
}


def render(markdown: str) -> str:
    parser = MarkdownIt("js-default")  # tables and strikethrough; HTML stays text
    # Notes stay where they are, since an excerpt may hold a note without its mark.
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,  # with the line above, so that prices stay prices
        allow_blank_lines=False,
        double_inline=True,
    )
    parser.block.ruler.before("table", "passage", _passage_label)
    parser.inline.ruler.push("our_tag", _our_tag)
    parser.core.ruler.push("attributes", _set_attributes)
    for kind in _WRITERS:
        parser.add_render_rule(kind, _write)
    return str(parser.render(markdown))


def _write(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return _WRITERS[tokens[index].type](tokens[index])


def _passage_label(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """As the start of a paragraph, it would swallow a list that begins in the middle."""
    if not (label := _PASSAGE_LABEL.fullmatch(state.src, state.bMarks[line], state.eMarks[line])):
        return False
    state.push("passage", "", 0).content = label[1]
    state.line = line + 1
    return True


def _our_tag(state: StateInline, silent: bool) -> bool:
    if not (tag := _OUR_TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = tag[0]
    state.pos = tag.end()
    return True


def _set_attributes(state: StateCore) -> None:
    """A block runs the way that most of its letters do: `dir=auto` would go by the first, which is often a name."""
    letters: Counter[str] = Counter()
    for token in reversed(state.tokens):
        words = "".join(child.content for child in token.children or () if child.type == "text")
        letters.update(map(bidirectional, words))
        if token.level == 0 and token.nesting == 1:
            if letters["R"] + letters["AL"] > letters["L"]:
                token.attrs["dir"] = "rtl"
            if token.type == "heading_open" and token.map:
                token.attrs["data-line"] = token.map[0]
            letters.clear()
        if style := token.attrs.pop("style", None):  # the page's policy forbids the attribute
            token.attrs["align"] = str(style).removeprefix("text-align:")


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.stdout.buffer.write(render(sys.stdin.buffer.read().decode()).encode())
