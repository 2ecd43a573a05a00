"""In XHTML `<script/>` is a whole element. To an HTML parser it opens one that swallows the rest of the page."""

import re
from dataclasses import replace

from fetchwell.core.models import Source

_EMPTY = r"<(script|title|style|textarea|iframe|noscript|a|div|span|video|object|canvas)((?:\s[^<>]*)?)/>"
_CLOSED = r"<\1\2></\1>"


def close_empty_elements(source: Source) -> Source:
    data = source.data
    if "xhtml" not in (source.content_type or "").lower():
        return source
    if isinstance(data, str):
        return replace(source, data=re.sub(_EMPTY, _CLOSED, data))
    return replace(source, data=re.sub(_EMPTY.encode(), _CLOSED.encode(), data))
