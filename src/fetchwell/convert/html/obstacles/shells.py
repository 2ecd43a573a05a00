"""Pages that are empty until their scripts run."""

import re
from html import escape, unescape

from turbohtml import Document

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import SHORT_TEXT, OwnText
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import ScriptShell
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice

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


def refuse_shell(draft: Draft) -> None:
    if draft.own_text and _is_shell(draft.own_text):
        raise ScriptShell(
            Notice("script_shell", "The page is a script shell: it is empty until its JavaScript runs in a browser.")
        )


def article_document(headline: str, body: str) -> Document:
    """An article from a shell's structured data, which gives it as HTML or as lines of text."""
    if not re.search(r"</(?:p|div|h\d|li|a)>|<br ?/?>", body):
        body = "".join(f"<p>{escape(unescape(line))}</p>" for line in body.splitlines())
    return parse_source(Source(data=f"<h1>{escape(headline)}</h1>{body}"))


def _is_shell(own: OwnText) -> bool:
    if len(own.text) > 2 * SHORT_TEXT or not own.as_sent.select_one(_SCRIPTS):
        return False
    has_empty_mount = any(_says_nothing(single_line(mount.text)) for mount in own.body.select(_MOUNT_POINTS))
    if _says_nothing(own.text):
        return _is_waiting(own.text) or not own.body.select_one("img") or has_empty_mount
    heading = own.body.select_one("h1")
    others = own.text.replace(single_line(heading.text), "", 1) if heading else own.text
    beside_heading = len(re.sub(r"\W", "", _WAITING.sub("", others)))
    asks_for_scripts = any(_is_waiting(notice.text) for notice in own.as_sent.select("noscript"))
    if has_empty_mount:
        return beside_heading < (SHORT_TEXT if asks_for_scripts else 60)
    is_bare = asks_for_scripts and not own.body.select_one(f"h1,p,{_MOUNT_POINTS}")
    return beside_heading < 20 and (_is_waiting(others) or is_bare)


def _says_nothing(text: str) -> bool:
    return not re.search(r"\w", _WAITING.sub("", text))


def _is_waiting(text: str) -> bool:
    return _WAITING.search(text[: 2 * SHORT_TEXT]) is not None
