"""Text in a form in which a page, its data and its Markdown can be compared."""

import unicodedata
from functools import cached_property

from fetchwell.core.patterns import lazy_pattern

_MOST_COMPARED = 200_000
_PIECE = 10
_ADDRESS = lazy_pattern(r"\]\([^()\s]*\)")
_NOT_LETTERS = lazy_pattern(r"[\W_]+")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_SENTENCE_END = lazy_pattern(r"(?<=[.!?])\s+|(?<=[。！？])")
_WORD = lazy_pattern(r"\d+|[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]+")


def folded(text: str) -> str:
    """In lower case, with ½ as 1⁄2, and without the addresses of links."""
    return unicodedata.normalize("NFKC", _ADDRESS.sub("]", text)).casefold()


def squeezed(text: str) -> str:
    # Taking out the spaces and punctuation of ASCII as bytes is many times as fast, and they are nearly all.
    text = text.encode(errors="replace").translate(None, _ASCII_SIGNS).decode()
    return text if text.isalnum() else _NOT_LETTERS.sub("", text)


def words(text: str) -> set[str]:
    """Where a script has no spaces, each character is one."""
    return set(_WORD.findall(folded(text)))


def names(text: str) -> set[str]:
    """Its words but for numbers."""
    return {word for word in words(text) if not word.isdigit()}


def sentences(text: str) -> list[str]:
    return list(filter(None, _SENTENCE_END.split(text)))


class Text:
    """The start of a long text, in which others are looked for by their letters alone."""

    def __init__(self, text: str) -> None:
        self.plain = text[:_MOST_COMPARED]

    def __contains__(self, text: str) -> bool:
        return squeezed(folded(text)) in self._letters

    def count_words(self, text: str) -> int:
        return sum(word in self._letters for word in names(text))

    def pieces_of(self, text: str) -> tuple[int, int]:
        """How many pieces of `text` are here, and how many are not. Data and page often differ by a word."""
        wanted, letters = squeezed(folded(text)), self._letters
        starts = range(0, max(len(wanted) - _PIECE // 2, 1), _PIECE)
        found = len(starts) if wanted in letters else sum(wanted[at : at + _PIECE] in letters for at in starts)
        return found, len(starts) - found

    @cached_property
    def _letters(self) -> str:
        return squeezed(folded(self.plain))


class Lines:
    def __init__(self, lines: list[str]) -> None:
        self._free = {place: found for place, line in enumerate(lines) if len(line) < 1000 and (found := names(line))}

    def take(self, item: str, least_share: float) -> int | None:
        """The place of the line that is this item, more or less, rather than a sentence that mentions it."""
        wanted, best = names(item), (least_share, 0.0, 0)
        for place, found in self._free.items():
            if (shared := len(wanted & found)) and len(found) <= 2 * len(wanted) + 3:
                best = max(best, (shared / len(wanted), shared / len(found), -place))
        if not best[1]:
            return None
        del self._free[-best[2]]
        return -best[2]
