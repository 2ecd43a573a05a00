"""Rows of running text to paragraphs, list items and code."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from fetchwell.convert.pdf.bidi import is_right_to_left
from fetchwell.convert.pdf.lines import plain_characters, running_text
from fetchwell.convert.pdf.model import UNSPACED_LETTER, Block, Phrase, Row, Word
from fetchwell.convert.pdf.words import LINE_END_HYPHEN
from fetchwell.convert.text.marks import END_SUP, MARK, SUP

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓❖\x7f\uf0a7\uf0b7\uf0d8\uf076\uf0fc"
TICKED, UNTICKED = "☑", "☐"
SECTION_NUMBER = re.compile(r"(?:\d\d?|[A-Z](?=\.\d))(?:\.\d\d?){0,4}\.?|(?:[A-Z]|[IVX]{2,5})\.|\d\d?\)")
HEADING_LABEL = re.compile(r"(?:[^\W\d]+ |§ ?)?(?:\d+|[A-Z]|[IVX]+)(?:[.-]\d+)*[.:)]?|第.{1,6}")
"""`Chapter 3`, `Appendix B`, or a bare number."""
_MARKER = re.compile(rf"[{BULLETS}*–-]|\d{{1,3}}[.)]|\(?(?:[a-z]|[ivx]{{2,4}}|\d\d?)\)|[a-z]\.|\[\d{{1,3}}\]")
_CAPITAL_LABEL = re.compile(r"(?:[A-Z]|[IVX]{2,4})[.)]")  # alone, it may be an initial
_SIGN = re.compile(r"[^\W\d]|\W{1,3}|\(\W{0,3}\)")
CAPTION = re.compile(
    r"(?:tab(?:le|elle|leau|la|ella|ela|el|\.)|fig(?:ure|ura|\.)|abb(?:ildung|\.)|exhibit|chart|cuadro|таблица|[表图図圖])"
    r" ?(?:[A-Z]{0,2}[-.]?\d|[IVX]+\b)|(?:(?:other |data )?sources?|notes?|quelle|fuente|资料来源|注) ?[:：]",
    re.IGNORECASE,
)
_FULL_STOPS = tuple(".!?:。！？：")
_NEARBY = 4


def list_marker(row: Row, *, alone: bool = False) -> str:
    """The bullet or number that opens the row. `alone` asks that it fill the first phrase."""
    if len(row.words) < 2 or (alone and len(row.phrases[0].words) > 1):
        return ""
    return row.words[0].text if _MARKER.fullmatch(row.words[0].text) else ""


def is_marker(phrase: Phrase) -> bool:
    """A bullet, a number or a footnote's sign, on its own."""
    text = MARK.sub("", "".join([word.text for word in phrase.words[:4]]))
    return bool(_MARKER.fullmatch(text) or _SIGN.fullmatch(text))


def is_caption(row: Row) -> bool:
    """It opens as the title of a table or figure does, or the notes under one."""
    return bool(CAPTION.match(" ".join([word.text for word in row.words[:3]])))


def is_code(row: Row) -> bool:
    return all(word.face.monospace for word in row.words)


def read_paragraphs(rows: list[Row], width: float) -> Iterator[Block]:
    """`width` is that of the column in which the rows stand."""
    rows = [part for row in rows for part in _heading_apart(row)]
    above: Row | None = None
    for (declared, code), run in groupby(rows, lambda row: (row.words[-1].declared, is_code(row))):
        lines = list(run)
        if code and len(lines) > 1 and not declared:
            yield _code(lines)
            above = lines[-1]
            continue
        for group in [lines] if declared and len(lines) < 5 else _paragraph_rows(lines, width):
            block = _paragraph(group)
            block.declared = declared.level if declared and len(lines) < 5 else None
            block.is_apart = not above or group[0].y - above.y > 1.45 * max(above.size, group[0].size)
            above = group[-1]
            yield block


def _paragraph_rows(rows: list[Row], width: float) -> Iterator[list[Row]]:
    for group in _spaced_apart(rows):
        start = 0
        for index in range(1, len(group)):
            if _starts_paragraph(group, start, index, width):
                yield group[start:index]
                start = index
        yield group[start:]


