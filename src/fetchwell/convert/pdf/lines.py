"""Words and lines to running text."""

import re
import unicodedata
from itertools import groupby

from fetchwell.convert.pdf.bidi import RIGHT_TO_LEFT, in_reading_order
from fetchwell.convert.pdf.model import UNSPACED, UNSPACED_LETTER, Word
from fetchwell.convert.pdf.words import LINE_END_HYPHEN
from fetchwell.convert.text.marks import BOLD, END_LINK, ITALIC, LINK

SOFT_HYPHEN = "\xad"
"""Stands where a word was broken, until the whole document tells whether the hyphen belongs to it."""

_LEADERS = re.compile(r"(?: ?\.){6,}+")
_UNSPACED_GAP = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
_SURROGATES = re.compile("[\ud800-\udfff]+")
_COMBINING = dict(zip("¨´ˆ˜ˇ˘˚¸", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u0327", strict=True))
_LOOSE_ACCENT = re.compile("([¨ˆ˜ˇ˘˚¸])([A-Za-zı])|(´)([AEIOUaeiouyı])")
_BROKEN_WORD = re.compile(rf"[^\W\d_]{{2}}[{LINE_END_HYPHEN}\xad]\n[a-zß-ÿа-яα-ω]")
_NO_SPACE = re.compile(rf"[{UNSPACED}{LINE_END_HYPHEN}]\n|\w[-–—/]\n|\n[{UNSPACED}]")


def running_text(lines: list[list[Word]], links: list[str], *, emphasis: bool = False) -> str:
    """Join wrapped lines. The addresses of the links in them are added to `links`."""
    if len(lines) == len(lines[0]) == 1 and not emphasis and not lines[0][0].link:
        return plain_characters(lines[0][0].text)
    first, *rest = _marked_text(lines, links, emphasis).split("\n")
    parts = [first]
    for line in rest:
        parts[-1] = _ended(parts[-1], line)
        parts.append(line)
    text = plain_characters("".join(parts))
    if ".." in text or ". ." in text:
        text = _LEADERS.sub(" …", text)
    if not text.isascii() and 4 * len(_UNSPACED_GAP.findall(text)) > len(text):  # letter-spaced to fill the line
        return _UNSPACED_GAP.sub("", text)
    return text


def _marked_text(lines: list[list[Word]], links: list[str], emphasis: bool) -> str:
    """The lines, with marks around links and emphasis."""
    if not any(word.link or (emphasis and (word.face.bold or word.face.italic)) for line in lines for word in line):
        text = "\n".join([" ".join([word.text for word in line]) for line in lines if line])
        if text.isascii() or not RIGHT_TO_LEFT.search(text):
            return text
    spaced = [(word, " " if index else "\n") for line in lines for index, word in enumerate(in_reading_order(line))]
    parts = []
    for (link, mark), run in groupby(spaced, lambda pair: (pair[0].link, _emphasis(pair[0]) if emphasis else "")):
        text = "".join([space + word.text for word, space in run])
        space, text = text[0], text[1:]
        if link:
            links.append(link)
            text = LINK + text + END_LINK
        elif mark and len(text) > 3 and text[-1] != LINE_END_HYPHEN and not UNSPACED_LETTER.search(text):
            text = mark + text + mark
        parts.append(space + text)
    return "".join(parts)[1:]


def _ended(line: str, following: str) -> str:
    """A line, with what joins it to the next: a space, a soft hyphen or nothing."""
    joint = f"{line[-3:]}\n{following[:1]}"
    if _BROKEN_WORD.match(joint):
        return line[:-1] + SOFT_HYPHEN
    return line if _NO_SPACE.search(joint) else line + " "


def _emphasis(word: Word) -> str:
    return BOLD if word.face.bold else ITALIC if word.face.italic else ""


def plain_characters(text: str) -> str:
    """Undo typesetting: ligatures, joined Arabic forms, and accents drawn apart from their letters."""
    text = text.replace(LINE_END_HYPHEN, "-")
    if text.isascii():
        return text
    text = _SURROGATES.sub(lambda m: m[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"), text)
    text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _LOOSE_ACCENT.sub(_accented, text)


def _accented(match: re.Match[str]) -> str:
    accent, letter = match[0][0], match[0][1].replace("ı", "i")
    composed = unicodedata.normalize("NFC", letter + _COMBINING[accent])
    return composed if len(composed) == 1 else match[0]
