"""Character formatting in a PowerPoint 97 file. Names in comments are those of [MS-PPT]."""

from collections.abc import Iterator
from struct import unpack_from

from fetchwell.convert.office.legacy.spans import Span

_WIDTHS = {0x0FA0: 2, 0x0FA8: 1}  # TextCharsAtom, TextBytesAtom
_STYLES = 0x0FA1  # StyleTextPropAtom
# The fields that a mask may announce, in their order, as the mask's bits and the field's bytes.
_BEFORE_TABS = {
    0xF: 2,
    0x80: 2,
    0x10: 2,
    0x40: 2,
    0x20: 4,
    0x800: 2,
    0x1000: 2,
    0x2000: 2,
    0x4000: 2,
    0x100: 2,
    0x400: 2,
    0x8000: 2,
}
_TABS = 0x100000
_AFTER_TABS = {0x10000: 2, 0xE0000: 2, 0x200000: 2}
_BEFORE_POSITION = {0xFFFF: 2, 0x10000: 2, 0x200000: 2, 0x400000: 2, 0x800000: 2, 0x20000: 2, 0x40000: 4}
_POSITION = 0x80000


def slide_spans(stream: bytes) -> Iterator[Span]:
    at, text = 0, None
    while at + 8 <= len(stream):
        version, kind, size = unpack_from("<HHI", stream, at)
        at += 8
        if kind in _WIDTHS:
            text = at, size // _WIDTHS[kind], _WIDTHS[kind]
        elif kind == _STYLES and text:
            yield from _text_spans(stream[at : at + size], *text)
        if kind not in _WIDTHS:
            text = None
        at += 0 if version & 0xF == 0xF else size  # a container's records follow its header


def _text_spans(styles: bytes, start: int, length: int, width: int) -> Iterator[Span]:
    at = done = 0
    while done <= length and at + 10 <= len(styles):  # TextPFRun; the runs cover one more character than there is
        count, mask = unpack_from("<I2xI", styles, at)
        at, done = at + 10 + _size(_BEFORE_TABS, mask), done + count
        at += (2 + 4 * unpack_from("<H", styles, at)[0] if mask & _TABS else 0) + _size(_AFTER_TABS, mask)
    done = 0
    while done < length and at + 8 <= len(styles):  # TextCFRun
        count, mask = unpack_from("<II", styles, at)
        at += 8 + _size(_BEFORE_POSITION, mask)
        if mask & _POSITION:
            if rise := unpack_from("<h", styles, at)[0]:
                end = start + width * min(done + count, length)
                yield Span(start + width * done, end, width, "raised" if rise > 0 else "lowered")
            at += 2
        done += count


def _size(fields: dict[int, int], mask: int) -> int:
    return sum(size for bits, size in fields.items() if mask & bits)
