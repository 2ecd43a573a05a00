"""Cut markup names and text into hashed tokens, a whole page at a time.

Words are told apart by their first bytes alone, which serves as a stemmer in any language. In scripts without
spaces, each character and the next make a word.
"""

from array import array
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.html.content.arrays import Bytes, Flags, Ints, as_array

SLOT_BITS = 17
SLOTS = 1 << SLOT_BITS
# numpy takes twice as long over a small array if the other operand is a plain number.
_MIXER, _HALF, _SPARE_BITS = (np.array(number, np.uint64) for number in (0x9E3779B97F4A7C15, 32, 64 - SLOT_BITS))
_ONE = np.array(1)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_NAME_STEM, _WORD_STEM = 6, 7
_BATCH_CHARS = 2**16
"""Tokenising takes thirty bytes for each character, so long texts go in batches that the processor's cache holds."""


class CharClass(IntEnum):
    LETTER = 0
    DIGIT = 1
    WIDE = 2
    """A character that stands for a syllable or a word, as in Chinese, Japanese and Korean."""
    STOP = 3
    COMMA = 4
    CURRENCY = 5
    COLON = 6
    SYMBOL = 7
    SPACE = 8
    COPYRIGHT = 9


def _char_classes() -> Bytes:
    table = np.full(0x10000, CharClass.LETTER, np.uint8)
    for kind, ranges in {
        CharClass.SYMBOL: [(0, 0x40), (0x5B, 0x60), (0x7B, 0xBF), (0x2000, 0x2BFF), (0x3000, 0x303F), (0xE000, 0xF8FF)],
        CharClass.WIDE: [(0x3040, 0x9FFF), (0xAC00, 0xD7AF), (0xF900, 0xFAFF)],
        CharClass.DIGIT: [(0x30, 0x39), (0x660, 0x669), (0x6F0, 0x6F9), (0x966, 0x96F), (0xFF10, 0xFF19)],
        CharClass.CURRENCY: [(0x24, 0x24), (0xA2, 0xA5), (0x20A0, 0x20CF), (0xFFE0, 0xFFE6)],
        CharClass.SPACE: [(0, 0x20), (0xA0, 0xA0), (0x2000, 0x200F), (0x3000, 0x3000)],
    }.items():
        for first, last in ranges:
            table[first : last + 1] = kind
    for kind, chars in {
        CharClass.STOP: ".!?。！？؟۔।։።",
        CharClass.COMMA: ",;，、；،؛",
        CharClass.COLON: ":：",
        CharClass.COPYRIGHT: "©ⓒ",
        CharClass.SYMBOL: "（）｜\uffff",
    }.items():
        table[[ord(char) for char in chars]] = kind
    return table


_CLASSES = len(CharClass)
CHAR_CLASSES = _char_classes()
# A byte for each character. All digits are alike, and one bit folds the case of most Latin, Greek and Cyrillic letters.
_FOLDED = np.arange(0x10000, dtype=np.uint16).astype(np.uint8) | 0x20
_FOLDED[CHAR_CLASSES == CharClass.DIGIT] = ord("0")
_CLASS_AND_FOLD = _FOLDED.astype(np.uint16) << 8 | CHAR_CLASSES


class Tokens(NamedTuple):
    """The tokens of a list of strings, in order."""

    slot: Ints
    owner: Ints
    """The index of the string that each token came from."""


def name_tokens(names: list[str]) -> Tokens:
    """The stems of class names, ids or URLs: `postList post-42` gives post, list, post."""
    raw = np.frombuffer("\0".join(["", *names, "\1" * 8]).encode("ascii", "replace"), np.uint8)
    lowered = raw | 0x20
    letter = lowered - 0x61 < 26
    joined = letter[:-1] & letter[1:] & (raw[:-1] & 0x20 <= raw[1:] & 0x20)
    starts, keys = _stems(lowered, letter, joined, _NAME_STEM)
    return Tokens(slots(keys), _offsets(names).searchsorted(starts, "right") - 1)


