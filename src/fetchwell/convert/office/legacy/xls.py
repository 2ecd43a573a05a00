"""Character formatting in the shared strings of an Excel 97 file. Names in comments are those of [MS-XLS]."""

from collections.abc import Iterator
from itertools import pairwise
from struct import unpack_from

from fetchwell.convert.office.legacy.spans import SCRIPTS, Span
from fetchwell.convert.text.marks import Script

_FONT, _STRINGS, _CONTINUE, _END = 0x31, 0xFC, 0x3C, 0x0A


def sheet_spans(stream: bytes) -> Iterator[Span]:
    fonts: list[Script] = []
    records: list[tuple[int, int]] = []
    at = kind = 0
    while kind != _END:
        kind, size = unpack_from("<HH", stream, at)
        if kind == _FONT:
            fonts.append(SCRIPTS.get(stream[at + 12], ""))
        elif kind == _STRINGS or (kind == _CONTINUE and records and records[-1][1] == at):
            records.append((at + 4, at + 4 + size))
        at += 4 + size
    fonts.insert(4, "")  # no font has this number
    if records and any(fonts):
        yield from _string_spans(_Records(stream, records), fonts)


class _Records:
    """Reads a record and its continuations as one."""

    def __init__(self, stream: bytes, records: list[tuple[int, int]]) -> None:
        self.stream, self.rest = stream, records[::-1]
        self.at = self.end = 0

    def number(self, size: int) -> int:
        data = bytearray()
        while len(data) < size:
            if self.at == self.end:
                self.at, self.end = self.rest.pop()
            start, self.at = self.at, min(self.at + size - len(data), self.end)
            data += self.stream[start : self.at]
        return int.from_bytes(data, "little")

    def characters(self, count: int, flags: int) -> list[tuple[int, int]]:
        """The offset and width of each. A string that runs into the next record states its width again there."""
        places: list[tuple[int, int]] = []
        while len(places) < count:
            width = 1 + ((self.number(1) if self.at == self.end else flags) & 1)
            start, self.at = self.at, min(self.at + width * (count - len(places)), self.end)
            places += [(at, width) for at in range(start, self.at, width)]
        return places


def _string_spans(records: _Records, fonts: list[Script]) -> Iterator[Span]:
    records.number(4)
    for _ in range(records.number(4)):  # XLUnicodeRichExtendedString
        count, flags = records.number(2), records.number(1)
        run_count = records.number(2) if flags & 8 else 0
        phonetic_bytes = records.number(4) if flags & 4 else 0
        places = records.characters(count, flags)
        runs = sorted((records.number(2), records.number(2)) for _ in range(run_count))
        records.number(phonetic_bytes)
        for (start, font), (end, _) in pairwise([*runs, (count, 0)]):
            if fonts[font]:
                yield from (Span(at, at + width, width, fonts[font]) for at, width in places[start:end])
