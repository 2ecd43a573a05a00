"""A PDF's compressed streams are checked ahead of PDFium, which inflates any size and passes over damage in silence.

This catches the plain compression bomb. The hard bound on any PDF is a worker's memory cap and deadline.
"""

import re
import zlib
from collections.abc import Iterator

from fetchwell.core.errors import TooLarge
from fetchwell.core.limits import MAX_PDF_STREAM_BYTES, MB

_STREAM = re.compile(rb"stream\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*+\[?((?:\s*+/Fl\w*+)++)")
_NEVER_PARSED = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile|/Length1")
# These were never encrypted, so decrypting them makes nonsense.
_NOT_DECRYPTED = re.compile(_NEVER_PARSED.pattern + rb"|/Type\s*/(?:XRef|Metadata)")
_FLUSHED = b"\0\0\xff\xff"
_HEADER_BYTES, _CHECKSUM_BYTES = 2, 4


def check_streams(data: bytes, *, is_decrypted: bool = False) -> bool:
    """Refuses a bomb, and tells whether all streams are intact. Encrypted ones look damaged."""
    skipped = _NOT_DECRYPTED if is_decrypted else _NEVER_PARSED
    verdicts = [_is_intact(content, rounds) for content, rounds in _parsed_streams(data, skipped)]
    return all(verdicts)


def _parsed_streams(data: bytes, skipped: re.Pattern[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each with the number of times that it is deflated."""
    position = 0
    while stream := _STREAM.search(data, position):
        end = found if (found := data.find(b"endstream", stream.end())) >= 0 else len(data)
        entries = data[max(stream.start() - 1000, position) : stream.start()].rpartition(b"obj")[2]
        position = end + len(b"endstream")
        if (filters := _DEFLATED.search(entries)) and not skipped.search(entries):
            yield data[stream.end() : end], filters[1].count(b"/")


def _is_intact(content: bytes, rounds: int) -> bool:
    """Some programs leave out the checksum or the last, empty block, which loses nothing."""
    is_intact = True
    while rounds and content.strip():
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            inflated = inflater.decompress(content[_HEADER_BYTES:], MAX_PDF_STREAM_BYTES + 1)
        except zlib.error:
            return False
        if len(inflated) > MAX_PDF_STREAM_BYTES:
            raise TooLarge(
                f"A part of the PDF unpacks to over {MAX_PDF_STREAM_BYTES // MB} MB. Look for a smaller version."
            )
        checksum = inflater.unused_data[:_CHECKSUM_BYTES]
        is_intact &= content[0] % 16 == zlib.DEFLATED and int.from_bytes(content[:_HEADER_BYTES]) % 31 == 0
        is_intact &= inflater.eof or content.rstrip().endswith(_FLUSHED)
        is_intact &= len(checksum) < _CHECKSUM_BYTES or int.from_bytes(checksum) == zlib.adler32(inflated)
        content, rounds = inflated, rounds - 1
    return is_intact
