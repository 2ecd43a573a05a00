"""WebVTT, SubRip, YouTube's SBV, SubStation Alpha and TTML."""

from fetchwell.convert.formats.declaration import Format
from fetchwell.core.patterns import lazy_pattern

_START = lazy_pattern(
    r"\s*+(?:WEBVTT(?!\S)|(?:\d++\s++)?\d+:\d\d:\d\d[,.]\d+ *--> *\d+:\d\d"
    r"|\d:\d\d:\d\d\.\d{3},\d:\d\d:\d\d\.\d{3}[ \t]*+[\r\n]|\[Script Info\])"
)
_TTML = lazy_pattern("/ns/ttml|/ttaf1")

FORMAT = Format(
    name="subtitles",
    convert="fetchwell.convert.data.subtitles:convert_subtitles",
    media_types=("text/vtt", "application/x-subrip"),
    suffixes=("vtt", "srt"),
    recognises=lambda probe: _START.match(probe.text) or (probe.root in ("tt", "tt:tt") and _TTML.search(probe.text)),
)
