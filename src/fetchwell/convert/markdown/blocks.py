"""Where a Markdown text has code, raw HTML and link definitions, as a CommonMark parser sees it."""

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["prose", "code", "html", "definition"]

_KINDS: dict[str, Kind] = {
    "inline": "prose",
    "fence": "code",
    "code_block": "code",
    "html_block": "html",
    "definition": "definition",
}
_NEEDS_PARSER = re.compile(r"`|~~~|\]:|    |\t")
# Documentation sites answer in MDX, where <Tabs> holds Markdown and indentation is not code.
_COMPONENT_LINE = re.compile(r"^ *+</?[A-Z][a-z]\w*+(?:\s[^<>\n]*+)?/?> *$", re.MULTILINE)


class SourceBlock(NamedTuple):
    kind: Kind
    start: int
    end: int
    label: str = ""
    address: str = ""


def find_blocks(text: str) -> list[SourceBlock]:
    """Blocks of whole lines that cover `text`, in order."""
    if not _NEEDS_PARSER.search(text):
        return [SourceBlock("prose", 0, len(text))]
    offsets = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    plain, components = _COMPONENT_LINE.subn("", text)
    blocks: list[SourceBlock] = []
    done = 0
    for token in _parser(indented_code=not components).parse(plain):
        if token.map and token.type in _KINDS:
            start, end = offsets[token.map[0]], min(offsets[token.map[1]], len(text))
            label, address = token.meta.get("id", ""), token.meta.get("url", "")
            kind = "prose" if label.startswith("^") else _KINDS[token.type]  # a footnote looks like a definition
            blocks += [SourceBlock("prose", done, start), SourceBlock(kind, start, end, label, address)]
            done = end
    return [block for block in (*blocks, SourceBlock("prose", done, len(text))) if block.start < block.end]


@cache
def _parser(*, indented_code: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return True  # unsafe addresses must be found in order to be removed

    parser = Parser("commonmark", {"inline_definitions": True}).disable(["inline", "text_join"])
    return parser if indented_code else parser.disable("code")
