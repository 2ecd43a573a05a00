"""Text as it is compared: without case, accents or punctuation, and with a space between words.

In scripts that put no spaces between words, each character counts as one. Pairs of neighbours find the real words.
"""

import unicodedata

from fetchwell.core.patterns import lazy_pattern

_UNSPACED = lazy_pattern(
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]"
)
# Accents and vowel points, which people leave out when they type; soft hyphens; and Markdown's escape.
_IGNORED = lazy_pattern("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u0640\u00ad\u200d\\\\]")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        if unicodedata.category(char)[0] not in "LMN" and not _IGNORED.match(char):
            return " " if code > 0xFFFF else self.setdefault(code, " ")
        if _UNSPACED.match(char):
            return self.setdefault(code, f" {char} ")
        return self.setdefault(code, _IGNORED.sub("", unicodedata.normalize("NFD", char.casefold())).replace("ı", "i"))


_FOLDING = _Folding()


def words(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).translate(_FOLDING).split()


def key_of(title: str) -> str:
    """The same for a heading, its slug, and the ways in which people type it."""
    return "".join(words(title))
