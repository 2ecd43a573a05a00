"""A gzip file reads as the file in it, which is unpacked no further than it would be downloaded."""

import gzip
import io
import re
import zlib
from collections.abc import Callable
from dataclasses import replace

from fetchwell.convert import convert, download_cap
from fetchwell.convert.nested import inside
from fetchwell.convert.sniffing import content_type_for, file_name
from fetchwell.core.errors import NoContent
from fetchwell.core.limits import HEAD_BYTES, MAX_DOCUMENT_BYTES, MB
from fetchwell.core.models import Page, Source, media_type
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_STORED_NAME = re.compile(rb"...\x08.{6}([^\0]{1,255})\0", re.DOTALL)
_SAYS_NOTHING = re.compile(r"|.*(?:zip|octet-stream|compress|download).*|text/plain")
_DAMAGED = Notice("damaged", "The gzip file is damaged, and cannot be unpacked. Look for another copy.")
_CUT_SHORT = Notice("cut_short", "The end of the gzip file is missing, as after a broken download.")


def convert_gzip(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    content_type = _inner_type(source.data, source)
    data, is_cut_short = unpack_gzip(source.data, lambda head: download_cap(head, content_type))
    if is_cut_short and (not data or download_cap(data, content_type) == MAX_DOCUMENT_BYTES):
        raise NoContent(_CUT_SHORT)
    page = convert(replace(inside(source, data, content_type), url=source.url, need=source.need), style)
    return replace(page, truncated=True, notices=(_CUT_SHORT, *page.notices)) if is_cut_short else page


def _inner_type(data: bytes, source: Source) -> str | None:
    """Some servers give the type of what is inside. Else its name tells."""
    if not _SAYS_NOTHING.fullmatch(media_type(source.content_type)):
        return source.content_type
    stored = _STORED_NAME.match(data)
    name = file_name(source.url).lower().removesuffix(".gz")
    return (stored and content_type_for(stored[1].decode("latin-1"))) or content_type_for(name)


def unpack_gzip(data: bytes, cap_for: Callable[[bytes], int]) -> tuple[bytes, bool]:
    """It stops just past the cap for content that starts so, and says whether the file ended too soon."""
    unpacked, cap = bytearray(), MAX_DOCUMENT_BYTES
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while len(unpacked) <= cap and (chunk := file.read1(MB)):
                unpacked += chunk
                if len(unpacked) - len(chunk) < HEAD_BYTES:
                    cap = cap_for(bytes(unpacked[:HEAD_BYTES]))
    except EOFError:
        return bytes(unpacked), True
    except (gzip.BadGzipFile, zlib.error) as error:
        if not (unpacked and str(error).startswith("Not a gzipped")):  # as gunzip does, ignore junk after the end
            raise NoContent(_DAMAGED) from None
    return bytes(unpacked), False
