"""XML to a code block, unless it is a feed. Its entities are never expanded."""

import re

from fetchwell.convert.data.feeds import feed_page
from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import fenced
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style

# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["'](?!utf-16)([\w.:-]+)""", re.IGNORECASE)


def declared_charset(data: bytes) -> str | None:
    found = _DECLARED.match(data)
    return found[1].decode() if found else None


def convert_xml(source: Source, style: Style) -> Page:
    text = readable_text(source, declared_charset)
    if page := feed_page(text, source, style):
        return page
    return Page(url=source.url, title=choose_title(url=source.url, opening="XML data"), markdown=fenced(text, "xml"))
