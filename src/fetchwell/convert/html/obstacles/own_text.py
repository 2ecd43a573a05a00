"""What a page says beside its site's menus. Only where that is little can the page be an obstacle."""

import re
from copy import deepcopy
from functools import cached_property
from urllib.parse import urlsplit

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.tree import body_of, has_more_text, names_of, neighbour, text_size
from fetchwell.convert.text.characters import single_line
from fetchwell.core.models import Source

ENOUGH_PROSE = 1500
SHORT_TEXT = 250
_SITE_PARTS = "nav,footer,aside,body > header,[role=banner],[role=navigation],[role=contentinfo],[role=dialog]"
_NOT_OWN_TEXT = f'{_SITE_PARTS},iframe,a[href^="#"],[id*=cookie i],[id*=consent i],div[class*=cookie i]'
_NAMED_SITE_PART = re.compile(
    r"(?!(?:has|with|no)[_-])(?:.*[_-])?(?:footer|foot|header|masthead|navbar|nav|menu|(?:bread)?crumbs?|copyright"
    r"|topbar|feedback)(?:[_-].*)?"
    r"|(?:site|page|global|app)[_-]?(?:bottom|top|footer|header)",
    re.IGNORECASE,
)
_COPYRIGHT = re.compile(r"©|copyright|rights reserved|版[权權]所有|ICP[备证]", re.IGNORECASE)
MOUNT_POINTS = (
    "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#react-root,#app-root,#q-app,#swagger-ui,#redoc,#application,"
    "#app-mount,#app-container,#spa-root,"
    "app-root,redoc,[data-reactroot],[ng-view],[ui-view],router-view,router-outlet,main"
)


class OwnText:
    def __init__(self, body: Element, source: Source) -> None:
        self._source = source
        self.body = deepcopy(body).remove(_NOT_OWN_TEXT)
        self.text = "\n".join(filter(None, map(single_line, self.body.to_text().split("\n"))))

    @cached_property
    def as_sent(self) -> Document:
        """With its scripts and hidden parts."""
        return parse_source(self._source)

    @cached_property
    def heading(self) -> str:
        return single_line(heading.text) if (heading := self.body.select_one("h1")) else ""

    @cached_property
    def core(self) -> Element:
        """Without controls, and without the headers and footers that only their names or their © tell."""
        core = deepcopy(self.body).remove("button,select")
        for box in core.select("header,[class],[id],body > *,body > * > *"):
            is_named = box.tag == "header" or any(map(_NAMED_SITE_PART.fullmatch, names_of(box)[:200].split()))
            is_frame = is_named or _is_footer(box)
            if is_frame and not box.matches(MOUNT_POINTS) and not box.select_one(f"h1,article,{MOUNT_POINTS}"):
                box.extract()
        return core

    @property
    def size_beside_heading(self) -> int:
        return text_size(self.core) - len(self.heading)

    @property
    def prose_size(self) -> int:
        return self.size_beside_heading - sum(map(text_size, self.core.select("a")))


def _is_footer(box: Element) -> bool:
    if neighbour(box.next_siblings) is not None:
        return False
    before = neighbour(box.previous_siblings)
    follows_app = isinstance(before, Element) and (before.matches(MOUNT_POINTS) or before.select_one(MOUNT_POINTS))
    may_be_footer = follows_app or not (has_more_text(box, SHORT_TEXT - 1) or box.select_one("p ~ p,img ~ img"))
    return bool(may_be_footer and _COPYRIGHT.search(box.text))


def was_sent_here(source: Source) -> bool:
    """Whether a redirect led to another page, and not just to another spelling of its address."""
    if not source.asked_url or not source.url:
        return False
    asked, reached = (
        (parts.netloc.removeprefix("www."), parts.path.rstrip("/").lower())
        for parts in map(urlsplit, (source.asked_url, source.url))
    )
    return asked != reached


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