def _heading_apart(row: Row) -> list[Row]:
    """A heading may share its line with the text after it, if it is declared or has a number and its own type."""
    words = row.words
    end = 0
    if words[0].declared or (len(words) > 1 and words[1].declared):
        end = max(index for index, word in enumerate(words, 1) if word.declared)
    elif len(words) > 2 and (words[1].face.bold or words[1].face.italic) and SECTION_NUMBER.fullmatch(words[0].text):
        end = _run_in_length(words)
    if not 0 < end < len(words):
        return [row]
    return [Row.of([Phrase.of(words[:end])]), replace(Row.of([Phrase.of(words[end:])]), left=row.left)]


def _run_in_length(words: list[Word]) -> int:
    """How many words are a numbered heading, if they are not just the emphasised start of a list's item."""
    number, face = words[0], words[1].face
    end = next((index for index, word in enumerate(words) if index > 1 and word.face != face), 0)
    if not end or not words[end].text[0].isupper() or words[end].face.bold or words[end].face.monospace:
        return 0
    if "." in number.text[:-1]:
        return end if face.bold or words[end - 1].text.endswith((".", ":")) else 0
    is_third_level = number.text.endswith(")") and number.face.italic and words[end - 1].text.endswith(":")
    return end if is_third_level or face.size > 1.05 * words[end].face.size else 0


def _spaced_apart(rows: list[Row]) -> Iterator[list[Row]]:
    """Split where the type changes, or the gap is wider than that between the lines around it."""
    pitches = [(below.y - above.y) / max(min(above.size, below.size), 1) for above, below in pairwise(rows)]
    start = 0
    for index, (above, below) in enumerate(pairwise(rows), 1):
        pitch = pitches[index - 1]
        usual = max(min(pitches[max(index - _NEARBY, 0) : index + _NEARBY]), 1.15)
        resized = abs(above.size - below.size) > 0.1 * below.size
        as_before = index - start > 1 and abs(pitch - pitches[index - 2]) < 0.05
        wider = pitch > 1.25 * usual and not as_before and not _runs_on(above, below)
        if pitch > 2.6 or (pitch > 0.9 and (resized or wider)):
            yield rows[start:index]
            start = index
    yield rows[start:]


def _runs_on(above: Row, below: Row) -> bool:
    unfinished = above.words[-1].text[-1].isalpha() or above.words[-1].text.endswith((",", LINE_END_HYPHEN))
    return unfinished and above.phrases[-1].is_prose and below.words[0].text[0].islower() and not list_marker(below)


def _is_bold(row: Row) -> bool:
    return all(word.face.bold for word in row.words)


def _wraps_title(above: Row, row: Row) -> bool:
    last, first = above.words[-1], row.words[0]
    if last.face != first.face or not (last.face.bold or last.face.italic) or not last.text[-1].isalpha():
        return False
    is_numbered = [bool(SECTION_NUMBER.fullmatch(line.words[0].text)) for line in (above, row)]
    return is_numbered == [True, False] and above.phrases[-1].is_prose and row.words[-1].face == first.face


def _is_in_own_type(row: Row, below: Row) -> bool:
    """A short line in one emphasised type, which the next line does not take up."""
    face = row.words[-1].face
    is_alike = all(word.face == face for word in row.words) and face != below.words[0].face
    return is_alike and (face.bold or face.italic) and below.words[0].text[0].isupper()


def _is_numbered_title(row: Row) -> bool:
    words = row.words
    return (
        len(words) > 1
        and words[1].face == words[-1].face
        and bool(SECTION_NUMBER.fullmatch(words[0].text))
        and not row.phrases[-1].right - row.left > 22 * row.size
        and (words[1].face.bold or words[1].face.italic or words[-1].text.isupper())
    )


