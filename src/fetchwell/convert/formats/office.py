"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB: a ZIP archive, a compound file, RTF or flat XML."""

from fetchwell.convert.formats.declaration import Format, Probe

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"{\\rtf1")


def _recognises(probe: Probe) -> bool:
    is_flat = (probe.root or "").endswith(":document") and ":opendocument:xmlns:" in probe.text
    return is_flat or probe.head.startswith(_SIGNATURES)


FORMAT = Format(
    name="office",
    convert="fetchwell.convert.office:convert_office",
    recognises=_recognises,
    needs_whole=True,
    needs_worker=True,
)
