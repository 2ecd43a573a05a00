"""turbohtml writes the Markdown. Its slips are put right here, and our marks are spelt out."""

import re

from turbohtml import Element, Markdown

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.marks import ANCHOR_START, CODE_LINE_END, KEPT_SPACE, NO_ADDRESS, PIPE, UNDERSCORE, VERBATIM
from fetchwell.convert.html.write import emphasis
from fetchwell.core.patterns import lazy_pattern

_NEEDLESS_ESCAPE = lazy_pattern(r"^(\d*)\\([-+.)#=])")
_BLANK_CODE_LINE = lazy_pattern(f"\n +{CODE_LINE_END}(?=\n)")
# The writer leaves `| - |` and `:-:` alone, which after a line break make the line above them a table.
_TABLE_RULE = lazy_pattern(rf"(  \n[> ]*+)(?=[-|:][-|: ]*+(?:$|{ANCHOR_START}))", re.MULTILINE)
# 3.5 and -4 cannot start a list, but the writer escapes them as if they could.
_NUMBER_AT_START = lazy_pattern(rf"(\n[> ]*+(?:- )?\d*+)\\(?=[-+.]\d(?!.*{CODE_LINE_END}))")
_ESCAPED_NUMBER = lazy_pattern(r"\\[-+.]\d")
# A block inside an inline element leaves spare blank lines. After a list's marker they would end the item.
_BARE_MARKER = lazy_pattern(r"^( *+(?:(?:[-*+]|\d+[.)]) )++)\n\s++", re.MULTILINE)
_BLANK_QUOTED_LINES = lazy_pattern(r"\n\n(?:>\n)++")
_BLANK_LINES = lazy_pattern(r"\n(?!\n[^ \n])(?: *+\n)++")
# A rule parts nothing if another follows it, or nothing does.
_IDLE_RULE = lazy_pattern(r"\n\n---(?=\n\n---$|\n*\Z)", re.MULTILINE)
# The writer spells a line break that has no text before it as a backslash on a line of its own.
_EMPTY_LINES = lazy_pattern(r"^([> ]*+(?:(?:[-*+]|\d+[.)]) [> ]*+)*+)(?:\\\n[> ]*+)++", re.MULTILINE)


def _verbatim(element: Element, _: str) -> str:
    return element.text


def _within_line(content: str) -> str:
    """The writer escapes an element's content as if it began a line."""
    return _NEEDLESS_ESCAPE.sub(r"\1\2", content) if "\\" in content[:10] else content


def _as_html(element: Element, content: str) -> str:
    return f"<{element.tag}>{_within_line(content)}</{element.tag}>"


def _as_marks(element: Element, content: str) -> str:
    return emphasis.marked(element, _within_line(content))


_CONVERTERS = {VERBATIM: _verbatim, "sup": _as_html, "sub": _as_html} | dict.fromkeys(emphasis.TAGS, _as_marks)
_OPTIONS = Markdown(converters=_CONVERTERS)


def write_markdown(draft: Draft) -> None:
    blocks = draft.root.select("pre > code") if "pre" in draft.tags else []
    for code in blocks:
        code.set_text(code.text.replace("\n", f"{CODE_LINE_END}\n") + CODE_LINE_END)
    # Reading the options takes the writer as long as a small page does.
    has_marks = next(draft.root.iter_elements(_CONVERTERS), None) is not None
    markdown = emphasis.spell_marks(draft.root.to_markdown(_OPTIONS)) if has_marks else draft.root.to_markdown()
    if "\\" in markdown:
        markdown = _EMPTY_LINES.sub(r"\1", markdown) if "\\\n" in markdown else markdown
        markdown = _NUMBER_AT_START.sub(r"\1", markdown) if _ESCAPED_NUMBER.search(markdown) else markdown
    if has_trailing_spaces := " \n" in markdown:
        markdown = _TABLE_RULE.sub(r"\1\\", markdown) if "  \n" in markdown else markdown
        if any(marker in markdown for marker in (" \n\n", "- \n", ". \n")):
            markdown = _BARE_MARKER.sub(r"\1", markdown)
    if ">" in markdown:
        markdown = _BLANK_QUOTED_LINES.sub("\n\n", markdown)
    if has_trailing_spaces or "\n\n\n" in markdown:
        markdown = _BLANK_LINES.sub("\n\n", markdown)
    if "hr" in draft.tags:
        markdown = _IDLE_RULE.sub("", markdown)
    if blocks:
        markdown = _BLANK_CODE_LINE.sub("\n", markdown)  # apart from the next step, to hold one copy fewer
        markdown = markdown.replace(CODE_LINE_END, "")
    markdown = markdown.replace(NO_ADDRESS, "")
    draft.markdown = markdown.replace(UNDERSCORE, "_").replace(KEPT_SPACE, " ").replace(PIPE, "\\|")
