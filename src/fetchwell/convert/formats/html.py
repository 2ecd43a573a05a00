"""Web pages, and fragments of them."""

import re

from fetchwell.convert.formats.declaration import Format, Probe
from fetchwell.core.patterns import lazy_pattern

_TAG = lazy_pattern(
    r"</(?:a|b|i|p|em|strong|span|div|h[1-6]|li|td|pre|script|style)>|<(?:p|br|body|html|img|meta|div)[\s/>]", re.I
)
_ROOTS = lazy_pattern(
    "head|body|title|meta|link|base|script|style|noscript|main|article|section|header|nav|aside|form|div|span|center"
    "|h[1-6]|p|a|b|i|br|img|ul|ol|dl|table|pre|code|blockquote|figure|details|math|iframe|frameset"
)


def _resembles(probe: Probe) -> object:
    text = probe.text.lstrip()
    if probe.is_labelled_plain or text.startswith("<?xml"):
        return False
    if probe.root:
        return _ROOTS.fullmatch(probe.root) or _TAG.search(text)
    is_fragment = "</" in text and _TAG.search(text) and "\n\n" not in probe.text and "`" not in text
    return is_fragment or text.startswith("<!--")


FORMAT = Format(
    name="html",
    convert="fetchwell.convert.html:convert_html",
    media_types=("text/html", "application/xhtml+xml"),
    recognises=lambda probe: probe.root == "html",
    resembles=_resembles,
    takes_selectors=True,
)
