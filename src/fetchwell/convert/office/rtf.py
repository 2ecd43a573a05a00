"""Edits to an RTF file, in which a setting holds until it is undone or its group ends."""

import re

from fetchwell.convert.text import marks

_SETTING = rb"\\(super|sub|v|deleted)(?![a-z])(\d*) ?"
# What these words open is no part of the text around it.
_RESET = rb"\\(?:\*|(?:plain|footnote|fldinst|pict)(?![a-z]) ?)"
_WORTH_EDITING = re.compile(_SETTING)
_TOKEN = re.compile(rb"%s|(%s)|\\nosupersub ?|\\[\\{}]|[{}]" % (_SETTING, _RESET))
_TEXT = re.compile(rb"((?:\\u-?\d+ ?|\\'..|\\[\\{}~_]|[^\\\r\n])++)|\\[a-zA-Z]+-?\d* ?|\\.", re.DOTALL)
_HIDING = {b"v", b"deleted"}
_WRAPPERS = {
    word: rb"{\uc0\u%d }%%s{\uc0\u%d }" % (ord(start) - 2**16, ord(end) - 2**16)
    for word, start, end in ((b"super", marks.SUP, marks.END_SUP), (b"sub", marks.SUB, marks.END_SUB))
}


def edit_rtf(data: bytes) -> bytes:
    if not _WORTH_EDITING.search(data):
        return data
    pieces, done = [], 0
    groups: list[frozenset[bytes]] = [frozenset()]
    for token in _TOKEN.finditer(data):
        if token[0] in (rb"\\", rb"\{", rb"\}"):
            continue
        settings, text = groups[-1], data[done : token.start()]
        pieces += [_edited(text, settings) if settings else text, token[0]]
        done = token.end()
        if token[0] == b"{":
            groups.append(settings)
        elif token[0] == b"}":
            del groups[max(len(groups) - 1, 1) :]
        elif token[3]:
            groups[-1] = frozenset()
        else:
            others = settings - {token[1]} if token[1] in _HIDING else settings & _HIDING
            groups[-1] = others | {token[1]} if token[1] and token[2] != b"0" else others
    return b"".join([*pieces, data[done:]])


def _edited(source: bytes, settings: frozenset[bytes]) -> bytes:
    wrapper = None if settings & _HIDING else _WRAPPERS[min(settings)]
    return _TEXT.sub(lambda found: found[0] if not found[1] else wrapper % found[1] if wrapper else b"{}", source)
