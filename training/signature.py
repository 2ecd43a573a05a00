"""What a set of weights assumes of the code. It is stored with them, and a test checks that it still holds."""

import zlib

import numpy as np
import turbohtml

from fetchwell.convert.html.content.cues import CUES
from fetchwell.convert.html.content.features import Features
from fetchwell.convert.html.content.hints import Hints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.lexicon import Lexicon
from fetchwell.convert.html.content.markup import NAME_MARKS, ROLE_MARKS, TAG_MARKS
from fetchwell.convert.html.content.surroundings import Surroundings
from fetchwell.convert.html.content.tokens import CHAR_CLASSES
from fetchwell.convert.html.content.walk import walk
from fetchwell.convert.html.marks import VERBATIM

_SAMPLE = '<p class="entryContent post-42">Harbourmasters, 12 Häfen: ГАВАНЬ λιμάνι ميناء 港口 みなと</p>'

Signature = dict[str, list[str]]


def signature(lexicon: Lexicon) -> Signature:
    """The names of the features in order, and checksums of the hashing and the word lists that feed them."""
    found = walk(turbohtml.parse(_SAMPLE).select("body")[0], "")
    assert found is not None
    layout = BlockLayout(found, Hints("", "", "", ""))
    tags = {tag: marks for tag, marks in TAG_MARKS.items() if tag != VERBATIM}  # which differs in every process
    return {
        "features": Features(layout, Surroundings(layout), lexicon).table.names(),
        "hashing": _checksum([*layout.names.slot.tolist(), *layout.words.slot.tolist()]),
        "character_classes": _checksum(CHAR_CLASSES),
        "cue_words": _checksum(CUES),
        "markup_names": _checksum(NAME_MARKS) + _checksum([sorted(tags.items()), sorted(ROLE_MARKS.items())]),
    }


def _checksum(table: object) -> list[str]:
    if isinstance(table, np.ndarray):
        data = table.astype(table.dtype.newbyteorder("<"), copy=False).data
    else:
        data = memoryview(repr(table).encode())
    return [f"{zlib.crc32(data):08x}"]
