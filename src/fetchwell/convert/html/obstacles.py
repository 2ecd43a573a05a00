"""Pages that are not the page that was asked for: redirect stubs, framesets, bot walls and script shells."""

import re
from copy import deepcopy
from functools import cached_property

from turbohtml import Document, Element

from fetchwell.convert.html.prepare import parse_source
from fetchwell.convert.html.tree import body_of, text_size
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import MetaRefresh, NoContent, quoted
from fetchwell.core.models import Source

_IMMEDIATE_SECS = 1
_MOST_FRAMES = 8
_ENOUGH_PROSE = 1500
_SHORT_TEXT = 250
_CHROME = "nav,footer,aside,body > header,[role=banner],[role=navigation],[role=contentinfo],[role=dialog]"
_NOT_OWN_TEXT = f'{_CHROME},iframe,a[href^="#"],[id*=cookie i],[id*=consent i],div[class*=cookie i]'

_CHALLENGE_PARTS = (
    "#challenge-form,#challenge-running,#challenge-error-text,#cf-challenge-running,.cf-browser-verification,"
    "#cf-error-details,#px-captcha,#anubis_challenge,#sec-if-cpt-container,#ddg-captcha,form#captcha-form,"
    'form[action*="validateCaptcha"],iframe[src*="captcha-delivery.com"],script[src*="captcha-delivery.com"],'
    'iframe[src*="_Incapsula_Resource"],#challenge-container,#captcha-container'
)
_CHALLENGE_SCRIPT = re.compile(r"window\.(?:_cf_chl_opt|gokuProps)\s*=")
"""How Cloudflare's and AWS's challenges start, whatever the language of their text."""
_WALL_TITLE = re.compile(
    r"(?:just a moment|one moment,? please|attention required|access denied|access to this page has been denied"
    r"|pardon our interruption|are you a (?:robot|human)|robot or human|robot check|security check(?:point)?|captcha"
    r"|human verification|bot verification|verif(?:y|ying) (?:that )?you are (?:a )?human|client challenge|ddos-guard"
    r"|checking your browser|making sure you.re not a bot|request rejected|(?:you have been )?blocked|403 forbidden"
    r"|vercel security checkpoint)\W*(?:[|–-] .*)?",
    re.IGNORECASE,
)
_WALL_WORDS = re.compile(
    r"(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|.re) (?:a |not a )?(?:human|robot|bot)"
    r"|checking (?:your browser|if the site connection)|enable javascript and cookies to continue|press (?:&|and) hold"
    r"|unusual (?:traffic|activity) from your|you (?:have been|were|.ve been) blocked"
    r"|complete the (?:security check|captcha)|requested url was rejected"
    r"|you don.t have permission to access|made us think you were a bot|incapsula incident|ray id"
    r"|needs to review the security of your connection|verifying your browser|reference #\d"
    r"|a required part of this site couldn.t load"
)
_CAPTCHA = ".g-recaptcha,.h-captcha,.cf-turnstile,iframe[src*=captcha]"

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
        if self._own is None or len(self._text) > _ENOUGH_PROSE:
            return
        signs = len(set(_WALL_WORDS.findall(self._text.lower())))
        is_short = len(self._text) < _SHORT_TEXT
        has_title = _WALL_TITLE.fullmatch(title) is not None
        has_widget = self._own.select_one(_CAPTCHA) is not None
        is_article = self._own.select_one("article,pre,blockquote,q") is not None
        if (
            ((is_short or signs or has_title) and self._as_sent.select_one(_CHALLENGE_PARTS))
            or (not is_article and self._starts_challenge())
            or (has_title and not is_article and (signs or len(self._text) < _SHORT_TEXT / 2))
            or (signs and is_short and not is_article and (has_widget or signs > 1 or not self._own.select_one("h1")))
        ):
            raise NoContent(
                "The site answered with a bot wall, a challenge that checks for a human visitor, in place of the page. "
                "Look for the content at another source, or for the site's API."
            )

    def _starts_challenge(self) -> bool:
        return len(self._text) < 2 * _SHORT_TEXT and any(
            _CHALLENGE_SCRIPT.search(script.text) for script in self._as_sent.select("script:not([src])")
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
