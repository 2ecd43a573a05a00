"""OCR of the pages that have no usable text. It comes last, so that it cannot cost the pages that have some."""

import math
import time
from contextlib import closing
from dataclasses import replace

from pypdfium2 import PdfDocument, PdfiumError, PdfMatrix, PdfPosConv

from fetchwell.convert.ocr import Late
from fetchwell.convert.pdf.annotations import Annotations, add_entries
from fetchwell.convert.pdf.layout import read_blocks
from fetchwell.convert.pdf.sheets import Fault, PdfSheet
from fetchwell.core.limits import MAX_OCR_PIXELS

_PIXELS_A_POINT = 200 / 72
_LONGEST_SIDE = 30_000


def with_scans_read(document: PdfDocument, sheets: list[PdfSheet], deadline: float) -> list[PdfSheet]:
    """Those for which there was no time are marked LATE, or left off if no text follows them."""
    done, last_secs = [], 0.0
    for sheet in sheets:
        if sheet.fault in (Fault.SCANNED, Fault.UNMAPPED):
            started = time.monotonic()
            try:
                if started + last_secs / 2 > deadline:
                    raise Late
                sheet, last_secs = _recognised(document, sheet, deadline), time.monotonic() - started
            except Late:
                sheet = replace(sheet, fault=Fault.LATE)
            except PdfiumError:
                sheet = replace(sheet, fault=Fault.DAMAGED)
        done.append(sheet)
    end = max((index + 1 for index, sheet in enumerate(done) if sheet.blocks and not sheet.fault), default=0)
    return done[: next((index for index in range(end, len(done)) if done[index].fault is Fault.LATE), None)]


def _recognised(document: PdfDocument, sheet: PdfSheet, deadline: float) -> PdfSheet:
    from fetchwell.convert.ocr.page import read_scan

    with closing(document[sheet.number - 1]) as page:
        width, height = page.get_size()
        scale = min(_PIXELS_A_POINT, math.sqrt(MAX_OCR_PIXELS / max(width * height, 1)))
        scale = min(scale, _LONGEST_SIDE / max(width, height, 1))
        with closing(page.render(scale, grayscale=True, draw_annots=False, may_draw_forms=False)) as bitmap:
            pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
            to_pixels = _matrix(bitmap.get_posconv(page))
    if not (scan := read_scan(pixels, scale, deadline)):
        return sheet
    if sheet.entries:
        scan.layer.frame = to_pixels.multiply(scan.layer.frame)
        add_entries(scan.layer, Annotations(sheet.entries))
    blocks = read_blocks([scan.layer]) + [block for block in sheet.blocks if block.kind == "comment"]
    return replace(sheet, blocks=blocks, fault=None, is_recognised=True, illegible_lines=scan.illegible_lines)


def _matrix(places: PdfPosConv) -> PdfMatrix:
    """From the page's own coordinates to its pixels, whatever its crop and rotation."""
    far = 1000
    (e, f), (a, b), (c, d) = (places.to_bitmap(x, y) for x, y in ((0, 0), (far, 0), (0, far)))
    return PdfMatrix((a - e) / far, (b - f) / far, (c - e) / far, (d - f) / far, e, f)
