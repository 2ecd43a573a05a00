"""Pictures, which a door that can show them passes on."""

import re

from fetchwell.convert.formats.declaration import Format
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


def _refuse(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    kind = next(kind for kind, signature in _SIGNATURES.items() if re.match(signature, source.data, re.DOTALL))
    notice = Notice("picture", f"The content is a picture ({kind}), not text. Save it and open it in a viewer.")
    raise Picture(notice, media_type=kind, data=source.data)


FORMAT = Format(
    name="picture", convert=_refuse, recognises=lambda probe: _ANY_SIGNATURE.match(probe.head), needs_whole=True
)
