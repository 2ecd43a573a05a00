"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB: a ZIP archive, a Microsoft compound file, or RTF."""

from fetchwell.convert.formats.declaration import Format

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"{\\rtf1")

FORMAT = Format(
    name="office",
    convert="fetchwell.convert.office:convert_office",
    recognises=lambda probe: probe.head.startswith(_SIGNATURES),
    needs_whole=True,
    needs_worker=True,
)
