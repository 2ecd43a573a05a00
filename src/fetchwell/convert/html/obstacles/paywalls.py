"""A teaser is returned, with a notice that the rest is for subscribers.

Many sites mark an article as paid and still send all of it, so the mark counts only beside a short text, or one
that is far shorter than the page's data says.
"""

import re
from itertools import islice

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.tree import body_of, has_more_text, whole_number
from fetchwell.core.limits import MB
from fetchwell.core.notices import Notice

_TEASER, _LONG_TEASER = 1500, 4000
_MOST_STRINGS = 5000
_WORD_SIZE = 6
_FALSE = ("false", "no", "0", "http://schema.org/false", "https://schema.org/false")
_PAID = frozenset(("locked", "true", "yes", "1", "premium", "paid", "subscriber", "subscribers", "subscription"))
_PAID_TAG = r"(?:content.?tier|paywall(?:ed)?|premium|paid(?:.?content)?|(?<![a-z])access(?:.?(?:type|level))?)$"
_FLAG = r"""(?:[Pp]aywall(?:ed)?|is_?(?:[Pp]remium|[Pp]aid|[Ll]ocked)|[Ss]ubscribers?_?[Oo]nly)\\?["']?: ?true"""
_NAMES = ("paywall", "Paywall", "regwall", "pay-wall", "upgrade-cta", "subscriber-only", "members-only", "paid-content")
# What a page says where it breaks off, in lower case. Each is looked for only if the text has its key.
_PLEAS = {
    ("subscri", "sign ", "log in", "regist", "member", "account", "upgrade", "unlock"): (
        r"(?:subscri\w+|sign (?:in|up)|log in|register|member|account|upgrade|trial)\b[^.!?\n]{0,50} to "
        r"(?:(?:continue|keep|finish) reading|(?:read|unlock|access|view) (?:the|this) (?:full|rest|whole|entire"
        r"|article|story))"
        r"|to (?:(?:continue|keep) reading|read the (?:full|rest))[^.!?\n]{0,50}(?:subscri|sign (?:in|up)|log in"
        r"|register)"
        r"|(?:article|story|post|content) is (?:only |exclusively )?(?:available |reserved "
        r"|exclusive )?(?:only )?(?:for|to) "
        r"(?:our )?(?:pa(?:id|ying) |premium |registered )?(?:subscribers|members)|member-only story"
        r"|(?:continue|keep) reading with an? (?:\w+ )?(?:subscription|membership|account)"
        r"|reached your (?:\w+ ){0,3}limit of|reached your (?:free |monthly )*article limit"
        r"|unlock (?:this|the full) (?:article|story)"
        r"|(?:subscribe(?: now| today)?|become a (?:\w+ )?(?:member|subscriber)) to "
        r"(?:read(?: on\b| more\b|(?! [a-z]))|unlock\b)"
        r"|subscribe(?: now| today)? (?:for|to get) (?:full|unlimited) access|get unlimited access (?:for|from) [£$€\d]"
    ),
    ("weiterlesen", "weiterzulesen", "abonn"): (
        r"weiterlesen mit \w|(?:abonnieren|anmelden|registrieren|testen) und (?:\w+ )?weiterlesen"
        r"|um (?:\w+ ){0,3}weiterzulesen|abonnieren und (?:\w+ ){0,3}(?:artikel|beitrag) (?:\w+ )?lesen"
        r"|(?:artikel|inhalt|beitrag) (?:ist )?(?:nur|exklusiv) für abonnent|réservée? (?:aux|à nos) abonné"
        r"|abonnez-vous pour (?:lire|continuer)|pour lire la suite[^.!?\n]{0,40}abonn|il vous reste [\d.,]+ ?% "
        r"|(?:alleen|exclusief) voor abonnees|(?:kun|bare) for abonnenter"
    ),
    ("suscr", "assin", "abbona"): (
        r"suscr\w+[^.!?\n]{0,30} para (?:seguir|continuar) leyendo|para (?:seguir|continuar) leyendo[^.!?\n]{0,40}suscr"
        r"|(?:artículo|conte[nú]i?do|noticia|matéria) (?:es |é )?(?:exclusiv[oa]|solo|sólo) para (?:suscriptores"
        r"|assinantes)|assine[^.!?\n]{0,30} para continuar"
        r"|riservato agli abbonati|abbonati per (?:continuare|leggere)"
    ),
    ("подпис", "prenumer", "subskry"): (
        r"(?:доступ\w+|только) (?:только )?(?:для подписчиков|подписчикам|по подписке)"
        r"|чтобы (?:дочитать|продолжить чтение)"
        r"|(?:tylko )?dla (?:prenumeratorów|subskrybentów)|(?:endast|bara) för prenumeranter"
    ),
    ("全文", "剩余", "付费", "付費", "会員", "有料", "유료", "구독"): (
        r"(?:[订訂][阅閱]|付[费費]|登[录錄入]|[会會][员員]|[购購][买買])\w{0,8}(?<!展开)(?:[阅閱][读讀]|查看"
        r"|解[锁鎖])(?:全文"
        r"|剩余)|本文[为為是](?:付[费費]|[会會][员員]专享)"
        r"|記事は.{0,6}会員限定|会員限定の?記事です|有料(?:会員)?記事です"
        r"|続きを(?:お)?読[むみ].{0,20}(?:会員|ログイン|購読)"
        r"|유료 ?(?:회원|구독자) ?전용|구독.{0,12}(?:전문|계속 읽)"
    ),
}
_PAYWALL = Notice(
    "paywall",
    "This seems to be only the start: the site keeps the rest for subscribers or members. "
    "Look for the full text at another source.",
)


