"""What the three formats' readers find."""

from typing import NamedTuple

from fetchwell.convert.text.marks import Script

SCRIPTS: dict[int, Script] = {1: "raised", 2: "lowered"}
"""As Word and Excel number them."""


class Span(NamedTuple):
    """Text in a stream, from offset to offset, with `width` bytes to a character."""

    start: int
    end: int
    width: int
    script: Script
