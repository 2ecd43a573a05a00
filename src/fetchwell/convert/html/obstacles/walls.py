"""Tell a bot wall from a short page. No one sign is enough, since real pages quote the words and load the scripts."""

import re

from turbohtml import Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import ENOUGH_PROSE, SHORT_TEXT, OwnText
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import NoContent
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern

_TINY_TEXT = 150
_SHORTEST_PROSE = 15
_ENOUGH_SIGNS = 3

_VENDORS_BOXES = (
    "#challenge-running,#challenge-error-text,#cf-challenge-running,.cf-browser-verification,#cf-error-details,"
    "#px-captcha,#anubis_challenge,#sec-if-cpt-container,#ddg-captcha"
)
_VENDORS_PARTS = (
    f'{_VENDORS_BOXES},form[action*="validateCaptcha"],form[action*="__cf_chl"],form[action*="checkcaptcha"],'
    'iframe[src*="captcha-delivery.com"],script[src*="captcha-delivery.com"],iframe[src*="_Incapsula_Resource"]'
)
_VENDORS_SCRIPT = lazy_pattern(r"window\.(?:_cf_chl_opt|gokuProps)\s*=")
"""How Cloudflare's and AWS's challenges start, whatever the language of their text."""
_WIDGET = (
    ".cf-turnstile,[data-sitekey],altcha-widget,iframe[src*=captcha i],img[src*=captcha i],[class*=geetest],"
    ":is(div,form,input):is([id*=captcha i],[class*=captcha i],[name*=captcha i])"
    ":not([class*=grecaptcha-],[type=hidden]),#nc_1_wrapper,#challenge-form,#challenge-container:empty"
)
_SCRIPT = "script:is([src*=captcha i],[src*=turnstile],[src*=geetest],[src*=arkoselabs],[src*=challenge i])"
_FIELD = (
    "textarea,select,input:is(:not([type]),[type=text],[type=email],[type=password],[type=tel],[type=url],[type=file])"
)
_ANSWER = lazy_pattern(r"captcha|verif|code|answer|turnstile", re.IGNORECASE)
_CONTROL = ":is(a,button):is([id*=verif i],[class*=verif i],[id*=captcha i],[onclick*=captcha i])"

_TITLE = (
    r"(?i)(?:just a moment|one moment,? please|attention required|access denied|access to this page has been denied"
    r"|pardon our interruption|are you a (?:robot|human)|robot or human|robot check|security check(?:point)?|captcha"
    r"|human verification|bot verification|verif(?:y|ying) (?:that )?you are (?:a )?human|client challenge|ddos-guard"
    r"|checking your browser|making sure you.re not a bot|request rejected|(?:you have been )?blocked|403 forbidden"
    r"|vercel security checkpoint|einen moment|nur einen moment|zugriff verweigert|sicherheits(?:über)?prüfung"
    r"|un instant|accès refusé|un momento|acceso denegado|um momento|acesso negado|ci siamo quasi|even geduld"
    r"|один момент|доступ (?:ограничен|запрещ[её]н)|请稍候|请稍等|請稍候|(?:百度)?安全[验驗][证證]|人机验证|访问验证"
    r"|しばらくお待ちください|잠시만 기다리십시오)\W*(?:[|–-] .*)?"
)
# What only a challenge says to its visitor, in lower case.
_DEMANDS = (
    r"(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|.re) (?:a |not a )?(?:human|robot|bot)\b",
    r"checking (?:your browser|if the site connection)|verifying your browser",
    r"enable javascript and cookies to continue",
    r"unusual (?:traffic|activity) from your (?:computer|network|ip|device|browser)|made us think you were a bot",
    r"complete the (?:security check|captcha)|needs to review the security of your connection|are you a robot\?",
    r"requested url was rejected|incapsula incident|a required part of this site couldn.t load",
    r"\bray id:? ?[0-9a-f]{12}|\breference #\d+\.[0-9a-f]",
    r"(?:sie|du) (?:ein mensch|kein (?:ro)?bot(?:er)?) (?:sind|bist)|ich bin kein roboter",
    r"browser wird (?:über|ge)prüft",
    r"vous (?:êtes (?:bien )?(?:un )?(?:être )?humain|n.êtes pas un robot)|vérification de votre navigateur",
    r"(?:eres|usted es|que es) (?:un )?(?:ser )?humano|no (?:eres|es|soy) un robot",
    r"você (?:é (?:um )?humano|não é um robô)|(?:sei|essere) un (?:essere )?umano|non (?:sei|essere) un robot",
    r"(?:u|je) (?:een mens|geen robot) bent|jesteś (?:człowiekiem|robotem)|nejste robot|inte är en robot",
    r"(?:insan olduğunuzu|robot olmadığınızı)|anda (?:adalah manusia|bukan robot)|bạn (?:là con người|không phải là r)",
    r"[вт][ыи] не робот|что вы человек|що ви людина|проверка (?:вашего )?браузера|запросы отправляли вы",
    r"完成(?:安全|人机|人機|下方|以下)?[验驗][证證]|(?:拖动|拖動|按住|滑动)(?:下方|左边)?滑[块塊]|[您你](?:是真人|不是机器人|不是機器人)",
    r"(?:访问|訪問|环境|環境|流量)(?:存在)?[异異]常|访问过于频繁",
    r"ロボットでは(?:ない|ありません)|人間であることを|로봇이 아[닙님닌]|사람인지 확인",
    r"لست (?:روبوت|برنامج)|أنك (?:إنسان|بشر)|ربات نیستید|אינך רובוט",
    r"आप (?:रोबोट नहीं|इंसान|मानव) हैं|คุณ(?:เป็นมนุษย์|ไม่ใช่(?:บอท|หุ่นยนต์))",
)
# What other pages say too.
_REFUSALS = (
    r"\bpress (?:&|and) hold\b",
    r"\byou(?: have been| were|.ve been) blocked",
    r"you don.t have permission to access",
    r"\bray id\b",
)
# Words of which a wall uses some, to say why it is there or how to pass it.
_ACCESS = (
    r"continu|proceed|brows|access|request|verif|vérif|secur|sécur|segur|sicur|block|bloq|denied|forbid|permission"
    r"|javascript|cookie|\bip\b|traffic|suspicious|automat|redirect|\bwait|\bload|try again|reload|refresh|\bbelow\b"
    r"|th(?:is|e) (?:web)?site (?:is|uses|needs)|server|nginx|administrat|support|\berror|connection"
    r"|\bchecking\b|checkbox|\bthe box\b|prove\b|captcha|puzzle|slider|characters|that you(?: are|.re)"
    r"|\bconfirm|fortf|zugriff|anfrage|prüf|sicher|warten|weitergeleitet|accès|patient|acces|acess|esper|aguard|attend"
    r"|navega|naviga|toegang|wacht|controle|доступ|запрос|провер|подожд|браузер|продолж"
    r"|[验驗][证證]|访问|訪問|[请請]求|稍[候等]|[继繼][续續]|确认|確認|アクセス|ブラウザ|お待ち|확인|접근|접속|브라우저"
)