def word_tokens(texts: list[str]) -> tuple[Tokens, Ints, Bytes]:
    """The words of each text, its count of each `CharClass`, and its ending: the last class, and if it trails off."""
    offsets = _offsets(texts)
    if offsets[-1] <= _BATCH_CHARS:
        return _word_tokens(texts, offsets, 0)
    cuts = sorted({*offsets.searchsorted(range(0, offsets[-1], _BATCH_CHARS)).tolist(), len(texts)})
    slot, owner = array("i"), array("i")  # they grow in place, and take half the room
    counts, endings = np.empty((len(texts), _CLASSES), np.int32), np.empty((2, len(texts)), np.uint8)
    for a, b in pairwise(cuts):
        words, counts[a:b], endings[:, a:b] = _word_tokens(texts[a:b], offsets[a : b + 1] - offsets[a] + 1, a)
        slot.frombytes(words.slot.astype(np.intc).tobytes())
        owner.frombytes(words.owner.astype(np.intc).tobytes())
    return Tokens(np.frombuffer(slot, np.intc), np.frombuffer(owner, np.intc)), counts, endings


def _word_tokens(texts: list[str], offsets: Ints, first_owner: int) -> tuple[Tokens, Ints, Bytes]:
    joined_text = " ".join(["", *texts, " " * 8]).encode("utf-32-le", "replace")
    codes = np.frombuffer(joined_text, np.uint32)
    looked_up = _CLASS_AND_FOLD.take(codes, mode="clip")
    classes, folded = looked_up.astype(np.uint8), (looked_up >> 8).astype(np.uint8)
    narrow = classes <= int(CharClass.DIGIT)
    starts, keys = _stems(folded, classes <= int(CharClass.WIDE), narrow[:-1] & narrow[1:], _WORD_STEM)
    keys += codes[starts].astype(np.uint64) >> 7 << 48
    if np.count_nonzero(wide := classes == int(CharClass.WIDE)):
        keys += (codes[starts + 1] * (wide[starts] & wide[starts + 1])) << 8
    first_words = starts.searchsorted(offsets)
    owner = np.arange(first_owner, first_owner + len(texts)).repeat(first_words[1:] - first_words[:-1])

    others = (classes[: offsets[-1]] != int(CharClass.LETTER)).nonzero()[0][1:]
    first_others = others.searchsorted(offsets)
    cells = np.arange(0, len(texts) * _CLASSES, _CLASSES).repeat(first_others[1:] - first_others[:-1])
    counts = np.bincount(cells + classes[others], minlength=len(texts) * _CLASSES).reshape(-1, _CLASSES)
    letters_before = offsets - first_others
    counts[:, int(CharClass.LETTER)] = letters_before[1:] - letters_before[:-1]
    ends = offsets[1:] - 2
    last, before_last = codes[ends], codes[ends - 1]
    trails_off = (last == ord("…")) | (before_last == ord("…")) | (before_last == ord("."))
    return Tokens(slots(keys), owner), counts, np.array([classes[ends], trails_off])


def with_pairs(tokens: Tokens) -> Tokens:
    """Add a token for each two neighbours: `entry-content` says more than `entry` and `content`."""
    first = (tokens.owner[:-1] == tokens.owner[1:]).nonzero()[0]
    pairs = slots((tokens.slot[first] + 1 << SLOT_BITS | tokens.slot[first + 1]).view(np.uint64))
    return Tokens(np.concatenate([tokens.slot, pairs]), np.concatenate([tokens.owner, tokens.owner[first]]))


def slots(keys: NDArray[np.uint64]) -> Ints:
    mixed = keys * _MIXER
    mixed ^= mixed >> _HALF
    mixed *= _MIXER
    mixed >>= _SPARE_BITS
    return mixed.view(np.int64)


def _offsets(strings: list[str]) -> Ints:
    """Where each string starts once all are joined with a separator before each, and where the last one ends."""
    offsets = as_array([0, *map(len, strings)])
    offsets += _ONE
    return np.add.accumulate(offsets, out=offsets)


def _stems(data: Ints, inside: Flags, joined: Flags, longest: int) -> tuple[Ints, NDArray[np.uint64]]:
    """Where each token starts, and its first bytes as a number. `joined` ties a byte to the next one."""
    before = (inside[1:] > joined).nonzero()[0]
    last = (inside[:-1] > joined).nonzero()[0]
    following_bytes = np.ndarray((len(data) - 8,), "<u8", data, 1, (1,))
    return before + _ONE, following_bytes[before] & _FIRST_BYTES[: longest + 1].take(last - before, mode="clip")
