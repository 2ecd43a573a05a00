"""PDF."""

import re

from fetchwell.convert.formats.declaration import Format, Probe

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d")
# Readers accept junk before the header. A text about PDF can quote the header, but not the binary line after it.
_LATE_HEADER = re.compile(rb"%PDF-\d\.\d\s+% ?[\x80-\xff]{4}")


def _recognises(probe: Probe) -> object:
    return _HEADER.match(probe.head) or _LATE_HEADER.search(probe.head, 0, 1024)


FORMAT = Format(
    name="pdf", convert="fetchwell.convert.pdf:convert_pdf", recognises=_recognises, needs_whole=True, needs_worker=True
)
