"""The passes that make selected content plain enough for turbohtml to write as faithful Markdown, in their order."""

import re

from turbohtml import Element, Markdown

from fetchwell.convert.html.elements import emphasis, headings, images, inline
from fetchwell.convert.html.elements.callouts import mark_callouts
from fetchwell.convert.html.elements.duplicates import drop_duplicates
from fetchwell.convert.html.elements.embeds import link_embeds
from fetchwell.convert.html.elements.forums import normalise_posts
from fetchwell.convert.html.elements.links import normalise_links
from fetchwell.convert.html.elements.lists import normalise_lists
from fetchwell.convert.html.elements.non_text import remove_non_text
from fetchwell.convert.html.elements.tables import KEPT_SPACE, PIPE, normalise_tables
from fetchwell.convert.html.elements.tabs import write_tab_labels
from fetchwell.convert.html.elements.typed_lists import rebuild_typed_lists
from fetchwell.convert.html.maths.formulas import mark_raw_formulas
from fetchwell.convert.html.prepare import Survey
from fetchwell.convert.html.tree import VERBATIM, TextSearch
from fetchwell.convert.html.visibility.platforms import finish_counters
from fetchwell.core.options import Style

_NEEDLESS_ESCAPE = re.compile(r"^(\d*)\\([-+.)#=])")
_CODE = "\ufdd3"
"""Ends each line of code until the prose around it has been tidied."""
_BLANK_CODE_LINE = re.compile(f"\n +{_CODE}(?=\n)")
# The writer leaves `| - |` and `:-:` alone, which after a line break make the line above them a table.
_TABLE_RULE = re.compile(r"(  \n[> ]*+)(?=[-|:][-|: ]*+(?:$|\ufdd0))", re.MULTILINE)
# 3.5 and -4 cannot start a list, but the writer escapes them as if they could.
_NUMBER_AT_START = re.compile(rf"(\n[> ]*+(?:- )?\d*+)\\(?=[-+.]\d(?!.*{_CODE}))")
# A block inside an inline element leaves spare blank lines. After a list's marker they would end the item.
_BARE_MARKER = re.compile(r"^( *+(?:(?:[-*+]|\d+[.)]) )++)\n\s++", re.MULTILINE)
_BLANK_QUOTED_LINES = re.compile(r"\n\n(?:>\n)++")
_BLANK_LINES = re.compile(r"\n(?!\n[^ \n])(?: *+\n)++")
# A rule parts nothing if another follows it, or nothing does.
_IDLE_RULE = re.compile(r"\n\n---(?=\n\n---$|\n*\Z)", re.MULTILINE)
# The writer spells a line break that has no text before it as a backslash on a line of its own.
_EMPTY_LINES = re.compile(r"^([> ]*+(?:(?:[-*+]|\d+[.)]) [> ]*+)*+)(?:\\\n[> ]*+)++", re.MULTILINE)


def _verbatim(element: Element, _: str) -> str:
    return element.text


def _within_line(content: str) -> str:
    """The writer escapes an element's content as if it began a line."""
    return _NEEDLESS_ESCAPE.sub(r"\1\2", content) if "\\" in content[:10] else content


def _as_html(element: Element, content: str) -> str:
    return f"<{element.tag}>{_within_line(content)}</{element.tag}>"


def _as_marks(element: Element, content: str) -> str:
    return emphasis.marked(element, _within_line(content))


_OPTIONS = Markdown(
    converters={VERBATIM: _verbatim, "sup": _as_html, "sub": _as_html} | dict.fromkeys(emphasis.TAGS, _as_marks)
)


def write_markdown(root: Element, survey: Survey, base: str | None, style: Style) -> tuple[str, dict[str, int]]:
    """The Markdown for what is in `root`, and the offsets of its named sections."""
    headings.note_anchors(root)
    finish_counters(root, survey.classes)
    link_embeds(root, survey.classes, base, keep_links=style.links)
    remove_non_text(root, survey.classes)
    drop_duplicates(root, survey.classes)
    normalise_posts(root, survey.classes)
    write_tab_labels(root)
    inline.clean_text(texts := TextSearch(root))
    mark_raw_formulas(texts, survey.typesets_maths)
    images.normalise_images(root, base, style.images)
    normalise_links(root, base, keep=style.links)
    mark_callouts(root, survey.classes)
    inline.normalise_inline(root, survey.classes, survey.cascade)
    normalise_tables(root)
    rebuild_typed_lists(root, survey.classes, texts)
    normalise_lists(root, survey.classes)
    emphasis.simplify_emphasis(root)
    if style.images == "numbered":
        images.number_images(root)
    inline.protect_underscores(root)
    sections = headings.mark_anchors(root)
    return headings.take_anchors(_write(root), sections)


def _write(root: Element) -> str:
    blocks = root.select("pre > code")
    for code in blocks:
        code.set_text(code.text.replace("\n", f"{_CODE}\n") + _CODE)
    markdown = emphasis.spell_marks(root.to_markdown(_OPTIONS))
    if "\\" in markdown:
        markdown = _EMPTY_LINES.sub(r"\1", markdown) if "\\\n" in markdown else markdown
        markdown = _NUMBER_AT_START.sub(r"\1", markdown)
    if " \n" in markdown:
        markdown = _TABLE_RULE.sub(r"\1\\", markdown) if "  \n" in markdown else markdown
        if any(marker in markdown for marker in (" \n\n", "- \n", ". \n")):
            markdown = _BARE_MARKER.sub(r"\1", markdown)
    if ">" in markdown:
        markdown = _BLANK_QUOTED_LINES.sub("\n\n", markdown)
    markdown = _IDLE_RULE.sub("", _BLANK_LINES.sub("\n\n", markdown))
    if blocks:
        markdown = _BLANK_CODE_LINE.sub("\n", markdown).replace(_CODE, "")
    return markdown.replace(inline.UNDERSCORE, "_").replace(KEPT_SPACE, " ").replace(PIPE, "\\|")
