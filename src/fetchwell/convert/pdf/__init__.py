"""PDF to Page. PDFium reads the characters; the passes of this package lay them out.

selection -> for each page, a sheet: words -> phrases -> insets -> flows -> tables and paragraphs -> writing
"""

import time
import zlib
from enum import Enum, auto
from itertools import takewhile

import pypdfium2.raw as pdfium

from fetchwell.convert import ocr
from fetchwell.convert.attachments import Attachments
from fetchwell.convert.pdf import gaps
from fetchwell.convert.pdf.attachments import document_files, has_files
from fetchwell.convert.pdf.document import creation_date, is_cut_short, metadata, opened
from fetchwell.convert.pdf.encrypted import is_intact
from fetchwell.convert.pdf.scans import with_scans_read
from fetchwell.convert.pdf.selection import PageSelection, read_needed
from fetchwell.convert.pdf.sheets import Fault, PdfSheet
from fetchwell.convert.pdf.survey import DocumentSurvey
from fetchwell.convert.pdf.writing import Writer
from fetchwell.convert.sniffing import content_type_for
from fetchwell.convert.text.image_numbers import with_images_renumbered
from fetchwell.convert.text.markup import with_anchors
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import NoContent, Timeout
from fetchwell.core.limits import LONG_PDF_PAGES, MAX_PDF_PAGES, MAX_TEXT_BYTES
from fetchwell.core.models import Need, Page, Progress, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_SURVEYED_SCANS = 4


class _Stop(Enum):
    """Why no more pages were converted."""

    DONE, ENOUGH, FULL, LATE = auto(), auto(), auto(), auto()


def convert_pdf(source: Source, style: Style) -> Page:
    data, need = source.data, source.need
    assert isinstance(data, bytes)
    damage = gaps.END_MISSING if is_cut_short(data) else None
    if not is_intact(data):
        damage = damage or gaps.PART_DAMAGED
    with opened(data) as document:
        selection = PageSelection.of(len(document), style, need)
        read = read_needed(document, selection, need)
        sheets = _unbroken(selection.chosen, read, selection.enough(need))
        in_time = with_scans_read(document, sheets, need.deadline) if ocr.is_on(style) else sheets
        if len(in_time) < len(sheets) and not any(map(_has_content, in_time)):
            raise Timeout(gaps.SLOW_OCR)
        stop = _Stop.LATE if len(in_time) < len(sheets) else _why_stopped(selection, sheets, need)
        sheets = in_time
        files = [] if stop is _Stop.ENOUGH else [file for sheet in sheets for file in sheet.files]
        notices = _notices(selection, sheets, style, stop)
        if sheets[-1].number == selection.total:
            files[:0] = document_files(document)
        elif stop is _Stop.DONE and has_files(document):
            notices.append(gaps.files_follow(selection.total))
        title, author, date = metadata(document, "Title"), metadata(document, "Author"), creation_date(document)
        is_dynamic = document.get_formtype() == pdfium.FORMTYPE_XFA_FULL
    sample = _sample(selection, read, sheets)
    skipped = sum(sheet.fault is Fault.LATE for sheet in sheets)
    survey = DocumentSurvey(sample, selection.total)
    writer = Writer(survey, source.url, style)
    texts = [writer.markdown(sheet) for sheet in sheets]
    attachments = Attachments(source, style)
    attached = [attachments.file(name, content, content_type_for(name)) for name, content in dict.fromkeys(files)]
    if stop is _Stop.DONE and not attached and not any(map(_has_content, sheets)):
        why = gaps.DYNAMIC_FORM if is_dynamic else gaps.why_unreadable(sheets, selection.total, damage, style)
        raise NoContent(why)
    markdown, anchors = with_anchors("Page", texts, [sheet.number for sheet in sheets] if selection.total > 1 else None)
    progress = None
    is_late = stop is _Stop.LATE or skipped > 0 or attachments.is_late or time.monotonic() > need.deadline
    if selection.total > LONG_PDF_PAGES or is_late:
        estimate = len(markdown) * len(selection.chosen) // len(sheets) if stop is _Stop.ENOUGH else None
        progress = Progress(zlib.crc32(data, len(sample) + (skipped << 8)), need.page, estimate, is_late)
    page = Page(
        url=source.url,
        title=choose_title(title, survey.title, opening=survey.opening, url=source.url),
        markdown="\n\n".join(filter(None, [markdown, *attached])),
        truncated=stop in (_Stop.FULL, _Stop.LATE) or skipped > 0 or attachments.truncated,
        author=author or None,
        date=date,
        notices=(*[gaps.DYNAMIC_FORM] * is_dynamic, *filter(None, [damage]), *notices, *attachments.notices),
        anchors=anchors,
        progress=progress,
    )
    return with_images_renumbered(page, style)


def _unbroken(chosen: list[int], read: dict[int, PdfSheet], characters: int) -> list[PdfSheet]:
    """The chosen pages as far as the first that is missing, or that has enough text before it."""
    sheets = []
    for number in takewhile(read.__contains__, chosen[:MAX_PDF_PAGES]):
        sheets.append(read[number])
        if (characters := characters - read[number].characters) < 0:
            break
    return sheets


def _sample(selection: PageSelection, read: dict[int, PdfSheet], sheets: list[PdfSheet]) -> list[PdfSheet]:
    """OCR is too slow for pages that were not asked for, so the first that it read stand in for the scans."""
    sample = {number: read[number] for number in selection.sample if number in read}
    sample |= {sheet.number: sheet for sheet in [each for each in sheets if each.is_recognised][:_SURVEYED_SCANS]}
    return [sample[number] for number in sorted(sample)]


def _has_content(sheet: PdfSheet) -> bool:
    """The stamp on a scan is none."""
    return bool(sheet.blocks) and (sheet.fault is None or sheet.is_annotated)


def _why_stopped(selection: PageSelection, sheets: list[PdfSheet], need: Need) -> _Stop:
    characters = sum(sheet.characters for sheet in sheets)
    if len(sheets) == len(selection.chosen):
        return _Stop.DONE
    if len(sheets) == MAX_PDF_PAGES or characters > MAX_TEXT_BYTES:
        return _Stop.FULL
    return _Stop.ENOUGH if characters > selection.enough(need) else _Stop.LATE


def _notices(selection: PageSelection, sheets: list[PdfSheet], style: Style, stop: _Stop) -> list[Notice]:
    notices = gaps.unread_pages(sheets, style)
    if recognised := [sheet for sheet in sheets if sheet.is_recognised]:
        notices.insert(0, gaps.recognised(recognised))
    if len(selection.chosen) < selection.total:
        notices.insert(0, gaps.selected(selection.chosen, selection.total, by_fragment=style.pages is None))
    if stop in (_Stop.FULL, _Stop.LATE):
        notices.append(gaps.cut_off(len(sheets), selection.chosen, by_deadline=stop is _Stop.LATE))
    return notices
