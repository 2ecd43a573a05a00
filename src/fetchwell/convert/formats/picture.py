"""Pictures. OCR reads those of text, and a door that can show them passes them on."""

import re

from fetchwell.convert import ocr
from fetchwell.convert.formats.declaration import Format
from fetchwell.convert.showing import why_unshowable
from fetchwell.core.errors import Picture
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"\0...ftypavi[fs]",
    "image/heic": rb"\0...ftyp(?:hei[cx]|mif1)",
    "image/tiff": rb"II\*\0|MM\0\*",
    "image/bmp": rb"BM....\0\0\0\0",
    "image/x-icon": rb"\0\0\x01\0[^\0]\0",
}
_ANY_SIGNATURE = re.compile(b"|".join(_SIGNATURES.values()), re.DOTALL)


def _convert(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    kind = next(kind for kind, signature in _SIGNATURES.items() if re.match(signature, source.data, re.DOTALL))
    is_kept = style.keep_picture and not source.depth and not why_unshowable(kind, source.data)
    reason = "" if is_kept else f" {ocr.why_not(style)}"
    if ocr.is_on(style) and not is_kept:
        from fetchwell.convert.ocr.pictures import Undecodable, read_picture

        try:
            if page := read_picture(source, style):
                return page
        except Undecodable as error:
            reason = f" OCR cannot read it: {error}."
    fact = f"The content is a picture ({kind}), not text.{reason} Save it and open it in a viewer."
    raise Picture(Notice("picture", fact), media_type=kind, data=source.data)


FORMAT = Format(
    name="picture", convert=_convert, recognises=lambda probe: _ANY_SIGNATURE.match(probe.head), needs_whole=True
)
