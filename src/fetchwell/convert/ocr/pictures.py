"""A picture of text to a Page. Each frame of a TIFF is a page, as a scanner or a fax writes them."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from PIL import Image

from fetchwell.convert.ocr import Late
from fetchwell.convert.ocr.networks import Pixels
from fetchwell.convert.ocr.page import read_scan
from fetchwell.convert.pdf import gaps
from fetchwell.convert.pdf.layout import read_blocks
from fetchwell.convert.pdf.sheets import Fault, PdfSheet
from fetchwell.convert.pdf.survey import DocumentSurvey
from fetchwell.convert.pdf.writing import Writer
from fetchwell.convert.text.markup import with_anchors
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.errors import Timeout
from fetchwell.core.limits import MAX_OCR_PIXELS, MAX_PICTURE_PIXELS
from fetchwell.core.models import Page, Progress, Source
from fetchwell.core.options import Style
from fetchwell.core.ranges import chosen_numbers

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "TIFF", "BMP")
_PAPER_WIDTH = 600  # points. What a picture says of its own resolution is seldom true.
_SCREEN_PIXELS_A_POINT = 4 / 3
_LONGEST_SIDE = 30_000
_SURVEYED_PAGES = 4


class Undecodable(Exception):
    """Its message says why."""


def read_picture(source: Source, style: Style) -> Page | None:
    """None if it shows no text that can be read."""
    assert isinstance(source.data, bytes)
    with _decoding():
        picture = Image.open(BytesIO(source.data), formats=_FORMATS)
        total = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    chosen, sheets = chosen_numbers(style.pages, total), []
    try:
        for number in chosen:
            sheets.append(_read_frame(picture, number, source.need.deadline))
    except Late:
        if all(sheet.fault for sheet in sheets):
            raise Timeout(gaps.SLOW_OCR) from None
    if not (read := [sheet for sheet in sheets if not sheet.fault]):
        return None
    survey, is_late = DocumentSurvey(read[:_SURVEYED_PAGES], total), len(sheets) < len(chosen)
    texts = list(map(Writer(survey, source.url, style).markdown, sheets))
    markdown, anchors = with_anchors("Page", texts, chosen[: len(sheets)] if total > 1 else None)
    notices = [gaps.recognised(read, "The picture" if total == 1 else None), *gaps.unread_pages(sheets, style)]
    if len(chosen) < total:
        notices.insert(0, gaps.selected(chosen, total, by_fragment=False))
    return Page(
        url=source.url,
        title=choose_title("", survey.title, opening=survey.opening, url=source.url),
        markdown=markdown,
        truncated=is_late,
        notices=(*notices, *([gaps.cut_off(len(sheets), chosen, by_deadline=True)] if is_late else [])),
        anchors=anchors,
        progress=Progress(zlib.crc32(source.data), source.need.page, None, True) if is_late else None,
    )


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Undecodable(f"it has over {MAX_PICTURE_PIXELS // 10**6} million pixels") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):  # Pillow's decoders raise all of these
        raise Undecodable("it is damaged, or of a kind that cannot be decoded") from None


def _read_frame(picture: Image.Image, number: int, deadline: float) -> PdfSheet:
    with _decoding():
        picture.seek(number - 1)
        pixels = _grey(picture)
    scan = read_scan(pixels, max(min(pixels.shape) / _PAPER_WIDTH, _SCREEN_PIXELS_A_POINT), deadline)
    if not scan:
        return PdfSheet(number, fault=Fault.SCANNED)
    return PdfSheet(number, read_blocks([scan.layer]), is_recognised=True, illegible_lines=scan.illegible_lines)


def _grey(picture: Image.Image) -> Pixels:
    width, height = picture.size
    if width * height > MAX_PICTURE_PIXELS:
        raise Image.DecompressionBombError
    across, down = picture.info.get("dpi", (1, 1))
    if picture.mode.startswith(("I", "F")):  # more shades than `convert` would keep
        shades = np.asarray(picture, np.float32)
        picture = Image.fromarray((shades * (255 / max(shades.max(), 1))).astype(np.uint8))
    elif picture.has_transparency_data:
        picture = _on_paper(picture.convert("RGBA").convert("LA"))
    picture = picture.convert("L")
    if 1.5 < float(across) / (float(down) or math.inf) < 2.5:  # a fax has half as many rows
        height *= 2
    scale = min(math.sqrt(MAX_OCR_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    return np.asarray(picture.resize(size, Image.Resampling.BILINEAR))


def _on_paper(picture: Image.Image) -> Image.Image:
    """Light letters with nothing behind them were meant for a dark page."""
    shades, opacity = picture.split()
    seen = np.asarray(shades)[np.asarray(opacity) > 127]
    paper = Image.new("L", picture.size, 0 if seen.size and seen.min() > 160 else 255)
    paper.paste(shades, mask=opacity)
    return paper
