"""Requests for consent to cookies, known by their button. A panel is removed, and a wall is refused."""

import re

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.own_text import measure_own_text, was_sent_here
from fetchwell.convert.html.tree import body_of, has_more_text, in_page, lineage, remove_all, text_size
from fetchwell.core.errors import NoContent
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern

_ACCEPTS = lazy_pattern(
    r"(?:(?:i|yes,?(?: i)?|ok,?|alles?|ich|tout|ja,?(?: ik)?) |j.)?"
    r"(?:accept|agree|allow|consent|got it|akzeptier|zustimm|stimme zu|einverstanden|erlaub|zulassen|annehmen|autoris"
    r"|acept|aceit|permit|concordo|accett|akkoord|toestaan|akcept|zaakcept|zgadzam|souhlas|přijm|godkänn|godta|tillad"
    r"|hyväksy|kabul|tümünü kabul|elfogad|принять|принима|соглас|прийняти|αποδοχή|συμφωνώ)"
    r"|.{0,8}(?:同意|接受|允[许許]|許可|동의|허용|قبول|أوافق)|(?:ok|okay)$|(?:externe )?inhalte? (?:laden|anzeigen)"
    r"|(?:reject|decline|refuse|deny) all|alle ablehnen|tout refuser|rechazar tod|rifiuta tutt"
    r"|(?:manage|change|update) (?:\w+ ){0,2}(?:preferences|consent|cookies)"
    r"|(?:load|show|enable) (?:\w+ )?(?:content|video|map)"
)
_TOPIC = (
    r"cookie|consent|privacy|personal data|third.part|tracking|einwillig|zustimm|datenschutz|drittanbiet"
    r"|personenbezogen"
    r"|données personnelles|confidentialité|traceurs|privacidad|datos personales|consenso|toestemming|zgod[aęy]|kakor"
    r"|eväste|çerez|süti|куки|персональн|[隐隱]私|クッキー|쿠키|ملفات تعريف"
)
_ADDRESS = r"(?i)consent|cookie|privacy|gdpr|datenschutz|zustimmung|guce"
_POLICY = (
    r"(?i)/(?:[a-z]+[-_])?(?:cookies?|privacy|consent|datenschutz\w*)(?:[-_](?:policy|notice|settings"
    r"|preferences))?(?:[/.?#]|$)"
)
_LONGEST_LABEL = 40
_SHORTEST_REQUEST, _LONGEST_REQUEST = 60, 5000
_CHARS_PER_MENTION = 250
_MOST_BUTTONS = 12
_WALL = Notice(
    "consent_wall",
    "The site answered with a request for consent to cookies in place of the page. "
    "Look for the content at another source.",
)


def remove_consent_panels(draft: Draft) -> None:
    controls = draft.document.iter_elements(("button", "input", "a") if draft.own_text else ("button", "input"))
    buttons = [control for control in controls if _accepts(control.text or control.attr("value") or "")]
    if not buttons:
        return
    is_asked_for = bool(re.search(_POLICY, draft.source.asked_url or draft.source.url or ""))
    was_sent = was_sent_here(draft.source) and not is_asked_for
    if was_sent and re.search(_ADDRESS, (draft.source.url or "").partition("?")[0]):
        raise NoContent(_WALL)
    for button in buttons[:_MOST_BUTTONS]:
        if is_asked_for or not in_page(button) or (panel := _panel_around(button)) is None:
            continue
        heading = panel.select_one("h1")
        if heading is None and not panel.matches("body,main,article") and not panel.select_one("main,article"):
            draft.consent_panels.append(panel)
            if draft.wants_main_content and (draft.own_text or _would_sway_selection(panel, draft)):
                panel.clear()  # it keeps its place, since selectors count siblings
        elif draft.own_text and _is_all(panel, draft.own_text.text) and (was_sent or _is_request(heading)):
            raise NoContent(_WALL)
    if draft.wants_main_content and any(not len(panel) for panel in draft.consent_panels):
        measure_own_text(draft)


def refuse_consent_wall(draft: Draft) -> None:
    own = draft.own_text
    if draft.consent_panels and own and not draft.frames and not own.text and not own.body.select_one("img"):
        raise NoContent(_WALL)


def drop_consent_panels(draft: Draft) -> None:
    remove_all(draft.consent_panels)


def _would_sway_selection(panel: Element, draft: Draft) -> bool:
    """The model has learnt to read a page with its banner, so a small one is left until it has."""
    body = body_of(draft.document)
    return body is not None and not has_more_text(body, 3 * text_size(panel))


def _accepts(label: str) -> bool:
    label = label.strip()
    return 0 < len(label) <= _LONGEST_LABEL and _ACCEPTS.match(label.lower()) is not None


def _panel_around(button: Element) -> Element | None:
    """The nearest box with some prose, if that is about consent."""
    for box in lineage(button, 6):
        if has_more_text(box, _LONGEST_REQUEST):
            return None
        text = " ".join(box.stripped_strings).lower()
        for control in box.select("button,a")[: 4 * _MOST_BUTTONS]:
            text = text.replace(" ".join(control.stripped_strings).lower(), "", 1)
        if len(text.encode()) >= _SHORTEST_REQUEST:  # in bytes, since Chinese is terse
            is_form = box.select_one("textarea,input:is([type=email],[type=text],[type=password])") is not None
            return box if not is_form and len(re.findall(_TOPIC, text)) * _CHARS_PER_MENTION >= len(text) else None
    return None


def _is_all(panel: Element, own_text: str) -> bool:
    return len(own_text) < len(" ".join(panel.stripped_strings)) + _SHORTEST_REQUEST


def _is_request(heading: Element | None) -> bool:
    return heading is not None and bool(
        re.search(_TOPIC, text := heading.text.lower()) or "before you continue" in text
    )
