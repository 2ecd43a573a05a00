"""Office files and e-books to Page."""

import anydoc

from fetchwell.errors import NoContent
from fetchwell.models import Page, Source, Style


def convert_office(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    try:
        return Page(url=source.url, title="", markdown=anydoc.to_markdown_bytes(source.data))
    except anydoc.ConvertError as error:
        raise NoContent("The document is locked, damaged or of an unknown format.") from error
