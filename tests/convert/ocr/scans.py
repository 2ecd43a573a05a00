"""Small scans, made by drawing a PDF of our own."""

import io

from PIL import Image
from pypdfium2 import PdfDocument

from tests.convert.builders import lines, pdf

NOTE = ["The harbour office will publish all tide tables", "for the following week at noon on 11 March."]
TEXT = " ".join(NOTE)
PATIENT = {"timeout_secs": 120}


def drawn(*drawings, width=280, height=90, degrees=0):
    """The top left corner of a page, at 200 dpi."""
    page = PdfDocument(pdf(list(drawings) or lines(30, 40, NOTE)))[0]
    picture = page.render(200 / 72, crop=(0, 792 - height, 612 - width, 0), grayscale=True).to_pil()
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def saved(kind, picture, *more, **options):
    picture.save(file := io.BytesIO(), kind, **options, **({"save_all": True, "append_images": more} if more else {}))
    return file.getvalue()


def scan(*pictures):
    return saved("PDF", *pictures or [drawn()], resolution=200)


def joined(*documents):
    whole = PdfDocument.new()
    for document in documents:
        whole.import_pages(PdfDocument(document))
    whole.save(file := io.BytesIO())
    return file.getvalue()
