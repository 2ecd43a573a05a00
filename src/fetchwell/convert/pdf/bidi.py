"""Arabic and Hebrew, from the order in which they stand on the page to the order in which they are read.

PDFium turns some runs round and not others, depending on how they were drawn. So only places count here.
"""

import re
from dataclasses import replace
from itertools import groupby

from fetchwell.convert.pdf.model import Word

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
PIECE = re.compile(rf"[{_LETTERS}]+|[^\W{_LETTERS}]+(?:[.,:/@\u066b\u066c-]+[^\W{_LETTERS}]+)*%?|\S")
"""What keeps one direction: a word, a number, or a single sign."""

_LATIN = re.compile("[A-Za-z]")
_OPENING, _CLOSING = str.maketrans(")]", "(["), str.maketrans("([", ")]")


def by_place(text: str, places: list[float]) -> str:
    """The two letters of the lam-alef ligature share a place, and lam is read first."""
    order = sorted(range(len(text)), key=lambda index: (places[index], text[index] == "\u0644"))
    return "".join(text[index] for index in reversed(order))


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and len(RIGHT_TO_LEFT.findall(text)) > len(_LATIN.findall(text))


def in_reading_order(words: list[Word]) -> list[Word]:
    """`words` stand from left to right. Pieces that touch become one word."""
    text = "".join([word.text for word in words])
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return words
    backwards = is_right_to_left(text)
    runs = groupby(zip(words, _against(words, _LATIN if backwards else RIGHT_TO_LEFT), strict=True), lambda p: p[1])
    ordered = [word for against, run in runs for word, _ in list(run)[:: -1 if against else 1]]
    return _joined(ordered[::-1] if backwards else ordered, words)


def _against(words: list[Word], other_script: re.Pattern[str]) -> list[bool]:
    """Which words run against the line: those in the other script, and the signs and numbers between two of them."""
    against, last = [False] * len(words), None
    for index, word in enumerate(words):
        if other_script.search(word.text):
            start = index if last is None else last
            against[start : index + 1], last = [True] * (index + 1 - start), index
        elif any(map(str.isalpha, word.text)):
            last = None
    return against


def _joined(ordered: list[Word], placed: list[Word]) -> list[Word]:
    """A word's neighbours in reading are not always those on the page, so gaps are judged on the page."""
    index = {id(word): position for position, word in enumerate(placed)}
    groups = [[ordered[0]]]
    for word in ordered[1:]:
        before, here = index[id(groups[-1][-1])], index[id(word)]
        sign = before if word.text[0].isalnum() else here
        edge = sign + (sign == min(before, here))
        if -0.5 < (placed[edge].left - placed[edge - 1].right) / max(word.face.size, 1) < 0.12:
            groups[-1].append(word)
        else:
            groups.append([word])
    return [replace(group[0], text=_brackets_mended("".join(word.text for word in group))) for group in groups]


def _brackets_mended(word: str) -> str:
    """A bracket is drawn as its mirror image, and files disagree on which of the two they name."""
    core = word.strip("()[].,:;!?\u060c")
    if not core or "(" in core or "[" in core:
        return word
    before, _, after = word.partition(core)
    return before.translate(_OPENING) + core + after.translate(_CLOSING)
