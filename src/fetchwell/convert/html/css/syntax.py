"""The text of CSS. `turbohtml.cssom` parses declarations; this is what it needs done first."""

import re

from turbohtml.cssom import StyleDeclaration

ESCAPE = re.compile(r"\\(?:([0-9a-f]{1,6})\s?|(.))", re.IGNORECASE)
# The tokens in which a brace or a semicolon means nothing (CSS Syntax 3, section 4).
_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?"
_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_ADDRESS = r"""\((?<=[uU][rR][lL]\()(?!\s*+["'])[^)]*+"""
_HARMLESS = r""""[^"\\\n{};]*+"|'[^'\\\n{};]*+'|\((?<![uU][rR][lL]\()|/(?!\*)|\\[^{};]"""
_PLAIN = r"[\x00-!#-&)-.0-\[\]-\xff]*+"  # all but "'(/\, which `re` reads twice as fast as the negated class
_UP_TO_NOISE = re.compile(
    rf"""({_PLAIN}(?:(?:{_HARMLESS}|[^\x00-\xff]){_PLAIN})*+)"""
    rf"""(?:({_COMMENT})|({_STRING}|\\.)|{_ADDRESS}(?<=(.))|(.)|\Z)""",
    re.DOTALL,
)


def without_noise(text: str) -> str:
    """The text without comments and unquoted addresses, and with no brace or semicolon that is not punctuation."""
    return "".join(
        plain + (_disarmed(quoted) if quoted else "(" if address else other)
        for plain, _, quoted, address, other in _UP_TO_NOISE.findall(text)
    )


def _disarmed(text: str) -> str:
    # `translate` is slow over a font or a picture in a string.
    return text.replace("{", "\ufffd").replace("}", "\ufffd").replace(";", "\ufffd")


def declarations(text: str) -> StyleDeclaration:
    """A block or a `style` attribute, in lower case."""
    if "/*" in text or "url(" in text:
        text = without_noise(text)
    if "\\" in text:  # any other escape stays, since it may be a quote
        text = ESCAPE.sub(lambda found: letter if (letter := unescape(found[0])).isalpha() else found[0], text)
    return StyleDeclaration.parse(text.lower())


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return ESCAPE.sub(lambda found: found[2] or chr(min(int(found[1], 16), 0x10FFFF)), text)
