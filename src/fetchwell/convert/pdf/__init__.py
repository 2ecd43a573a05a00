"""PDF to Page. PDFium reads the characters; the passes of this package lay them out.

selection -> for each page, a sheet: words -> phrases -> insets -> flows -> tables and paragraphs -> writing
"""

import zlib
from itertools import takewhile

import pypdfium2.raw as pdfium

from fetchwell.convert.pdf import gaps
from fetchwell.convert.pdf.attachments import attachments_markdown, document_files
from fetchwell.convert.pdf.bombs import refuse_bombs
from fetchwell.convert.pdf.document import creation_date, metadata, opened
from fetchwell.convert.pdf.selection import Selection, read_needed
from fetchwell.convert.pdf.sheets import Sheet
from fetchwell.convert.pdf.survey import Survey
from fetchwell.convert.pdf.writing import Writer
from fetchwell.convert.text.markup import with_anchors
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import NoContent
from fetchwell.core.limits import LONG_PDF_PAGES, MAX_PDF_PAGES, MAX_TEXT_BYTES
from fetchwell.core.models import Page, Progress, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style


def convert_pdf(source: Source, style: Style) -> Page:
    data, need = source.data, source.need
    assert isinstance(data, bytes)
    if not need.shares:
        refuse_bombs(data)
    with opened(data) as document:
        selection = Selection.of(len(document), style, need)
        read = read_needed(document, selection, need)
        sheets = _unbroken(selection.chosen, read, selection.enough(need))
        files = (
            [*document_files(document), *(f for sheet in sheets for f in sheet.files)]
            if len(sheets) == selection.total
            else []
        )
        title, author, date = metadata(document, "Title"), metadata(document, "Author"), creation_date(document)
        is_dynamic = document.get_formtype() == pdfium.FORMTYPE_XFA_FULL
    survey = Survey([read[number] for number in selection.sample if number in read], selection.total)
    writer = Writer(survey, source.url, style)
    texts = [writer.markdown(sheet) for sheet in sheets]
    attached, notices = attachments_markdown(files, source.url, style)
    if len(sheets) == len(selection.chosen) and not attached and not any(map(_has_content, sheets)):
        raise NoContent(gaps.DYNAMIC_FORM if is_dynamic else gaps.why_unreadable(sheets, selection.total, data))
    markdown, anchors = with_anchors("Page", texts, [sheet.number for sheet in sheets] if selection.total > 1 else None)
    is_start = selection.enough(need) < min(sum(sheet.characters for sheet in sheets), MAX_TEXT_BYTES)
    is_short = len(sheets) < len(selection.chosen)
    estimate = len(markdown) * len(selection.chosen) // len(sheets) if is_start and is_short else None
    return Page(
        url=source.url,
        title=choose_title(title, survey.title, opening=survey.opening, url=source.url),
        markdown="\n\n".join(filter(None, [markdown, *attached])),
        truncated=is_short and not is_start,
        author=author or None,
        date=date,
        notices=(*[gaps.DYNAMIC_FORM] * is_dynamic, *_notices(selection, sheets, style, is_start=is_start), *notices),
        anchors=anchors,
        progress=Progress(zlib.crc32(data), selection.total, estimate) if selection.total > LONG_PDF_PAGES else None,
    )


def _unbroken(chosen: list[int], read: dict[int, Sheet], characters: int) -> list[Sheet]:
    """The chosen pages as far as the first that is missing, or that has enough text before it."""
    sheets = []
    for number in takewhile(read.__contains__, chosen[:MAX_PDF_PAGES]):
        sheets.append(read[number])
        if (characters := characters - read[number].characters) < 0:
            break
    return sheets


def _has_content(sheet: Sheet) -> bool:
    """The stamp on a scan is none."""
    return bool(sheet.blocks) and (sheet.fault is None or sheet.is_annotated)


def _notices(selection: Selection, sheets: list[Sheet], style: Style, *, is_start: bool) -> list[Notice]:
    notices = gaps.unread_pages(sheets)
    if len(selection.chosen) < selection.total:
        notices.insert(0, gaps.selected(selection.chosen, selection.total, by_fragment=style.pages is None))
    if len(sheets) < len(selection.chosen) and not is_start:
        is_full = len(sheets) == MAX_PDF_PAGES or sum(sheet.characters for sheet in sheets) > MAX_TEXT_BYTES
        notices.append(gaps.cut_off(len(sheets), selection.chosen, by_deadline=not is_full))
    return notices
