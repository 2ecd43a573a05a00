"""Pages that are not the page that was asked for: redirect stubs, framesets, bot walls and script shells."""

import re
from copy import deepcopy
from functools import cached_property

from turbohtml import Document, Element

from fetchwell.convert.html.prepare import parse_source
from fetchwell.convert.html.tree import body_of, text_size
from fetchwell.convert.html.walls import LONGEST_WALL, is_bot_wall
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import MetaRefresh, NoContent, quoted
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice

_IMMEDIATE_SECS = 1
_MOST_FRAMES = 8
_ENOUGH_PROSE = 1500
_SHORT_TEXT = 250
_CHROME = "nav,footer,aside,body > header,[role=banner],[role=navigation],[role=contentinfo],[role=dialog]"
_NOT_OWN_TEXT = f'{_CHROME},iframe,a[href^="#"],[id*=cookie i],[id*=consent i],div[class*=cookie i]'

_SCRIPTS = 'script:not([type*="json" i],[type^="math/"]),link[rel=modulepreload],link[as=script]'
_MOUNT_POINTS = (
    "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#react-root,#app-root,#q-app,#swagger-ui,#redoc,#application,"
    "app-root,redoc,[data-reactroot],[ng-view],[ui-view],main"
)
_WAITING = re.compile(
    r"[^.!?\n]*(?:(?:enable|activate|turn on|switch on|requires?|needs?|without|aktivieren|activer|activez)"
    r"[^.!?\n]{0,40}java\s?script"
    r"|java\s?script[^.!?\n]{0,40}(?:required|disabled|enabled?|not available|turned o|aktivier))"
    r"[^.!?\n]*|please enable it[^.!?\n]*"
    r"|(?:loading|please wait|initiali[sz]ing|wird geladen|chargement|cargando|加载中)"
    r"(?: \w+){0,3}\s*(?:\.{2,}|…|\.?$)",
    re.IGNORECASE | re.MULTILINE,
)


def refuse_redirect(document: Document, url: str | None, base: str | None) -> None:
    refresh = document.select_one("meta[http-equiv*=refresh i]") and document.meta_refresh(base or "")
    if not refresh or refresh[0] > _IMMEDIATE_SECS:
        return
    target = absolute(refresh[1], None) and refresh[1]
    if target and target.partition("#")[0] not in ("", (url or "").partition("#")[0], base):
        raise MetaRefresh(f"The page only redirects to {quoted(target)}. Read that address.", target=target)


def refuse_frameset(document: Document, base: str | None) -> None:
    frames = [] if body_of(document) else document.select("frame[src]")
    addresses = [address for frame in frames[:_MOST_FRAMES] if (address := absolute(frame.attr("src") or "", base))]
    if addresses:
        raise NoContent(f"The page only holds frames. Read their addresses: {', '.join(map(quoted, addresses))}.")


class Obstacles:
    """Judges a page after `make_visible`. Only for one with little text is the source looked at again."""

    def __init__(self, document: Document, source: Source) -> None:
        self._source = source
        body = body_of(document)
        self._own = None if body is None or _surely_has_content(body) else deepcopy(body).remove(_NOT_OWN_TEXT)
        """The body without the boilerplate that every page of a site has."""

    def refuse_bot_wall(self, title: str) -> None:
        if self._own and len(self._text) <= LONGEST_WALL and is_bot_wall(title, self._text, self._own, self._as_sent):
            raise NoContent(
                Notice(
                    "bot_wall",
                    "The site answered with a bot wall, a challenge that checks for a human visitor, in place of the "
                    "page. Look for the content at another source, or for the site's API.",
                )
            )

    def is_shell(self) -> bool:
        if self._own is None or len(self._text) > 2 * _SHORT_TEXT or not self._as_sent.select_one(_SCRIPTS):
            return False
        is_waiting = _is_waiting(self._text)
        if not re.search(r"\w", _WAITING.sub("", self._text)):
            return is_waiting or not self._own.select_one("img") or self._has_empty_mount()
        heading = self._own.select_one("h1")
        others = self._text.replace(single_line(heading.text), "", 1) if heading else self._text
        beside_heading = len(re.sub(r"\W", "", _WAITING.sub("", others)))
        if self._has_empty_mount():
            return beside_heading < (_SHORT_TEXT if self._asks_for_scripts else 60)
        is_bare = self._asks_for_scripts and not self._own.select_one(f"h1,p,{_MOUNT_POINTS}")
        return beside_heading < 20 and (_is_waiting(others) or is_bare)

    def _has_empty_mount(self) -> bool:
        mounts = self._own.select(_MOUNT_POINTS) if self._own else ()
        return any(not re.search(r"\w", _WAITING.sub("", single_line(mount.text))) for mount in mounts)

    @cached_property
    def _as_sent(self) -> Document:
        return parse_source(self._source)

    @property
    def _asks_for_scripts(self) -> bool:
        return any(_is_waiting(notice.text) for notice in self._as_sent.select("noscript"))

    @cached_property
    def _text(self) -> str:
        lines = self._own.to_text().split("\n") if self._own else ()
        return "\n".join(filter(None, map(single_line, lines)))


def _is_waiting(text: str) -> bool:
    return _WAITING.search(text[: 2 * _SHORT_TEXT]) is not None


def _surely_has_content(body: Element) -> bool:
    size = 0
    for paragraph in body.iter_elements("p"):
        length = len(paragraph.text.strip())
        if length > 60 and not paragraph.closest(_CHROME) and (size := size + length) > _ENOUGH_PROSE:
            return True
    apart = body.select("nav,footer,aside,header")
    return text_size(body) - sum(map(text_size, apart)) > 3 * _ENOUGH_PROSE
