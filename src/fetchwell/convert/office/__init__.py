"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB to Page, through anydoc.

anydoc reads 10⁴ as 104, shows hidden text and runs slides together. So each format's source is edited before anydoc
sees it: what no reader sees is removed, and private-use marks stand for scripts, slide starts and insets.
"""

import re

from fetchwell.convert.markdown import apply_rules
from fetchwell.convert.office.insets import Insets
from fetchwell.convert.office.reading import read_document, why_empty
from fetchwell.convert.text import marks
from fetchwell.convert.text.markup import pipe_table, sheet_parts, with_anchors, within_limit
from fetchwell.convert.text.titles import choose_title, with_plain_scripts
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

# Each pattern passes over fenced code, whose lines may look like anything.
_CODE = r"^(?P<fence>`{3,}+)[^\n]*\n(?s:.*?)(?:^(?P=fence)$|\Z)"
_TABLE = re.compile(rf"{_CODE}|(?P<table>^\|.*\|\n\| ---.*(?:\n\|.*)*+)", re.MULTILINE)
_ANCHOR = r'(?P<anchor><a id="[^"<>]*"></a>(?:\n\n)?)'
_LINK_WITHIN = r"\[(?P<label>(?:[^][\\\n]|\\.)*+)\]\(#[^()\s]*\)"
_CROSS_REFERENCE = re.compile(rf"{_CODE}|\\.|{_ANCHOR}|{_LINK_WITHIN}", re.MULTILINE)
_SLIDE = re.compile(rf"(?:## )?{marks.SLIDE}(\d{{1,9}}){marks.SLIDE}")
_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)


def convert_office(source: Source, style: Style) -> Page:
    package, markdown, is_workbook = read_document(source, style)
    markdown, cut = within_limit(markdown)
    markdown = _TABLE.sub(
        lambda found: _with_blocks(found["table"], package.insets, is_workbook) if found["table"] else found[0],
        markdown,
    )
    markdown, cut_again = within_limit(package.insets.into_text(markdown))
    if '<a id="' in markdown or "](#" in markdown:  # they lead nowhere outside the document's own viewer
        markdown = _CROSS_REFERENCE.sub(lambda found: "" if found["anchor"] else found["label"] or found[0], markdown)
    markdown = apply_rules(marks.with_scripts(markdown), source.url, style).strip()
    opening = _SLIDE.sub("", markdown).lstrip()[:2000]
    if not opening and style.pages and _SLIDE.search(markdown):
        raise NoContent(Notice("no_text", "These slides hold no text, though they may hold pictures."))
    if not opening:
        raise NoContent(why_empty(source))
    heading = None if is_workbook else _HEADING.search(opening)
    markdown, anchors = _with_slide_lines(markdown, is_whole=style.pages is None)
    metadata = package.metadata()
    title = choose_title(
        metadata.get("title", ""),
        _plain(heading[1]) if heading else "",
        url=source.url,
        opening=_plain(opening.lstrip("# ")),
    )
    return Page(
        url=source.url,
        title=title,
        markdown=markdown,
        truncated=cut or cut_again or package.truncated,
        notices=tuple(package.notices),
        author=metadata.get("creator") or None,
        language=metadata.get("language") or None,
        anchors=anchors,
    )


def _with_blocks(table: str, insets: Insets, is_sheet: bool) -> str:
    table, blocks = insets.into_table(table)
    return "\n\n".join(filter(None, [_tidied(table, is_sheet), *blocks]))


def _tidied(table: str, is_sheet: bool) -> str:
    """anydoc gives a table with no marked header an empty one, and keeps a sheet's empty rows and columns."""
    header, _, *body = table.split("\n")
    rows = [line[2:-2].split(" | ") if line.strip("| ") or not is_sheet else [] for line in (header, *body)]
    if not is_sheet:
        return pipe_table(rows[1:]) if body and not any(rows[0]) else table
    captions, rows = sheet_parts(rows)
    # Only in a cell was a caption's first character safe from being read as the start of a list or a heading.
    captions = [re.sub(r"^(\d+(?=[.)] )|(?=[-+#>=]))", r"\1\\", caption) for caption in captions]
    return "\n\n".join([*captions, pipe_table(rows)]) if rows else ""


def _with_slide_lines(markdown: str, *, is_whole: bool) -> tuple[str, dict[str, int]]:
    before, *pieces = _SLIDE.split(markdown)
    if not pieces:
        return markdown, {}
    numbers, slides = list(map(int, pieces[::2])), [before + pieces[1], *pieces[3::2]]
    return with_anchors("Slide", [slide.strip() for slide in slides], None if is_whole and numbers == [1] else numbers)


def _plain(markdown: str) -> str:
    """The text of the first line."""
    line = with_plain_scripts(markdown.partition("\n")[0]).strip("| ").replace(" | ", ", ")
    if not re.search(r"[\\*_`~<&[]", line):
        return line
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("strikethrough").parseInline(line)[0].children or []
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
