"""What to tell the caller about the pages that are not in the result."""

from collections import defaultdict

from fetchwell.convert.ocr import why_not
from fetchwell.convert.pdf.document import CUT_SHORT, DAMAGED
from fetchwell.convert.pdf.sheets import Fault, PdfSheet
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style
from fetchwell.core.ranges import format_ranges

_GO_ON = "To go on, read it again with {pages}, from the start."
DYNAMIC_FORM = Notice(
    "dynamic_form",
    "The PDF is a dynamic (XFA) form, which only Adobe's programs can draw, so its pages are a stand-in.",
    "Look for a printable version.",
)
SLOW_OCR = Notice("deadline", "The deadline came before OCR had read a page.", "Pass a larger {timeout_secs}.")
END_MISSING = Notice("cut_short", "The PDF's end is missing, so some of its text may be too.", "Look for another copy.")
PART_DAMAGED = Notice(
    "damaged", "A part of the PDF is damaged, so some of its text may be missing or wrong.", "Look for another copy."
)


def recognised(sheets: list[PdfSheet], subject: str | None = None) -> Notice:
    """OCR read these."""
    numbers = [sheet.number for sheet in sheets]
    subject = subject or f"{'Pages' if numbers[1:] else 'Page'} {_listed(numbers)}"
    fact = f"{subject} {'were' if numbers[1:] else 'was'} read by OCR, which can mistake letters and figures."
    if lost := sum(sheet.illegible_lines for sheet in sheets):
        fact += f" It could not read {lost} {'line' if lost == 1 else 'lines'}."
    return Notice("ocr", fact)


def unread_pages(sheets: list[PdfSheet], style: Style) -> list[Notice]:
    notices = []
    for fault, numbers in _by_fault(sheets).items():
        subject = "Pages {} could not be read: they are" if numbers[1:] else "Page {} could not be read: it is"
        fact = f"{subject.format(_listed(numbers))} {fault.value}."
        if fault is Fault.LATE:
            notices.append(Notice("deadline", fact, _GO_ON, pages=format_ranges(numbers)))
        else:
            notices.append(Notice("unread_pages", fact if fault is Fault.DAMAGED else f"{fact} {why_not(style)}"))
    return notices


def why_unreadable(sheets: list[PdfSheet], total: int, damage: Notice | None, style: Style) -> Notice:
    """None of these pages has any text."""
    subject = "The PDF" if len(sheets) == total else "That part of the PDF"
    if damage is END_MISSING and not any(sheet.fault is Fault.SCANNED for sheet in sheets):
        return CUT_SHORT
    faults = _by_fault(sheets)
    fault = max(faults, key=lambda fault: len(faults[fault]), default=None)
    if fault and fault is not Fault.DAMAGED:
        fact = f"{subject} is {fault.value}. {why_not(style)}"
        return Notice(fault.name.lower(), fact, "A version with text may exist.")
    if fault or damage:
        return DAMAGED
    if any(sheet.has_hidden_text for sheet in sheets):
        return Notice(
            "hidden_text", f"{subject} holds only text that no reader sees: white, unpainted, tiny or off the page."
        )
    if any(sheet.has_drawings for sheet in sheets):
        return Notice("no_text", f"{subject} holds only drawings, and no text.", "Save it and open it in a viewer.")
    return Notice("blank", f"{subject} is blank: nothing is on its pages.")


def selected(numbers: list[int], total: int, *, by_fragment: bool) -> Notice:
    fact = f"{'These are pages' if numbers[1:] else 'This is page'} {_listed(numbers)} of {total}."
    return Notice("pages", fact, "For others, pass {pages}, or leave out the URL's #fragment." if by_fragment else "")


def files_follow(last: int) -> Notice:
    return Notice("attachments", "The PDF has attached files.", "They follow its last page: {pages}.", pages=str(last))


def cut_off(done: int, chosen: list[int], *, by_deadline: bool) -> Notice:
    fact = f"Only the first {done} of {len(chosen)} pages were read{' before the deadline' if by_deadline else ''}."
    return Notice("deadline" if by_deadline else "truncated", fact, _GO_ON, pages=format_ranges(chosen[done:]))


def _by_fault(sheets: list[PdfSheet]) -> dict[Fault, list[int]]:
    numbers = defaultdict(list)
    for sheet in sheets:
        if sheet.fault:
            numbers[sheet.fault].append(sheet.number)
    return numbers


def _listed(numbers: list[int]) -> str:
    return format_ranges(numbers).replace(",", ", ")
