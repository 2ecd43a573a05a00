"""JSON and JSON Lines."""

import re

from fetchwell.convert.formats.declaration import Format

_START = re.compile(r'\s*(?:\[\s*)*+(?:\{\s*(?:"(?:[^"\\]|\\.)*+"\s*:|\})|(?<=\[)(?:"|-?[\d.]+\s*,|\]\s*$))')

FORMAT = Format(
    name="json",
    convert="fetchwell.convert.data.json:convert_json",
    media_types=("application/json", "application/ndjson", "application/jsonl"),
    suffixes=("json", "jsonl", "ndjson"),
    recognises=lambda probe: _START.match(probe.text),
)
