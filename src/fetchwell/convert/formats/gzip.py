"""One compressed file, which may be of any format."""

from fetchwell.convert.formats.declaration import Format

FORMAT = Format(
    name="gzip",
    convert="fetchwell.convert.data.gzip:convert_gzip",
    recognises=lambda probe: probe.head.startswith(b"\x1f\x8b\x08"),
    needs_whole=True,
    needs_worker=True,
    takes_selectors=True,
)
