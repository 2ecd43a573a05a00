"""Most rules of a long sheet are for other pages. They are found all at once, so that searches can pass over them.

A rule is unused if each of its selectors needs a class that the page lacks. In doubt it is used, which costs only time.
"""

from collections.abc import Iterable
from string import ascii_letters, digits

import numpy as np
from numpy.typing import NDArray

# What each character is to a selector. After a doubtful one, a dot may not start a class that is needed.
_NAME, _OTHER, _DOT, _ESCAPE, _DOUBTFUL, _COMMA, _SEMICOLON, _OPEN, _CLOSE = range(9)
_KIND_OF = {
    **dict.fromkeys(f"{ascii_letters}{digits}-_?", _NAME),
    **dict.fromkeys("([@", _DOUBTFUL),
    ".": _DOT,
    "\\": _ESCAPE,
    ",": _COMMA,
    ";": _SEMICOLON,
    "{": _OPEN,
    "}": _CLOSE,
}
_KINDS = bytes(_KIND_OF.get(chr(code), _OTHER) for code in range(256))
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HASH_BITS = 16

_Offsets = NDArray[np.intp]


def used_spans(sheet: bytes, classes: Iterable[str]) -> tuple[list[int], list[int]]:
    """Where each stretch between unused rules starts and stops. The sheet is ASCII without noise, and opens with `;`.

    A stretch opens with the brace that closed the rule before it, since searches look for a sign before a declaration.
    """
    is_on_page = np.zeros(2**_HASH_BITS, np.bool_)
    is_on_page[_signs(".".join(["", *classes]).encode("ascii", "replace"))[3]] = True
    offsets, kinds, dots, names = _signs(sheet)
    matters = kinds > _DOT
    matters[dots] = ~is_on_page[names] & (kinds[dots + 1] != _ESCAPE)
    kept = matters.nonzero()[0]
    offsets, kinds = offsets[kept], kinds[kept]

    # The dots that are left are those of missing classes. A selector is possible unless such a dot is its first sign.
    possible_so_far = np.append(0, (kinds[:-1] >= _COMMA) & (kinds[1:] != _DOT)).cumsum()
    ends = (kinds >= _SEMICOLON).nonzero()[0]
    braces = (kinds[ends] >= _OPEN).nonzero()[0]
    before, opening, closing = ends[braces[:-1] - 1], ends[braces[:-1]], ends[braces[1:]]
    is_unused = (kinds[opening] < kinds[closing]) & (possible_so_far[opening] == possible_so_far[before])

    starts, stops = np.append(0, offsets[closing[is_unused]]), np.append(offsets[before[is_unused]], len(sheet))
    return starts[starts < stops].tolist(), stops[starts < stops].tolist()


def _signs(text: bytes) -> tuple[_Offsets, NDArray[np.uint8], _Offsets, NDArray[np.int64]]:
    """The offset and kind of each character outside names, which of those are dots, and a hash of each dot's name."""
    padded = text + bytes(8)
    every_kind = np.frombuffer(padded.translate(_KINDS), np.uint8)
    offsets = (every_kind != _NAME).nonzero()[0]
    kinds = every_kind.take(offsets)
    dots = (kinds == _DOT).nonzero()[0]
    starts, ends = offsets[dots], offsets[dots + 1]
    eight_bytes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    mask = _FIRST_BYTES[np.minimum(ends - starts, 8)]
    first, last = eight_bytes[starts] & mask, eight_bytes[np.maximum(ends - 8, starts)] & mask
    return offsets, kinds, dots, ((first * _MIXER + last) * _MIXER >> 64 - _HASH_BITS).view(np.int64)
