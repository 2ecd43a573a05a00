"""Plain text and source code: all that no other format claims."""

from fetchwell.convert.formats.declaration import Format

FORMAT = Format(name="text", convert="fetchwell.convert.data.text:convert_text", resembles=lambda probe: True)