def _starts_paragraph(rows: list[Row], start: int, index: int, width: float) -> bool:
    above, row, size = rows[index - 1], rows[index], rows[index].size
    ending, opening = above.words[-1].text, row.words[0]
    if row.y - above.y < 0.9 * size or ending.endswith(LINE_END_HYPHEN):
        return row.y == above.y or (_is_numbered_title(above) and ending.endswith((".", ":")))
    if opening.text in (TICKED, UNTICKED) or ending in (TICKED, UNTICKED):
        return True
    if index - start == 1 and _wraps_title(above, row):
        return False
    if index - start < 3 and _is_numbered_title(rows[start]) and above.words[-1].face != opening.face:
        return True
    nearby = rows[max(index - _NEARBY, 0) : index + _NEARBY]
    left, right = min(line.left for line in nearby), max(line.right for line in nearby)
    unspaced = bool(UNSPACED_LETTER.match(opening.text))
    needed = 2 * size if unspaced else opening.right - opening.left + 0.5 * size
    if is_right_to_left("".join([word.text for word in row.words])):
        return above.left - left > 6 * size or above.right - above.left < 0.6 * width
    room = right - above.right > needed
    if marker := list_marker(row):
        return marker in BULLETS or room or ending.endswith(_FULL_STOPS) or bool(list_marker(rows[start]))
    if _CAPITAL_LABEL.fullmatch(opening.text) and _CAPITAL_LABEL.fullmatch(rows[start].words[0].text):
        return True
    mid_sentence = bool(UNSPACED_LETTER.match(ending[-1])) and not ending.endswith(_FULL_STOPS)
    if index - start == 1 and room and _is_in_own_type(above, row):
        return True
    if _runs_on(above, row) or (unspaced and mid_sentence and above.right - left > 0.6 * (right - left) > 6 * size):
        return False
    if _is_bold(above) != _is_bold(row) and (room or index - start == 1) and not opening.text[0].islower():
        return True
    if abs(above.left + above.right - row.left - row.right) < size < abs(above.left - row.left):
        return ending.endswith(_FULL_STOPS) or not above.phrases[0].is_prose  # centred
    if room or (len(above.phrases) > 1 and above.phrases[-1].left - above.phrases[-2].right > 3 * size):
        return not opening.text[0].islower() or not above.phrases[0].is_prose
    if ". . ." in " ".join(word.text for word in above.words[-5:]):  # the leaders of a table of contents
        return True
    if row.left - above.left > 0.7 * size and ending.endswith(_FULL_STOPS) and not list_marker(above):
        return True
    # Short lines that each open with a capital or a figure are an address, a verse or a list without bullets.
    short = right - left < max(0.6 * width, 11 * size) and not unspaced
    return short and not any(line.words[0].text[0].islower() for line in nearby) and len(nearby) > 2


def _paragraph(rows: list[Row]) -> Block:
    marker, bold = list_marker(rows[0]), all(map(_is_bold, rows))
    block = Block("item" if marker else "paragraph", "", rows[0].size, rows[0].left, rows[0].y, len(rows), bold, marker)
    first, main = rows[0].words[0], rows[0]
    if first.face.size < 0.8 * main.size and main.y - first.y > 0.2 * main.size and not MARK.search(first.text):
        first.text = SUP + first.text + END_SUP  # a footnote's number
    lines = [rows[0].words[bool(marker) :], *(row.words for row in rows[1:])]
    block.text = running_text(lines, block.links, emphasis=not bold)
    describe(block, rows)
    return block


def describe(block: Block, rows: list[Row]) -> None:
    """Note what tells whether it is a heading."""
    words = rows[0].words if len(rows) < 4 else rows[1].words
    faces = Counter(word.face for word in words[len(words) > 1 and bool(SECTION_NUMBER.fullmatch(words[0].text)) :])
    face, count = faces.most_common(1)[0]
    block.face = face if count > 0.6 * faces.total() else None
    if not block.face and len(rows) == 1 and faces.total() < len(words) < 10 and words[0].face == words[1].face:
        block.face = words[0].face  # a numbered title with code or a formula in it
    last = rows[-1].phrases
    parts = last[len(last) > 1 and bool(HEADING_LABEL.fullmatch(last[0].text)) :]
    is_wide = any(after.left - before.right > 1.3 * after.size for before, after in pairwise(parts))
    block.is_divided = is_wide or (len(last) > 1 and last[-1].text.isdecimal())


def _code(rows: list[Row]) -> Block:
    """In a monospace font, a word's place gives its column."""
    longest = max((word for row in rows for word in row.words), key=lambda word: len(word.text))
    step = max((longest.right - longest.left) / len(longest.text), 1)
    margin = min(row.left for row in rows)
    pitch = max(min(below.y - above.y for above, below in pairwise(rows)), rows[0].size, 1)
    lines = []
    for index, row in enumerate(rows):
        if index and row.y - rows[index - 1].y > 1.6 * pitch:
            lines.append("")
        parts: list[str] = []
        reached = margin
        for word in row.words:
            parts.append(" " * min(max(round((word.left - reached) / step), bool(parts)), 200) + word.text)
            reached = word.right
        lines.append("".join(parts))
    return Block("code", plain_characters("\n".join(lines)), rows[0].size, margin, rows[0].y, len(rows))
