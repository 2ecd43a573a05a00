"""Text in a form in which a page, its data and its Markdown can be compared."""

import re
import unicodedata

_ADDRESS = re.compile(r"\]\([^()\s]*\)")
_NOT_LETTERS = re.compile(r"[\W_]+")


def folded(text: str) -> str:
    """In lower case, with ½ as 1⁄2, and without the addresses of links."""
    return unicodedata.normalize("NFKC", _ADDRESS.sub("]", text)).casefold()


def squeezed(text: str) -> str:
    return _NOT_LETTERS.sub("", text)
