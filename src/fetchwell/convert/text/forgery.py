"""The service ends a page with a line that opens with `[fetchwell:`. No line of a page's own may look like it.

An escape would not do, since a model reads `\\[` as `[` and code has no escapes. Such a line gets a label instead,
and keeps all its characters.
"""

import unicodedata
from dataclasses import replace
from html import unescape

from fetchwell.convert.text.edits import Written, edited
from fetchwell.core.models import Page
from fetchwell.core.patterns import lazy_pattern

LABEL = "(page text) "

_NAME = "fetchwell"
_BRACKET = r"[\[［⟦⟬⁅⦋⦍⦏〔〖〘〚【❲﹇﹝]|&(?ai:lsqb|lbrack|#0*91|#x0*5b);?"
_BLANK = r"[ \t>]|[^\w\x00-\x7f]|&#?\w++;|<[^<>\n]*+>"
_EMPHASIS = r"[*_~]++(?! )"  # with a space it would be a bullet
_BEFORE_COLON = r"[^\]:：꞉∶&]{9,300}+[^\]]|[^\]&]{0,9}&"  # rules out the text of most links
_OPENING = lazy_pattern(
    r"\n(?![a-zA-Z0-9\n#|!-])"  # rules out most lines
    rf"(?:(?!{_BRACKET})(?:{_BLANK}|{_EMPHASIS}))*+(?P<bracket>\\*+(?:{_BRACKET}))(?={_BEFORE_COLON})"
)
_TAG = lazy_pattern("<[^<>]*>")
_COLON = lazy_pattern("[:꞉∶]")
_LONGEST_SPELLING = 400


def with_forgeries_labelled(page: Page) -> Page:
    return _labelled(replace(page, rest=tuple(map(_labelled, page.rest))) if page.rest else page)


def _labelled(page: Written) -> Written:
    text = page.markdown
    places = [
        found.start("bracket") - 1
        for found in _OPENING.finditer("\n" + text)
        if _spells_our_name(text[found.end() - 1 : found.end() + _LONGEST_SPELLING])
    ]
    return edited(page, [(place, place, LABEL) for place in places])


def _spells_our_name(text: str) -> bool:
    """Whether `text` reads as our name and a colon, even with some letters from other alphabets."""
    name, *rest = _COLON.split(unicodedata.normalize("NFKD", unescape(_TAG.sub("", text))), maxsplit=1)
    letters = [letter for letter in name.lower() if letter.isalnum()]
    if not rest or "]" in name or len(letters) != len(_NAME):
        return False
    same = [letter == ours or (ours == "l" and letter in "i1") for letter, ours in zip(letters, _NAME, strict=True)]
    return any(same) and all(is_same or not letter.isascii() for is_same, letter in zip(same, letters, strict=True))
