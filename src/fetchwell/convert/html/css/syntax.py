"""The text of CSS. `turbohtml.cssom` parses declarations; this is what it needs done first."""

import re
from string import ascii_letters

from turbohtml.cssom import StyleDeclaration

from fetchwell.core.patterns import lazy_pattern

_ESCAPE = lazy_pattern(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))")
_MAY_SPELL_LETTER = lazy_pattern(r"\\(?:([0-9a-fA-F]{1,6})\s?|([a-zA-Z\\-]))")
_LETTERS = f"{ascii_letters}-"
# The tokens in which a brace or a semicolon means nothing (CSS Syntax 3, section 4).
_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?"
_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_ADDRESS = r"""\((?<=[uU][rR][lL]\()(?!\s*+["'])[^)]*+"""
_HARMLESS = r""""[^"\\\n{};]*+"|'[^'\\\n{};]*+'|\((?<![uU][rR][lL]\()|/(?!\*)|\\[^{};]"""
_PLAIN = r"[\x00-!#-&)-.0-\[\]-\xff]*+"  # all but "'(/\, which `re` reads twice as fast as the negated class
_UP_TO_NOISE = lazy_pattern(
    rf"""({_PLAIN}(?:(?:{_HARMLESS}|[^\x00-\xff]){_PLAIN})*+)"""
    rf"""(?:({_COMMENT})|({_STRING}|\\.)|{_ADDRESS}(?<=(.))|(.)|\Z)""",
    re.DOTALL,
)


def without_noise(text: str) -> str:
    """The text without comments, unquoted addresses, escaped letters, and braces or semicolons that are not signs."""
    if "\\" in text:
        text = _MAY_SPELL_LETTER.sub(_plainly, text)
    return "".join(
        plain + (_disarmed(quoted) if quoted else "(" if address else other)
        for plain, _, quoted, address, other in _UP_TO_NOISE.findall(text)
    )


def _plainly(escape: re.Match[str]) -> str:
    """Any other escape stays, since it may be a quote. Its space keeps the next letter from reading as a digit."""
    letter = _meaning(escape)
    if letter in _LETTERS:
        return letter
    return f"\\{ord(letter):x} " if escape[1] else escape[0]


def _disarmed(text: str) -> str:
    # `translate` is slow over a font or a picture in a string.
    return text.replace("{", "?").replace("}", "?").replace(";", "?")


def declarations(text: str) -> StyleDeclaration:
    """A block or a `style` attribute, in lower case."""
    if "/*" in text or "url(" in text or "\\" in text:
        text = without_noise(text)
    return StyleDeclaration.parse(text.lower())


def unescape(text: str) -> str:
    return _ESCAPE.sub(_meaning, text) if "\\" in text else text


def _meaning(escape: re.Match[str]) -> str:
    return escape[2] or chr(min(int(escape[1], 16), 0x10FFFF))
