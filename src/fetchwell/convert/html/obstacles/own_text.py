"""What a page says beside its site's menus. Only where that is little can the page be an obstacle."""

from copy import deepcopy
from functools import cached_property

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.tree import body_of, text_size
from fetchwell.convert.text.characters import single_line
from fetchwell.core.models import Source

ENOUGH_PROSE = 1500
SHORT_TEXT = 250
_SITE_PARTS = "nav,footer,aside,body > header,[role=banner],[role=navigation],[role=contentinfo],[role=dialog]"
_NOT_OWN_TEXT = f'{_SITE_PARTS},iframe,a[href^="#"],[id*=cookie i],[id*=consent i],div[class*=cookie i]'


class OwnText:
    def __init__(self, body: Element, source: Source) -> None:
        self._source = source
        self.body = deepcopy(body).remove(_NOT_OWN_TEXT)
        self.text = "\n".join(filter(None, map(single_line, self.body.to_text().split("\n"))))

    @cached_property
    def as_sent(self) -> Document:
        """With its scripts and hidden parts."""
        return parse_source(self._source)


def measure_own_text(draft: Draft) -> None:
    body = body_of(draft.document)
    draft.own_text = None if body is None or _surely_has_content(body) else OwnText(body, draft.source)


def _surely_has_content(body: Element) -> bool:
    size = 0
    for paragraph in body.iter_elements("p"):
        length = len(paragraph.text.strip())
        if length > 60 and not paragraph.closest(_SITE_PARTS) and (size := size + length) > ENOUGH_PROSE:
            return True
    apart = body.select("nav,footer,aside,header")
    return text_size(body) - sum(map(text_size, apart)) > 3 * ENOUGH_PROSE
