"""TeX as MathML, which a browser draws with no script and no font to load."""

import unicodedata
from contextlib import suppress
from html import escape, unescape
from typing import Literal
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

# TeX can name a link, a style or a class of the page's own choosing.
_NOT_LAYOUT = ("href", "style", "class", "id")


def formula(tex: str, display: Literal["inline", "block"]) -> str:
    """What cannot be drawn is shown as the TeX itself."""
    source = escape(tex.strip())
    return (
        f'<span class="formula {display}" title="{source}">{_mathml(tex, display) or f"<code>{source}</code>"}</span>'
    )


def _mathml(tex: str, display: str) -> str | None:
    try:
        # It knows `aligned` by another name.
        math = convert_to_element(tex.replace("{aligned}", "{split}"), display=display)
    except Exception:  # noqa: BLE001 (its errors have no common base)
        return None
    for element in math.iter():
        if element.tag == "mi" and (element.text or "").startswith("\\"):  # a command that it does not know
            return None
        element.text = unescape(element.text or "")
        if variant := element.get("mathvariant"):
            element.text = "".join(_styled(letter, variant) for letter in element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if name not in _NOT_LAYOUT}
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _styled(letter: str, variant: str) -> str:
    """Chromium ignores `mathvariant`, which would make the real numbers a plain R. Unicode has the letters."""
    name = unicodedata.name(letter, "").removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    for styled in (f"MATHEMATICAL {variant} {name}", f"{variant} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(styled)
    return letter
