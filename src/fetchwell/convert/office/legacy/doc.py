"""Character formatting in a Word 97 file. Names in comments are those of [MS-DOC]."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from struct import unpack_from

from fetchwell.convert.office.appearance import LARGEST_ILLEGIBLE_POINTS
from fetchwell.convert.office.legacy.spans import SCRIPTS, Span
from fetchwell.convert.text.marks import Script

_WORD_97 = 0xC1
_PAGE = 512
_POSITION, _HIDING = 0x2A48, (0x083C, 0x0800)  # sprmCIss; sprmCFVanish, sprmCFRMarkDel
_SIZE = 0x4A43  # sprmCHps
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)  # 0 stands for a length that follows
_ONE_BYTE_TEXT = 1 << 30


def word_spans(stream: bytes, read: Callable[[str], bytes]) -> Iterator[Span]:
    version, flags = unpack_from("<H6xH", stream, 2)
    if version < _WORD_97:
        return
    table = read("1Table" if flags & 0x200 else "0Table")
    pieces = sorted(_pieces(table, unpack_from("<I", stream, 0x1A2)[0]))  # fcClx
    at, size = unpack_from("<II", stream, 0xFA)  # fcPlcfBteChpx
    count = (size - 4) // 8
    for number in set(unpack_from(f"<{count}I", table, at + 4 * count + 4)):
        page = stream[number * _PAGE : (number + 1) * _PAGE]  # ChpxFkp
        edges = unpack_from(f"<{page[-1] + 1}I", page)
        for index, half in enumerate(page[4 * len(edges) : 5 * len(edges) - 1]):
            if half and (script := _script(page[2 * half + 1 : 2 * half + 1 + page[2 * half]])):
                start, end = edges[index : index + 2]
                first = max(bisect_right(pieces, (start + 1,)) - 1, 0)
                for low, high, width in pieces[first : min(bisect_right(pieces, (end,)), first + 100)]:
                    if start < high:
                        yield Span(max(start, low), min(end, high), width, script)


def _pieces(table: bytes, at: int) -> Iterator[tuple[int, int, int]]:
    """Where each piece of the text starts and ends in the stream, and the width of its characters."""
    while table[at] == 1:  # Prc
        at += 3 + unpack_from("<H", table, at + 1)[0]
    count = (unpack_from("<I", table, at + 1)[0] - 4) // 12
    positions = unpack_from(f"<{count + 1}I", table, at + 5)
    for index in range(count):
        offset = unpack_from("<I", table, at + 5 + 4 * len(positions) + 8 * index + 2)[0]
        start, width = ((offset ^ _ONE_BYTE_TEXT) // 2, 1) if offset & _ONE_BYTE_TEXT else (offset, 2)
        yield start, start + width * (positions[index + 1] - positions[index]), width


def _script(properties: bytes) -> Script:
    at = 0
    script: Script = ""
    while at + 2 < len(properties):
        code, value = unpack_from("<HB", properties, at)
        if code in _HIDING and value & 1:
            return "hidden"
        if code == _SIZE and 0 < unpack_from("<H", properties + b"\0", at + 2)[0] <= 2 * LARGEST_ILLEGIBLE_POINTS:
            return "hidden"
        if code == _POSITION:
            script = SCRIPTS.get(value, "")
        at += 2 + (_OPERAND_BYTES[code >> 13] or 1 + value)
    return script
