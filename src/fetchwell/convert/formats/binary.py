"""Content that holds no text to read, which is refused by its name."""

import re

from fetchwell.convert.formats.declaration import Format
from fetchwell.core.errors import NoContent, quoted
from fetchwell.core.models import Page, Source, media_type
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_SIGNATURES = {
    "audio or video": rb"\0...ftyp|\x1a\x45\xdf\xa3|OggS\0|ID3[\x02-\x04]|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )",
    "a compressed archive": rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|PK\x05\x06",
    "a tar archive": rb".{257}ustar[ \0]",
    "a program": rb"\x7fELF|MZ[\x90P]\0|\0asm|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe",
    "a font": rb"wOF[F2](?:\0|OTTO)|OTTO\0|\0\x01\0\0\0",
}
_ANY_SIGNATURE = re.compile(b"|".join(_SIGNATURES.values()), re.DOTALL)


def _refuse(source: Source, style: Style) -> Page:
    assert isinstance(source.data, bytes)
    kinds = (kind for kind, signature in _SIGNATURES.items() if re.match(signature, source.data, re.DOTALL))
    label = f", labelled {quoted(media_type(source.content_type), 80)}" if source.content_type else ""
    fact = f"The content is {next(kinds, 'binary data')}{label}, not a page or a document."
    raise NoContent(Notice("unsupported", f"{fact} Fetch it raw or save it."))


FORMAT = Format(
    name="binary", convert=_refuse, recognises=lambda probe: probe.is_binary or _ANY_SIGNATURE.match(probe.head)
)
