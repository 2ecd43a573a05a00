"""Characters that no reader sees never reach the model, unless a script or an emoji needs them."""

import json
import re

from fetchwell.core.patterns import lazy_pattern

_INVISIBLE = lazy_pattern(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufdd0-\ufdef\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\ufffe\uffff"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
_PLAIN_ASCII = bytes([0x09, 0x0A, *range(0x20, 0x7F)])
_SEPARATORS = lazy_pattern("[\x0b\x0c\x85\u2028\u2029]")

# Each pattern sees the visible character before a run, then the run. Only a short prefix of the run can be needed:
# longer runs of the same characters are how messages are smuggled.
_NEEDED = lazy_pattern(
    "\U0001f3f4\U000e0067\U000e0062"  # the flags of England, Scotland and Wales
    "(?:\U000e0065\U000e006e\U000e0067|\U000e0073\U000e0063\U000e0074|\U000e0077\U000e006c\U000e0073)\U000e007f"
    "|[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][\u200c-\u200f\u061c]"  # joining and direction in Arabic and Hebrew
    "|[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff\u1a00-\u1cff\ua800-\uabff][\u200c\u200d]"  # Indic conjuncts
    "|[\u1800-\u18af][\u180b-\u180f\u200c\u200d]"  # Mongolian letter forms
    "|[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff][\ufe00-\ufe02\U000e0100-\U000e011f]"  # variants of ideographs
    "|[\xa9\xae\u203c\u2049\u2122-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff][\ufe0e\ufe0f]?\u200d?"  # emoji
    "|[0-9#*]\ufe0f(?=\u20e3)"  # keycaps
)


def unusual_characters(text: str) -> str:
    """`text` without its plain ASCII, which is far quicker to search than the whole."""
    return text.encode(errors="surrogatepass").translate(None, _PLAIN_ASCII).decode(errors="surrogatepass")


def invisible_characters(text: str) -> str:
    """The characters of `text` that `visible_text` may change."""
    return "".join(_INVISIBLE.findall(text))


def visible_text(text: str) -> str:
    """Drop control and invisible characters, and make every line end a line feed."""
    if not _INVISIBLE.search(unusual_characters(text) if len(text) > 100 else text):
        return text
    return _INVISIBLE.sub(_needed_part, text.replace("\r\n", "\n").replace("\r", "\n"))


def escape_invisible(json_text: str) -> str:
    """JSON keeps its meaning and hides nothing, if what `visible_text` would drop is written as escapes."""
    if visible_text(json_text) == json_text:
        return json_text
    return _INVISIBLE.sub(lambda run: json.dumps(run[0])[1:-1], json_text)


def single_line(text: str) -> str:
    """The visible text with its white space collapsed, as a title or a label needs it."""
    line = text.strip()
    if line.isprintable() and "  " not in line and (line.isascii() or not _INVISIBLE.search(line)):
        return line
    line = " ".join(line.split())
    return line if line.isascii() and line.isprintable() else " ".join(visible_text(text).split())


def _needed_part(run: re.Match[str]) -> str:
    needed = _NEEDED.match(run.string, run.start() - 1) if run.start() else None
    return (needed[0][1:] if needed else "") + ("\n" if _SEPARATORS.search(run[0]) else "")
