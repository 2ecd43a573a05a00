"""PDF to Page."""

from liteparse.parser import LiteParse
from liteparse.types import ParseError

from fetchwell.errors import NoContent
from fetchwell.models import Page, Source, Style


def convert_pdf(source: Source, style: Style) -> Page:
    try:
        result = LiteParse(ocr_enabled=False, quiet=True, output_format="markdown", image_mode="off").parse(source.data)
    except ParseError as error:
        raise NoContent("The PDF is locked or damaged.") from error
    if not any(page.text_items for page in result.pages):
        raise NoContent("The PDF is a scan: its pages are pictures with no text.")
    return Page(url=source.url, title="", markdown=result.text)
