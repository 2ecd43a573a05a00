"""DOC, PPT and XLS: hidden text is left out, and scripts are marked.

Nothing in these files can change its length, and their text may have one byte a character, which leaves no room for
marks. So a file with scripts is converted twice, once with a stand-in letter for each raised or lowered character.
Where the two results differ, there is a script.
"""

import io
from collections.abc import Callable

from olefile import OleFileIO

from fetchwell.convert.office.compound import READING_ERRORS, open_compound
from fetchwell.convert.office.legacy.doc import word_spans
from fetchwell.convert.office.legacy.ppt import slide_spans
from fetchwell.convert.office.legacy.spans import Span
from fetchwell.convert.office.legacy.xls import sheet_spans
from fetchwell.convert.text.marks import Script, in_script

_STAND_INS: dict[Script, str] = {"raised": "qQ", "lowered": "zZ"}  # the second is for the first itself
_SCRIPTS = {letter: script for script, letters in _STAND_INS.items() for letter in letters}
_OPTIONAL_HYPHEN = "\x1f"  # Word shows nothing for it


def convert_legacy(data: bytes, convert: Callable[[bytes], str]) -> str:
    markdown = convert(data)  # first, so that anydoc names what is wrong with a locked or damaged file
    try:
        name, stream, spans = _formatting(data)
        hidden = [span for span in spans if span.script == "hidden"]
        visible = _with_stream(data, name, _overwritten(stream, hidden)) if hidden else None
        probe = _with_stream(data, name, _overwritten(stream, spans)) if len(spans) > len(hidden) else None
    except READING_ERRORS:
        return markdown  # the text is whole, though its formatting is damaged or of an older kind
    markdown = convert(visible) if visible else markdown
    return _with_scripts(markdown, convert(probe)) if probe else markdown


def _formatting(data: bytes) -> tuple[str, bytes, list[Span]]:
    """The name and content of the stream that holds the text, and the spans in it that are set specially."""
    with open_compound(data) as file:

        def read(name: str) -> bytes:
            return bytes(file.openstream(name).read())

        if file.exists(name := "WordDocument"):
            return name, (stream := read(name)), list(word_spans(stream, read))
        if file.exists(name := "Workbook"):
            return name, (stream := read(name)), list(sheet_spans(stream))
        return (name := "PowerPoint Document"), (stream := read(name)), list(slide_spans(stream))


def _overwritten(stream: bytes, spans: list[Span]) -> bytes:
    if sum(span.end - span.start for span in spans) > len(stream):
        raise ValueError("overlapping spans")
    edited = bytearray(stream)
    for start, end, width, script in spans:
        for at in range(start, min(end, len(stream) - width + 1), width):
            character = chr(int.from_bytes(stream[at : at + width], "little"))
            if script == "hidden":
                character = _OPTIONAL_HYPHEN if character >= " " else character
            elif character.isalnum() or character in "+-−–=(),./\x96":  # Markdown escapes others, at greater length
                character = _STAND_INS[script][character == _STAND_INS[script][0]]
            edited[at : at + width] = ord(character).to_bytes(width, "little")
    return bytes(edited)


def _with_stream(data: bytes, name: str, stream: bytes) -> bytes:
    buffer = io.BytesIO(data)
    with OleFileIO(buffer, write_mode=True) as file:
        file.write_stream(name, stream)
        return buffer.getvalue()


def _with_scripts(markdown: str, probe: str) -> str:
    lines, probed = markdown.split("\n"), probe.split("\n")
    if len(lines) != len(probed):
        return markdown
    return "\n".join(line if line == other else _marked(line, other) for line, other in zip(lines, probed, strict=True))


def _marked(line: str, probe: str) -> str:
    if len(line) != len(probe):
        return line
    pairs = zip(line, probe, strict=True)
    return "".join(a if a == b else in_script(a, _SCRIPTS.get(b, "")) for a, b in pairs)
