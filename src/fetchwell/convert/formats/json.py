"""JSON and JSON Lines."""

from fetchwell.convert.formats.declaration import Format
from fetchwell.core.patterns import lazy_pattern

_START = lazy_pattern(r'\s*(?:\[\s*)*+(?:\{\s*(?:"(?:[^"\\]|\\.)*+"\s*:|\})|(?<=\[)(?:"|-?[\d.]+\s*,|\]\s*$))')

FORMAT = Format(
    name="json",
    convert="fetchwell.convert.data.json:convert_json",
    media_types=("application/json", "application/ndjson", "application/jsonl"),
    suffixes=("json", "jsonl", "ndjson"),
    recognises=lambda probe: _START.match(probe.text),
)
