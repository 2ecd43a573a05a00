"""Changes to a finished page's Markdown, after which its anchors still point at their lines."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from fetchwell.core.models import Page
from fetchwell.core.regions import Region

Written = TypeVar("Written", Page, Region)
Edit = tuple[int, int, str]
"""A start, an end, and what to put between them."""


def edited(page: Written, edits: Sequence[Edit]) -> Written:
    """`edits` are in order, and do not overlap."""
    if not edits:
        return page
    pieces: list[str] = []
    done = 0
    for start, end, text in edits:
        pieces += (page.markdown[done:start], text)
        done = end
    starts = [start for start, _, _ in edits]
    growth = [0, *accumulate(len(text) - (end - start) for start, end, text in edits)]
    anchors = {name: offset + growth[bisect_left(starts, offset)] for name, offset in page.anchors.items()}
    return replace(page, markdown="".join((*pieces, page.markdown[done:])), anchors=anchors)
