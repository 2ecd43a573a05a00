"""Fetch a URL safely and read any page or document as faithful Markdown."""

from fetchwell.errors import FetchError
from fetchwell.extraction import extract
from fetchwell.models import Page

__all__ = ["FetchError", "Page", "extract"]