def refuse_bot_wall(draft: Draft) -> None:
    own = draft.own_text
    if own is None:
        return
    has_title = re.fullmatch(_TITLE, draft.metadata.title) is not None
    if own.has_article and not has_title and not draft.document.select_one(_VENDORS_BOXES):
        return
    if len(own.text) <= ENOUGH_PROSE and _is_wall(draft.metadata.title, own, has_title=has_title):
        message = (
            "The site answered with a bot wall, a challenge that checks for a human visitor, in place of the page. "
            "Look for the content at another source, or for the site's API."
        )
        raise NoContent(Notice("bot_wall", message))


def _is_wall(title: str, own: OwnText, *, has_title: bool) -> bool:
    text, as_sent = own.text, own.as_sent
    is_short = len(text) < SHORT_TEXT
    if as_sent.select_one(_VENDORS_PARTS) and (is_short or has_title or _count(_DEMANDS + _REFUSALS, text)):
        return True
    if own.body.select_one("article,pre,blockquote,q"):
        return False
    scripts = as_sent.select("script:not([src])") if len(text) < 2 * SHORT_TEXT else ()
    if any(_VENDORS_SCRIPT.search(script.text) for script in scripts):
        return True
    machinery = _machinery(as_sent) if len(text) < 2 * SHORT_TEXT else 0
    if not (is_short or has_title or machinery):
        return False
    demands, refusals = _count(_DEMANDS, text), _count(_REFUSALS, text)
    is_bare = (len(text) < _TINY_TEXT or (is_short and demands > 0)) and len(as_sent.select("a[href]")) < 4
    if not machinery and _is_about_its_heading(title, own):
        return False
    signs = 2 * has_title + 2 * demands + refusals + machinery + is_bare
    return signs - (not has_title and _has_own_heading(title, own.body)) >= _ENOUGH_SIGNS


def _is_about_its_heading(title: str, own: OwnText) -> bool:
    """A quiz or a poem may be headed as a wall is. It refuses nothing, and what follows is not about getting in."""
    if (element := own.body.select_one("h1,h2")) is None or own.body.select_one("form,input,iframe"):
        return False
    heading = single_line(element.text).lower()
    is_plain_title = heading in title.lower() and not re.search(rf"check|captcha|\.\.|…|{_ACCESS}", heading)
    if not (is_plain_title or heading.endswith(("?", "？"))):
        return False
    rest = own.text.lower().replace(heading, "", 1)
    is_prose = len(rest.encode()) >= _SHORTEST_PROSE  # in bytes, since Chinese is terse
    return is_prose and not re.search(_ACCESS, rest) and not _count(_DEMANDS + _REFUSALS, rest)


def _count(phrases: tuple[str, ...], text: str) -> int:
    lowered = text.lower()
    return sum(re.search(phrase, lowered) is not None for phrase in phrases)


def _machinery(page: Document) -> int:
    """A CAPTCHA that guards a form is no wall. One that is all there is to do on the page is."""
    names = (f"{field.attr('name')} {field.attr('id')}" for field in page.select(_FIELD))
    if not all(map(_ANSWER.search, names)):
        return 0
    has_script = page.select_one(_SCRIPT) is not None
    if page.select_one(_WIDGET) or (has_script and page.select_one(_CONTROL)):
        return 4 if has_script else 2
    return has_script


def _has_own_heading(title: str, own: Element) -> bool:
    """A heading that the title repeats, and that is neither a demand nor just the site's address."""
    heading = own.select_one("h1,h2")
    text = single_line(heading.text).lower() if heading else ""
    is_address = re.fullmatch(r"[\w-]+(?:\.[\w-]+)+", text) is not None
    return bool(text) and text in title.lower() and not is_address and not _count(_DEMANDS, text)