def note_visible_text(draft: Draft) -> None:
    body = body_of(draft.document) or draft.document
    is_huge = len(draft.source.data) > MB  # its whole text would be held while memory is at its peak
    draft.visible_text = "".join(islice(body.strings, _MOST_STRINGS)) if is_huge else body.text


def note_paywall(draft: Draft) -> None:
    if _is_teaser(draft):
        draft.notices.append(_PAYWALL)


def _is_teaser(draft: Draft) -> bool:
    root, about = draft.root, draft.metadata
    if _is_short_of_its_data(root, about) and _is_declared_paid(about):
        return True
    if has_more_text(root, _LONG_TEASER):
        return False
    is_declared = _is_declared_paid(about)
    if has_more_text(root, _TEASER):
        return (is_declared and _breaks_off(root)) or (
            (is_declared or _is_named(draft)) and _pleads(draft.visible_text)
        )
    is_cut = _breaks_off(root) and (_is_named(draft) or _is_flagged(draft))
    return is_declared or is_cut or _pleads(draft.visible_text)


def _is_declared_paid(about: Metadata) -> bool:
    for item in about.items:
        parts = item.get("hasPart")
        for part in (item, *(parts if isinstance(parts, list) else [parts])):
            if isinstance(part, dict) and str(part.get("isAccessibleForFree")).lower() in _FALSE:
                return True
    if about.tags.get("isaccessibleforfree", "").lower() in _FALSE:
        return True
    return any(value.lower() in _PAID and re.search(_PAID_TAG, name) for name, value in about.tags.items())


def _is_short_of_its_data(root: Element, about: Metadata) -> bool:
    """The data says how long the article is, and under half of that was sent."""
    item = about.items[0] if about.items else {}
    words, body = whole_number(str(item.get("wordCount"))) or 0, item.get("articleBody")
    if not words and isinstance(body, str) and "</" not in body:
        stated = len(body)
    else:  # where a script has no spaces, each character is counted
        stated = words * _WORD_SIZE if words and root.text[:1000].count(" ") > 50 else words
    return stated > 2 * _TEASER and not has_more_text(root, stated // 2)


def _breaks_off(root: Element) -> bool:
    return root.text.rstrip().rstrip("])").endswith(("...", "…"))


def _is_named(draft: Draft) -> bool:
    return any(map(draft.classes.mentions, _NAMES))


def _is_flagged(draft: Draft) -> bool:
    """In a script's data. The flag may be another article's, so it counts only where the text breaks off."""
    return any(re.search(_FLAG, code.text) for code in draft.inline_code)


def _pleads(text: str) -> bool:
    text = text.lower()
    pleas = [plea for keys, plea in _PLEAS.items() if any(map(text.__contains__, keys))]
    text = " ".join(text.split()) if pleas else ""
    return any(re.search(plea, text) for plea in pleas)
