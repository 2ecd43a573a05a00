"""Cutting a text into passages: the pieces that a query ranks. They meet exactly, and none crosses a heading."""

import re
from collections.abc import Iterator

from fetchwell.excerpt.document import Document
from fetchwell.excerpt.paging import GAP, SENTENCE_END, cut

_MIN_CHARS, _AIM_CHARS, _MAX_CHARS = 90, 150, 700
_SENTENCE_END = re.compile(SENTENCE_END)


def passage_starts(document: Document) -> list[int]:
    """The offset of each passage, and then the length of the text."""
    return [*_starts(document), len(document.text)]


def _starts(document: Document) -> Iterator[int]:
    start = 0
    for stop in (*(heading.start for heading in document.headings), len(document.text)):
        while start < stop:
            yield start
            end = _block_end(document, start, cut(document, start, stop, _MAX_CHARS))
            start = _sentence_end(document, start, end)


def _block_end(document: Document, start: int, limit: int) -> int:
    """A block is a passage, but a short one, a heading or a lead-in stays with what follows."""
    text = document.text
    heading = document.heading_over(start)
    body = max(start, heading.body if heading else 0)
    for gap in GAP.finditer(text, body + _MIN_CHARS, limit):
        if text[gap.start() - 1] not in ":：" and not document.frame_around(gap.end()):
            return gap.end()
    return limit


def _sentence_end(document: Document, start: int, limit: int) -> int:
    """A long paragraph is several passages, so that a reply need not pay for all of it."""
    for found in _SENTENCE_END.finditer(document.text, start + _AIM_CHARS, limit - _MIN_CHARS):
        before = document.text[start : found.end()]
        if not document.frame_around(found.end()) and before.count("[") <= before.count("]"):
            return found.end()
    return limit
