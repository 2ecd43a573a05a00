"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB to Page, through anydoc.

anydoc reads 10⁴ as 104, shows hidden text and runs slides together. So each format's source is edited before anydoc
sees it: what no reader sees is removed, and scripts and slide starts are written into the text as private-use marks.
"""

import re

import anydoc

from fetchwell.convert.markdown import apply_rules
from fetchwell.convert.office.opendocument import edit_open_document
from fetchwell.convert.office.package import DAMAGED, LOCKED, Package, unpack
from fetchwell.convert.office.rtf import edit_rtf
from fetchwell.convert.office.sheets import edit_workbook
from fetchwell.convert.office.slides import edit_slides
from fetchwell.convert.office.word import edit_word
from fetchwell.convert.office.xml import too_large
from fetchwell.convert.text import marks
from fetchwell.convert.text.markup import pipe_table, sheet_parts, with_anchors, within_limit
from fetchwell.convert.text.titles import choose_title, with_plain_scripts
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_EDITS = {
    "docx": edit_word,
    "pptx": edit_slides,
    "xlsx": edit_workbook,
    **dict.fromkeys(("odt", "ods", "odp"), edit_open_document),
}
_LIMITS = {
    "max_grid_slots": "its sheets span too many cells, empty ones included",
    "max_xml_depth": "its content is nested too deeply",
    "max_xml_nodes": "it holds too many elements",
}
# Each pattern passes over fenced code, whose lines may look like anything.
_CODE = r"^(?P<fence>`{3,}+)[^\n]*\n(?s:.*?)(?:^(?P=fence)$|\Z)"
_TABLE = re.compile(rf"{_CODE}|(?P<table>^\|.*\|\n\| ---.*(?:\n\|.*)*+)", re.MULTILINE)
_ANCHOR = r'(?P<anchor><a id="[^"<>]*"></a>(?:\n\n)?)'
_LINK_WITHIN = r"\[(?P<label>(?:[^][\\\n]|\\.)*+)\]\(#[^()\s]*\)"
_CROSS_REFERENCE = re.compile(rf"{_CODE}|\\.|{_ANCHOR}|{_LINK_WITHIN}", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)


def convert_office(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    package, markdown, is_workbook = _read(source.data, style)
    markdown, cut = within_limit(markdown)
    markdown = _TABLE.sub(lambda found: _tidied(found["table"], is_workbook) if found["table"] else found[0], markdown)
    if '<a id="' in markdown or "](#" in markdown:  # they lead nowhere outside the document's own viewer
        markdown = _CROSS_REFERENCE.sub(lambda found: "" if found["anchor"] else found["label"] or found[0], markdown)
    markdown = markdown.replace(f"## {marks.SLIDE}", marks.SLIDE)
    markdown = apply_rules(marks.with_scripts(markdown), source.url, style).strip()
    opening = markdown.replace(marks.SLIDE, "").lstrip()[:2000]
    if not opening:
        raise NoContent(Notice("blank", "The document is blank: it holds no text, though it may hold pictures."))
    heading = None if is_workbook else _HEADING.search(opening)
    markdown, anchors = _with_slide_marks(markdown)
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
        truncated=cut or package.truncated,
        notices=tuple(package.notices),
        author=metadata.get("creator") or None,
        language=metadata.get("language") or None,
        anchors=anchors,
    )


def _read(data: bytes, style: Style) -> tuple[Package, str, bool]:
    package = unpack(data) if data.startswith(b"PK") else Package({})
    kind = anydoc.format_from_bytes(data)
    if kind is None and "EncryptedPackage".encode("utf-16-le") in data:
        raise NoContent(LOCKED)
    if kind is None:
        container = "a ZIP archive" if data.startswith(b"PK") else "a damaged or unknown Microsoft compound file"
        raise NoContent(
            Notice(
                "unsupported", f"The content is {container}, not a document that can be read. Fetch it raw or save it."
            )
        )
    if kind == "epub":
        from fetchwell.convert.office.epub import book_markdown

        return package, book_markdown(package, style), False
    if package.parts:
        _EDITS[kind](package)
        data = package.zipped()
    try:
        return package, _markdown(data, kind), kind in ("xlsx", "ods")
    except anydoc.EncryptedError:
        raise NoContent(LOCKED) from None
    except anydoc.ResourceLimitError as error:
        raise too_large(_LIMITS.get(error.limit, "it unpacks to too much")) from None
    except anydoc.ConvertError:
        raise NoContent(DAMAGED) from None


def _markdown(data: bytes, kind: anydoc.Format) -> str:
    if data.startswith(b"PK") or kind == "rtf":
        return anydoc.to_markdown_bytes(edit_rtf(data) if kind == "rtf" else data, kind)
    from fetchwell.convert.office.legacy import convert_legacy

    return convert_legacy(data, lambda edited: anydoc.to_markdown_bytes(edited, kind))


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


def _with_slide_marks(markdown: str) -> tuple[str, dict[str, int]]:
    if marks.SLIDE not in markdown:
        return markdown, {}
    before, *slides = markdown.split(marks.SLIDE)
    return with_anchors("Slide", [(before + slides[0]).strip(), *(slide.strip() for slide in slides[1:])])


def _plain(markdown: str) -> str:
    """The text of the first line."""
    line = with_plain_scripts(markdown.partition("\n")[0]).strip("| ").replace(" | ", ", ")
    if not re.search(r"[\\*_`~<&[]", line):
        return line
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("strikethrough").parseInline(line)[0].children or []
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
