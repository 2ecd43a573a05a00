"""Bytes to Page. Nothing in this package touches the network or the disk, apart from loading our own weights."""

from fetchwell.convert.html import convert_html
from fetchwell.models import Page, Source, Style


def convert(source: Source, style: Style) -> Page:
    """Return `source` as Markdown, or raise a FetchError that says why it has none."""
    return convert_html(source, style)
