"""Edits to a document's source that keep meaning which anydoc would drop.

anydoc reads 10⁴ as 104, shows hidden text and runs slides together. So before it sees a document, hidden runs are
emptied, and scripts and slide starts are written into the text as private-use marks.
"""

import re
from collections.abc import Callable

from fetchwell.convert.documents import marks


def _marked(start: str, text: bytes, end: str) -> bytes:
    return start.encode() + text + end.encode()


# A run holds no other run, and the patterns stop at the next one, so that a missing end tag cannot make them quadratic.
_RUN = re.compile(rb"<((?:[wa]:)?)r(?:\s[^<>]*)?>(?:[^<]++|<(?!/?\1r[\s>]))*+</\1r>")
_RUN_TEXT = re.compile(rb"(<(?:[wa]:)?t(?:\s[^<>]*)?(?<!/)>)([^<]+)")
_FORMER_FORMAT = re.compile(rb"<w:rPrChange\b.*?(?:</w:rPrChange>|\Z)", re.DOTALL)
_HIDDEN = re.compile(rb'<w:vanish(?:\s+w:val="(?:1|true|on)")?\s*/>')
_RAISED = re.compile(rb'val="superscript"|\sbaseline="[1-9]')
_LOWERED = re.compile(rb'val="subscript"|\sbaseline="-[1-9]')
_WORTH_EDITING = re.compile(rb'<w:vanish|val="su(?:per|b)script"| baseline="-?[1-9]')


def _edit_runs(part: bytes) -> bytes:
    return _RUN.sub(_edit_run, part) if _WORTH_EDITING.search(part) else part


def _edit_run(found: re.Match[bytes]) -> bytes:
    run = found[0]
    current = _FORMER_FORMAT.sub(b"", run)
    if _HIDDEN.search(current):
        return _RUN_TEXT.sub(rb"\1", run)
    for pattern, start, end in ((_RAISED, marks.SUP, marks.END_SUP), (_LOWERED, marks.SUB, marks.END_SUB)):
        if pattern.search(current):
            return _RUN_TEXT.sub(rb"\1" + _marked(start, rb"\2", end), run)
    return run


_SLIDE_START = (
    f'<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/>'
    f"<p:txBody><a:bodyPr/><a:p><a:r><a:t>{marks.SLIDE}</a:t></a:r></a:p></p:txBody></p:sp>"
).encode()


def _edit_slide(part: bytes) -> bytes:
    return _edit_runs(part).replace(b"<p:spTree>", b"<p:spTree>" + _SLIDE_START, 1)


_SCRIPT_TAG = re.compile(rb"<(/?)su([pb])(?:\s[^<>]*)?(?<!/)>")
_SCRIPT_MARKS = {
    (b"", b"p"): marks.SUP,
    (b"/", b"p"): marks.END_SUP,
    (b"", b"b"): marks.SUB,
    (b"/", b"b"): marks.END_SUB,
}
_HIDDEN_ATTRIBUTE = re.compile(
    rb'(<\w+)((?:\s+(?!style=|hidden=)[\w:-]+="[^"<]*")*+)\s+hidden="[^"<]*"(?![^<>]*style=)'
)


def _edit_chapter(part: bytes) -> bytes:
    part = _SCRIPT_TAG.sub(lambda tag: _SCRIPT_MARKS[tag[1], tag[2]].encode(), part)
    return _HIDDEN_ATTRIBUTE.sub(rb'\1\2 style="display:none"', part) if b"hidden=" in part else part


_ODF_SCRIPT_STYLE = re.compile(
    rb'<style:style [^<>]*?style:name="([^"<>]+)"[^<>]*>\s*'
    rb'<style:text-properties [^<>]*?text-position="(su[pb]|-?[1-9])'
)
_ODF_SPAN = re.compile(rb'(<text:span text:style-name="([^"<>]+)">)([^<]+)')


def _edit_open_document(part: bytes) -> bytes:
    lowered = {name: position.startswith((b"sub", b"-")) for name, position in _ODF_SCRIPT_STYLE.findall(part)}

    def edit(span: re.Match[bytes]) -> bytes:
        if span[2] not in lowered:
            return span[0]
        start, end = (marks.SUB, marks.END_SUB) if lowered[span[2]] else (marks.SUP, marks.END_SUP)
        return span[1] + _marked(start, span[3], end)

    return _ODF_SPAN.sub(edit, part) if lowered else part


_EDITS: dict[str, Callable[[bytes], bytes]] = {
    r"ppt/slides/[^/]+\.xml": _edit_slide,
    r"word/[^/]+\.xml|ppt/notesSlides/[^/]+\.xml|xl/sharedStrings\.xml|xl/worksheets/[^/]+\.xml": _edit_runs,
    r".*\.x?html?": _edit_chapter,
    r"content\.xml": _edit_open_document,
}


def edit_for(name: str) -> Callable[[bytes], bytes] | None:
    return next((edit for pattern, edit in _EDITS.items() if re.fullmatch(pattern, name)), None)


_RTF_SCRIPT = re.compile(
    rb"(?<!\\)\{((?:\\[a-z]+-?\d* ?){0,20}?\\su(per|b)\b ?(?:\\[a-z]+-?\d* ?){0,20}+)([^{}]{1,200})\}"
)


def edit_rtf(data: bytes) -> bytes:
    def marked(group: re.Match[bytes]) -> bytes:
        start, end = (marks.SUP, marks.END_SUP) if group[2] == b"per" else (marks.SUB, marks.END_SUB)
        return rb"{%s\uc0\u%d %s\u%d }" % (group[1], ord(start) - 2**16, group[3], ord(end) - 2**16)

    return _RTF_SCRIPT.sub(marked, data) if data.startswith(b"{") else data
