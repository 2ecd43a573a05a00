"""Edits to an RTF file, in which a setting holds until it is undone or its group ends."""

import re

from fetchwell.convert.office.appearance import LARGEST_ILLEGIBLE_POINTS, WHITE, Paint, blends_in
from fetchwell.convert.text import marks
from fetchwell.convert.text.symbols import RUBY_FIELD, check_box

Settings = dict[bytes, int]

_TOKEN = re.compile(
    rb"\\(super|sub|nosupersub|v|deleted|cf|fs|highlight|cb|chcbpat|cbpat|intbl|pard"
    rb"|plain|footnote|fldinst|pict|stylesheet)(?![a-z])(\d{0,9}) ?|\\[*\\{}]|[{}]"
)
_TEXT = re.compile(rb"((?:\\u-?\d+ ?|\\'..|\\[\\{}~_]|[^\\\r\n])++)|\\[a-zA-Z]+-?\d* ?|\\.", re.DOTALL)
_COLOUR_TABLE = re.compile(rb"\\colortbl([^{}]*)")
_CHANNELS = re.compile(rb"\\red(\d{1,3}) ?\\green(\d{1,3}) ?\\blue(\d{1,3})")
_SHAPE = re.compile(rb"\\(?:shp|do|background)(?![a-z])")
_SHADED_CELL = re.compile(rb"\\clcbpat(?:raw)?[1-9]")
_FIELD = re.compile(rb"(?<!\\)\{\\field(?![a-z])(?=((?:(?!\\field|\\fldrslt).){0,8000}+))", re.DOTALL)
_FORM_SETTING = re.compile(rb"\\ff(type|res|defres)(\d{1,3})")
_LIST_ENTRY = re.compile(rb"\\ffl ([^{}]*+)\}")
_TEXT_OR_FONT = re.compile(rb"(\\(?:uc|f)\d+) ?|%s" % _TEXT.pattern, re.DOTALL)
_UNSET = b"25"
_ASIDES = (b"footnote", b"fldinst", b"pict", b"stylesheet")  # what they open is no part of the text around it
_OF_PARAGRAPHS = (b"cbpat", b"intbl")
_WRAPPERS = {
    word: rb"{\uc0\u%d }%%s{\uc0\u%d }" % (ord(start) - 2**16, ord(end) - 2**16)
    for word, start, end in ((b"super", marks.SUP, marks.END_SUP), (b"sub", marks.SUB, marks.END_SUB))
}


def edit_rtf(data: bytes) -> bytes:
    data = _FIELD.sub(lambda field: _shown(field[1]) + field[0], data)
    colours = _Colours(data)
    pieces, done = [], 0
    groups: list[Settings] = [{}]
    for token in _TOKEN.finditer(data):
        if token[0] in (rb"\\", rb"\{", rb"\}"):
            continue
        settings, text = groups[-1], data[done : token.start()]
        pieces += [_edited(text, settings, colours) if settings and text else text, token[0]]
        done = token.end()
        if token[0] == b"{":
            groups.append(settings)
        elif token[0] == b"}":
            del groups[max(len(groups) - 1, 1) :]
        else:
            groups[-1] = _after(token[1], int(token[2] or 1), settings) if token[1] else {}
    return b"".join([*pieces, _edited(data[done:], groups[-1], colours)])


def _shown(field: bytes) -> bytes:
    """What Word works out from a field's code, and so does not store: a tick, a choice, or a word with its reading."""
    form = dict(_FORM_SETTING.findall(field))
    result = int(form.get(b"defres", 0) if form.get(b"res", _UNSET) == _UNSET else form[b"res"])
    if form.get(b"type") == b"1":
        return rb"{\uc0\u%d }" % ord(check_box(bool(result)))
    if form.get(b"type") == b"2":
        return b"{%s}" % b"".join(_LIST_ENTRY.findall(field)[result : result + 1])
    if rb"\\o" not in field:
        return b""
    pieces = _TEXT_OR_FONT.findall(field)
    code = b"".join(text for _, text in pieces).translate(None, b"{}").replace(rb"\\", b"\\").decode("latin-1")
    ruby = RUBY_FIELD.search(code)
    fonts = b"".join(font for font, _ in pieces)
    return b"{%s{%s}}" % (fonts, f"{ruby['base']}({ruby['reading']})".encode("latin-1")) if ruby else b""


def _after(word: bytes, value: int, settings: Settings) -> Settings:
    if word in _ASIDES:
        return {}
    if word in (b"plain", b"pard"):
        return {key: kept for key, kept in settings.items() if (key in _OF_PARAGRAPHS) == (word == b"plain")}
    if word in (b"super", b"sub", b"nosupersub"):
        return settings | {b"super": 0, b"sub": 0, word: value}
    return settings | {word: value}


class _Colours:
    def __init__(self, data: bytes) -> None:
        entries = table[1].split(b";") if (table := _COLOUR_TABLE.search(data)) else []
        self._table: dict[int, Paint] = {
            index: (int(found[1]), int(found[2]), int(found[3]))
            for index, entry in enumerate(entries)
            if (found := _CHANNELS.search(entry))
        }
        self._page: Paint = "varied" if _SHAPE.search(data) else WHITE
        self._cell: Paint = "varied" if _SHADED_CELL.search(data) else self._page

    def hide(self, settings: Settings) -> bool:
        shades = (settings.get(word) for word in (b"highlight", b"chcbpat", b"cb", b"cbpat"))
        paper = self._cell if settings.get(b"intbl") else self._page
        ground = next((self._table.get(shade, "varied") for shade in shades if shade), paper)
        return blends_in(self._table.get(settings.get(b"cf", -1), "varied"), ground)


def _edited(source: bytes, settings: Settings, colours: _Colours) -> bytes:
    if settings.get(b"v") or settings.get(b"deleted"):
        return _TEXT.sub(lambda found: b"{}" if found[1] else found[0], source)
    if 0 < settings.get(b"fs", 0) <= 2 * LARGEST_ILLEGIBLE_POINTS or (b"cf" in settings and colours.hide(settings)):
        return _TEXT.sub(lambda found: b"{ }" if found[1] else found[0], source)
    if settings.get(b"super") or settings.get(b"sub"):
        wrapper = _WRAPPERS[b"super" if settings.get(b"super") else b"sub"]
        return _TEXT.sub(lambda found: wrapper % found[1] if found[1] else found[0], source)
    return source
