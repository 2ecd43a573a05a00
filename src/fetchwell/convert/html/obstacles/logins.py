"""A sign-in form that came in place of the page. One that was asked for is a page like any other."""

import re
from urllib.parse import unquote, urlsplit

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import ENOUGH_PROSE, SHORT_TEXT, OwnText, was_sent_here
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import NoContent
from fetchwell.core.notices import Notice

_TINY_TEXT = 150
_USER_NAME = "input:is([type=email],[autocomplete~=username])"
# Few pages get as far as these patterns, so they are compiled on first use.
_NAMES = (
    r"(?:log|sign)[-_]?(?:in|on)|anmeld(?:en|ung)|connexion|iniciar[-_]sesion|inloggen|entrar|accedi|logowanie|passport"
    r"|sso|oauth2?|saml2?|auth(?:wall|enticate|orize)?|sessions?/new|idp|adfs"
)
_ADDRESS = (
    rf"(?i)/(?:(?:wp|user|member|account|service)[-_]?)?(?:{_NAMES})(?:[/.?;#]|$)|[?&]\w+=login(?:&|$)|:userlogin"
)
_NAMED_ANYWHERE = rf"(?i){_NAMES}|account|regist|sign[-_]?up|password"
_SIGN_IN = (
    r"\b(?:(?:log|sign)[ -]?(?:in|on)|authenticat\w+|anmeld\w+|einloggen|melden sie sich|connexion|(?:se"
    r"|vous) connecter"
    r"|connectez-vous|identifiez-vous|inici\w+ (?:de )?sesión|acceder|entrar|iniciar sessão|acced(?:i|ere)|inloggen"
    r"|aanmelden|zaloguj|logowanie|přihlá\w+|logga in|logg inn|kirjaudu|giriş yap\w*|oturum aç\w*|masuk|đăng nhập"
    r"|вход|войти|войдите|авториз\w+|увійти|вхід"
    r"|σύνδεση)\b|登[录錄入陆]|身份认证|ログイン|サインイン|로그인|تسجيل الدخول|התחברות"
    r"|เข้าสู่ระบบ|लॉग ?इन"
)
_TO_SEE = (
    r"(?i)\bto (?:view|see|access|read|continue|proceed)\b|\brequired\b|\bmust be\b|members only"
    r"|\bum (?:\w+ ){0,4}(?:zu |fortzu)"
    r"|erforderlich|pour (?:accéder|voir|continuer|consulter|lire)|para (?:ver|acceder|acessar|continuar|leer)"
    r"|per (?:continuare|vedere|visualizzare|accedere)|om (?:\w+ ){0,4}te |aby |чтобы|для (?:просмотра|доступа|продолж)"
    r"|[请請]先|需要|[后後](?:才|方|即)?[能可]?(?:查看|访问|继续|浏览|阅读)|が必要|するには|필요"
)


def refuse_login_wall(draft: Draft) -> None:
    own = draft.own_text
    if own and draft.source.url and _is_wall(draft, own, draft.source.url):
        message = (
            "The site answered with a sign-in form in place of the page, which is only for those who have logged in. "
            "Look for a public copy, or ask the user for the content."
        )
        raise NoContent(Notice("login_wall", message))


def _is_wall(draft: Draft, own: OwnText, url: str) -> bool:
    was_sent = was_sent_here(draft.source)
    if (own.has_article and not was_sent) or len(own.text) > ENOUGH_PROSE:
        return False
    has_password = own.body.select_one("input[type=password]") is not None
    if not (has_password or was_sent):
        return False
    heading = own.body.select_one("h1") or own.body.select_one("h2,h3,legend")
    names = (*re.split(r" [|·–—-] |[|_]", draft.metadata.title), single_line(heading.text) if heading else "")
    is_titled = any(len(name) < 60 and re.search(_SIGN_IN, name, re.IGNORECASE) for name in names)
    is_bare = len(own.text) < _TINY_TEXT
    if not was_sent:
        # With no redirect to go by, the page itself must say that the form stands before something else.
        lines = own.text.splitlines()
        demands = any(re.search(_TO_SEE, line) and re.search(_SIGN_IN, line, re.IGNORECASE) for line in lines)
        is_only_form = len(own.text) < 2 * SHORT_TEXT and (is_titled or is_bare)
        return demands and is_only_form and not re.search(_NAMED_ANYWHERE, url)
    if re.search(_ADDRESS, draft.source.asked_url or ""):
        return False
    has_form = has_password or is_bare or own.body.select_one("form input,form button") is not None
    asks_who = has_password or (
        own.body.select_one(_USER_NAME) is not None and _leads_back(url, draft.source.asked_url)
    )
    return has_form and asks_who + is_titled + bool(re.search(_ADDRESS, url)) + is_bare >= 2


def _leads_back(url: str, asked_url: str | None) -> bool:
    """A form that asks for the password in a second step is known by its promise to return to the page."""
    path = unquote(urlsplit(asked_url or "").path)
    return len(path) > 1 and path in unquote(urlsplit(url).query)
