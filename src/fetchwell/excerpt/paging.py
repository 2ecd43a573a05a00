"""Cutting a page. Pieces meet exactly, and each stands alone: split code is fenced again, and rows get a header."""

import re

from fetchwell.core.patterns import lazy_pattern
from fetchwell.excerpt.document import Document, Frame

GAP = lazy_pattern(r"\n(?:[ \t\r]*+\n)++")
SENTENCE_END = r"(?<!\n\d)(?<!\n\d\d)[.!?؟।][\"'”’)\]*]{0,3}(?: {0,2}\r?\n|[ \u00a0](?=[^a-z]))|[。！？]"
_ITEM, _SENTENCE, _LINE, _WORD, _MINIFIED_ITEM = (
    lazy_pattern(f".*(?:{end})", re.DOTALL)  # finds the last one
    for end in (
        r"\n(?=[ \t>]{0,40}(?:[-+*]|\d{1,9}[.)]) )",
        SENTENCE_END,
        r"\n",
        r"[ \t，、；]",
        r"[,;>]",
    )
)
_CELL_EDGE = lazy_pattern(r"(?<!\\)\|")
_MAX_FENCE_CHARS = 100


def piece(document: Document, start: int, stop: int, max_chars: int) -> tuple[str, int]:
    """As much of `start` to `stop` as fits in `max_chars`, and the offset at which the rest starts."""
    room = max_chars
    while True:
        end = cut(document, start, stop, room)
        text = mended(document, start, end, max_chars)
        if len(text) <= max_chars or room <= (max_chars + 1) // 2:  # a tiny max_chars must still make headway
            return text, end
        room = max(min(room, end - start) - max(len(text) - max_chars, max_chars // 50), (max_chars + 1) // 2)


def cut(document: Document, start: int, stop: int, room: int) -> int:
    """The best end for a piece of at most `room` characters. A block is split only if no piece could hold it."""
    limit = start + room
    if limit >= stop:
        return stop
    middle = start + room // 2
    if boundary := _last_boundary(document, start, limit):
        reach = boundary + room
        if boundary >= middle or reach >= stop or (_last_boundary(document, boundary, reach) or 0) > limit:
            return boundary
    text, early = document.text, start + room // 8
    if frame := document.frame_around(limit):
        first = max(start, frame.body)
        if frame.closer and limit >= frame.body_end > first + 1:
            limit = frame.body_end - 1  # or the next piece would hold only the closing fence
        tries = [(_LINE, first), (_SENTENCE, max(first, middle)), (_WORD, max(first, middle))]
    else:
        tries = [(_ITEM, middle), (_SENTENCE, middle), (_ITEM, early), (_SENTENCE, early), (_LINE, early)]
    if end := _first_found(text, tries, limit) or boundary:
        return end
    return _first_found(text, [(_WORD, early), (_MINIFIED_ITEM, early), (_WORD, start)], limit) or limit


def _first_found(text: str, tries: list[tuple[re.Pattern[str], int]], limit: int) -> int | None:
    """Each try is a kind of break, and the offset from which it is acceptable."""
    return next((found.end() for pattern, low in tries if (found := pattern.match(text, low, limit))), None)


def _last_boundary(document: Document, start: int, limit: int) -> int | None:
    """The last start of a block after `start`, up to `limit`. A heading stays with the block under it."""
    text = document.text
    places = [gap.end() for gap in GAP.finditer(text, start, limit)]
    if (heading := document.heading_over(limit)) and heading.start > start:
        places.append(heading.start)
    if (frame := document.frame_around(limit)) and frame.start > start:
        places.append(frame.start)
    for place in sorted(places, reverse=True):
        above = document.heading_over(place - 1)
        follows_heading = above and place - above.body < 8 and not text[above.body : place].strip()
        if not follows_heading and not document.frame_around(place):
            return place
    return None


def mended(document: Document, start: int, end: int, max_chars: int) -> str:
    """The text from `start` to `end`, with what it needs around it to stand alone."""
    text = document.text[start:end]
    if (frame := document.frame_around(start)) and start >= frame.body:
        text = _reopening(document.text, frame, start, max_chars) + text
    if (frame := document.frame_around(end)) and frame.body <= end < len(document.text):
        if not frame.closer:
            text += "" if text.endswith("\n") or document.text[end] == "\n" else " |"
        elif len(frame.opener) <= _MAX_FENCE_CHARS:
            text += frame.closer if text.endswith("\n") else f"\n{frame.closer}"
    return text


def _reopening(text: str, frame: Frame, start: int, max_chars: int) -> str:
    if frame.closer:
        return frame.opener if len(frame.opener) <= _MAX_FENCE_CHARS else ""
    edges = len(_CELL_EDGE.findall(text, text.rfind("\n", 0, start) + 1, start))
    opening = frame.opener + "| " * edges  # the rest of a split row stays in its column
    return opening if len(opening) <= max_chars // 2 else "| " * min(edges, 1)
