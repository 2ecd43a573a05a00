"""A document's own title, or the best stand-in for it."""

import re
from urllib.parse import unquote

from fetchwell.convert.sniffing import file_name
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

_LONGEST = 200
_SCRIPT = lazy_pattern(r"(?<!\\)<(su[pb])>([^<]*)</\1>")
_FIGURES = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
# What programs write when the author gave no title.
_PLACEHOLDER = lazy_pattern(
    r"\(?(?:untitled|unknown|unspecified|anonymous|none|no title|title|about:blank)(?: \w+)?\)?"
    r"|(?:word |powerpoint )?(?:document|presentation|book|slide) ?\d*"
    r"|microsoft \w+ - .*|.*\.(?:docx?|pdf|dvi|tex|indd|qxd|pptx?|xlsx?|odt|rtf|ps)",
    re.IGNORECASE,
)


def one_line(text: str) -> str:
    """Fit for a field of the Page."""
    line = single_line(text[: 10 * _LONGEST])
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1].rstrip() + "…"


def with_plain_scripts(text: str) -> str:
    """A title has no markup, so `<sup>` and `<sub>` become Unicode's raised and lowered figures."""
    return _SCRIPT.sub(lambda found: found[2].translate(_FIGURES[found[1]]), text)


def choose_title(own: str = "", heading: str = "", *, url: str | None, opening: str = "") -> str:
    """The title in the metadata, else the first heading, else the file's name, else the first line of text."""
    if (own := one_line(own)) and not _PLACEHOLDER.fullmatch(own):
        return own
    first_line = opening.lstrip()[: 10 * _LONGEST].partition("\n")[0]
    return one_line(heading) or one_line(unquote(file_name(url))) or one_line(first_line)
