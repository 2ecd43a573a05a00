"""PDFium inflates and parses a page's whole stream before it returns, so sizes are checked ahead of it.

This catches the plain compression bomb. The hard bound on any PDF is a worker's memory cap and deadline.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

from fetchwell.core.errors import TooLarge
from fetchwell.core.limits import MAX_PDF_STREAM_BYTES, MB

_STREAM = re.compile(rb"stream\r?\n(?=\x78)")
_NEVER_PARSED = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile|/Length1")
_BEST_RATIO = 1032  # deflate can do no better


def refuse_bombs(data: bytes) -> None:
    for content, rounds in _parsed_streams(data):
        _check(content, rounds)


def has_broken_stream(data: bytes) -> bool:
    """PDFium shows a page whose stream cannot be inflated as an empty one."""
    if b"/Encrypt" in data:
        return False
    try:
        for content, rounds in _parsed_streams(data):
            if rounds:
                zlib.decompressobj().decompress(content, MB)
    except zlib.error:
        return True
    return False


def _parsed_streams(data: bytes) -> Iterator[tuple[bytes, int]]:
    """Each with the number of times that it is deflated."""
    position = 0
    while stream := _STREAM.search(data, position):
        end = data.find(b"endstream", stream.end())
        position = end + len(b"endstream") if end >= 0 else len(data)
        entries = data[max(stream.start() - 1000, 0) : stream.start()].rpartition(b"obj")[2]
        if not _NEVER_PARSED.search(entries):
            yield data[stream.end() : position], entries.count(b"/Fl")


def _check(content: bytes, rounds: int) -> None:
    with suppress(zlib.error):
        while rounds and len(content) * _BEST_RATIO**rounds > MAX_PDF_STREAM_BYTES:
            content = zlib.decompressobj().decompress(content, MAX_PDF_STREAM_BYTES + 1)
            if len(content) > MAX_PDF_STREAM_BYTES:
                raise TooLarge(
                    f"A part of the PDF unpacks to over {MAX_PDF_STREAM_BYTES // MB} MB. Look for a smaller version."
                )
            rounds -= 1
