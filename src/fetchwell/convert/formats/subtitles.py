"""WebVTT and SubRip."""

import re

from fetchwell.convert.formats.declaration import Format

_START = re.compile(r"\s*+(?:WEBVTT(?!\S)|(?:\d++\s++)?\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d)")

FORMAT = Format(
    name="subtitles",
    convert="fetchwell.convert.data.subtitles:convert_subtitles",
    media_types=("text/vtt", "application/x-subrip"),
    suffixes=("vtt", "srt"),
    recognises=lambda probe: _START.match(probe.text),
)
