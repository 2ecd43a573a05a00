"""What a page says beside its site's menus. Only where that is little can the page be an obstacle."""

import re
from copy import copy
from functools import cached_property
from urllib.parse import urlsplit

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.tree import body_of, has_more_text, names_of, neighbour, text_size
from fetchwell.convert.text.characters import single_line
from fetchwell.core.models import Source
from fetchwell.core.patterns import lazy_pattern

ENOUGH_PROSE = 1500
SHORT_TEXT = 250
_SITE_PARTS = "nav,footer,aside,body > header,[role=banner],[role=navigation],[role=contentinfo],[role=dialog]"
_ASKS_CONSENT = "[id*=cookie i],[id*=consent i],div[class*=cookie i]"
_NOT_OWN_TEXT = f'{_SITE_PARTS},iframe,a[href^="#"],{_ASKS_CONSENT}'
_NAMED_SITE_PART = lazy_pattern(
    r"(?!(?:has|with|no)[_-])(?:.*[_-])?(?:footer|foot|header|masthead|navbar|nav|menu|(?:bread)?crumbs?|copyright"
    r"|topbar|feedback)(?:[_-].*)?"
    r"|(?:site|page|global|app)[_-]?(?:bottom|top|footer|header)",
    re.IGNORECASE,
)
_COPYRIGHT = ("©", "copyright", "rights reserved", "版权所有", "版權所有", "icp备", "icp证")
MOUNT_POINTS = (
    "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#react-root,#app-root,#q-app,#swagger-ui,#redoc,#application,"
    "#app-mount,#app-container,#spa-root,"
    "app-root,redoc,[data-reactroot],[ng-view],[ui-view],router-view,router-outlet,main"
)


class OwnText:
    def __init__(self, body: Element, source: Source, *, has_article: bool) -> None:
        self._page, self._source = body, source
        self.has_article = has_article
        """Its `<main>` or `<article>` has some paragraphs, so it is no stub or shell, nor only a frame."""

    @cached_property
    def body(self) -> Element:
        return copy(self._page).remove(_NOT_OWN_TEXT)

    @cached_property
    def text(self) -> str:
        return "\n".join(filter(None, map(single_line, self.body.to_text().split("\n"))))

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
        core = copy(self.body).remove("button,select")
        names_site_part = Memo(_NAMED_SITE_PART.fullmatch)
        for box in core.select("header,[class],[id],body > *,body > * > *"):
            is_named = box.tag == "header" or any(map(names_site_part.__getitem__, names_of(box)[:200].split()))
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
    return bool(may_be_footer and any(map(box.text.lower().__contains__, _COPYRIGHT)))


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
    draft.own_text = None
    if (body := body_of(draft.document)) is None:
        return
    size, paragraphs = 0, []
    for paragraph in body.iter_elements("p"):
        length = len(paragraph.text.strip())
        if length > 60 and not paragraph.closest(_SITE_PARTS):
            if (size := size + length) > ENOUGH_PROSE:
                return
            paragraphs.append(paragraph)
    if len(body.text) <= 3 * ENOUGH_PROSE or not _has_much_text(body):
        draft.own_text = OwnText(body, draft.source, has_article=_is_article(paragraphs))


def _has_much_text(body: Element) -> bool:
    apart = body.iter_elements(("nav", "footer", "aside", "header"))
    return has_more_text(body, 3 * ENOUGH_PROSE + sum(map(text_size, apart)))


def _is_article(paragraphs: list[Element]) -> bool:
    texts = [each.text for each in paragraphs if each.closest("main,article") and not each.closest(_ASKS_CONSENT)]
    return sum(len(single_line(text)) for text in texts if "{{" not in text) > 2 * SHORT_TEXT
