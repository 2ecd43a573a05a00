"""Pages that are empty until their scripts run."""

import re
from html import escape, unescape

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import ENOUGH_PROSE, MOUNT_POINTS, SHORT_TEXT, OwnText
from fetchwell.convert.html.parsing import parse_source
from fetchwell.convert.html.tree import has_more_text, neighbour
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import ScriptShell
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern

_SCRIPTS = 'script:not([type*="json" i],[type^="math/"]),link[rel=modulepreload],link[as=script]'
_BUSY = (
    "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=skeleton i],[class*=spinner i],"
    "[class*=shimmer i],"
    ".loading,.loader,.animate-pulse,.placeholder-glow,mat-spinner,progress:not([value]),[hx-trigger~=load],turbo-frame[src],"
    "[v-html]:empty,[ng-bind-html]:empty,[x-html]:empty"
)
_PLACEHOLDER = lazy_pattern(
    r"\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}|\$\{[^{}]{1,200}\}|\[\[[^][]{1,200}\]\]|<%=[^<>]{1,200}%>"
)
_FEW_LETTERS = 60
_TRAILS_OFF = r"\w+(?: \w+){0,2} ?(?:\.{3}|…+)"
"""As "Loading…" does, in any language."""
_WAITING = (
    r"(?im)(?<![^.!?\n])[^.!?\n]*"  # from the start of a sentence only, or it would be read again from each letter
    r"(?:(?:enable|activate|turn on|switch on|requires?|needs?|without|aktivieren|activer|activez"
    r"|habilit\w+|activ[ae]r?|ativ[ae]r?|abilita\w*|включите|włącz)"
    r"[^.!?\n]{0,40}java\s?script"
    r"|java\s?script[^.!?\n]{0,40}(?:required|disabled|enabled?|not available|turned o|aktivier))"
    r"[^.!?\n]*|please enable it[^.!?\n]*"
    r"|(?:loading|fetching|please wait|initiali[sz]ing|(?:\w+ )?(?:wird|werden) geladen|lädt|bitte warten|chargement"
    r"|(?:one|just a) (?:moment|second)(?:,? please)?|einen (?:moment|augenblick)(?:,? bitte)?|veuillez patienter"
    r"|(?:por favor,? )?(?:espere|aguarde)|attendere|even geduld|(?:пожалуйста,? )?подождите|[请請]稍[候后後等]"
    r"|(?:しばらく|少々)お待ちください|잠시만 기다려 ?주세요|cargando"
    r"|carregando|caricamento|(?:bezig met )?laden|ładowanie|wczytywanie|načítání|laddar|yükleniyor|memuat|đang tải"
    r"|(?:идет |идёт )?загрузка|завантаження|φόρτωση|جار[يٍ]? التحميل|กำลังโหลด|불러오는 중|로딩 ?중"
    r"|\w{0,4}(?:加[载載]中|正在加[载載]|載入中|読み込み中)\w{0,4}(?:[，,]\w{0,5})?)"
    r"(?:(?: \w+){1,10}, please wait|(?: \w+){0,3}(?:, please wait)?)\s*(?:\.{2,}|…|\.?$)"
)


def refuse_shell(draft: Draft) -> None:
    own = draft.own_text
    if (
        own
        and not (own.has_article or draft.frames)
        and len(own.text) <= ENOUGH_PROSE
        and (_is_shell(own) or _is_framed_shell(own, draft.source))
    ):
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
    has_empty_mount = any(_says_nothing(single_line(mount.text)) for mount in own.body.select(MOUNT_POINTS))
    if _says_nothing(own.text):
        return _is_waiting(own.text) or not own.body.select_one("img") or has_empty_mount
    heading = own.body.select_one("h1")
    others = own.text.replace(single_line(heading.text), "", 1) if heading else own.text
    beside_heading = len(re.sub(r"\W", "", re.sub(_WAITING, "", others)))
    asks_for_scripts = any(_is_waiting(notice.text) for notice in own.as_sent.select("noscript"))
    if has_empty_mount:
        return beside_heading < (SHORT_TEXT if asks_for_scripts else 60)
    is_bare = asks_for_scripts and not own.body.select_one(f"h1,p,{MOUNT_POINTS}")
    return beside_heading < 20 and (_is_waiting(others) or is_bare)


def _is_framed_shell(own: OwnText, source: Source) -> bool:
    """The site's header and footer were sent, and perhaps a heading and some controls, around a gap."""
    core = own.core
    if has_more_text(core, 2 * SHORT_TEXT) and "{{" not in own.text:
        return False
    if core.select_one("pre,code,video,audio,textarea"):
        return False
    if not source.is_settled and not own.as_sent.select_one(_SCRIPTS):
        return _is_blank_app(core)
    text = "\n".join(map(single_line, core.stripped_strings))
    rest, placeholders = _PLACEHOLDER.subn("", text.replace(own.heading, "", 1) if "{{" not in own.heading else text)
    letters = len(re.sub(r"\W", "", re.sub(_WAITING, "", rest) if len(rest) < SHORT_TEXT else rest))
    if placeholders > 1 or (placeholders and not letters):
        return letters < min(SHORT_TEXT, 15 * placeholders)
    if source.is_settled:  # it is all that there will be, so only a page that still waits or says nothing is refused
        return letters < _FEW_LETTERS / 2 and (_is_blank_app(core) or any(map(_only_waits, rest.splitlines())))
    if not own.heading and _opens_with_empty_app(core):
        return True
    if letters >= _FEW_LETTERS or len(core.select("img")) > 1:
        return False
    if re.fullmatch(_TRAILS_OFF, rest.strip()):
        return True
    if any(map(_only_waits, rest.splitlines())):
        return letters < _FEW_LETTERS / 2 or not core.select_one("p ~ p,li,td")
    has_gap = any(_says_nothing(single_line(box.text)) for box in core.select(f"{MOUNT_POINTS},#content,#main,{_BUSY}"))
    if sum(not box.text.strip() for box in core.select("[class*=skeleton i],[aria-busy=true]")) > 1:
        return True
    if has_gap:
        return letters < _FEW_LETTERS / 3 and not core.select_one("li ~ li a")
    return not text and not core.select_one("img") and len(own.as_sent.select("a[href]")) > 1


def _opens_with_empty_app(core: Element) -> bool:
    """What little comes after it is the site's footer, whatever that is called."""
    first = neighbour(iter(core.children))
    is_app = isinstance(first, Element) and first.tag != "main" and first.matches(MOUNT_POINTS)
    return is_app and first is not None and not first.text.strip() and not core.select_one("article,main,table")


def _is_blank_app(core: Element) -> bool:
    has_app = any(mount.tag != "main" for mount in core.select(MOUNT_POINTS))
    return has_app and not core.text.strip() and not core.select_one("img,article,main,table")


def _only_waits(line: str) -> bool:
    return _is_waiting(line) and _says_nothing(line)


def _says_nothing(text: str) -> bool:
    return not re.search(r"\w", re.sub(_WAITING, "", text))


def _is_waiting(text: str) -> bool:
    return re.search(_WAITING, text[: 2 * SHORT_TEXT]) is not None
