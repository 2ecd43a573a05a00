"""Content that is one click away: tabs, accordions, spoilers, slides and "read more"."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property

from turbohtml import Document, Element

from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.tree import HEADINGS, has_more_text, lineage, names_of, neighbour, parent_of
from fetchwell.core.patterns import lazy_pattern

_PANEL_NAME = lazy_pattern(
    r"(?<![a-z])tab(?!l[eo])|tabs|accordi|collaps|faq|answer|spoiler|toggle|expand|disclos"
    r"|(?:read|show|see|view)[-_]?more"
    r"|more[-_]?(?:text|content|info)|full[-_]?(?:text|desc|content|review)|drop-?down-?(?:text|content)"
    r"|slide|carousel|swiper|gallery|code-?group|switcher"
)
_PANEL = (
    "[role=tabpanel],[role=region][aria-labelledby],[data-state=closed],[data-state=inactive],[data-tab],"
    "[data-tab-content],[data-tab-item],[x-show],[x-collapse],[v-show],[itemprop=acceptedAnswer],details > *"
)
POPUP = "dialog,[role=dialog],[role=alertdialog],[role=menu],[role=tooltip],[role=listbox]"
_CONTROL_ATTRIBUTES = (
    "aria-controls",
    "data-target",
    "data-bs-target",
    "data-tab",
    "data-toggle",
    "onclick",
    "href",
    "popovertarget",
    "commandfor",
)
_CONTROLS = ",".join(('a[href^="#"]', *(f"[{name}]" for name in _CONTROL_ATTRIBUTES if name != "href")))
_TOGGLE = "[aria-expanded],:has(> [aria-expanded]),[onclick],[data-toggle],[data-bs-toggle]"
_BUTTON = 'button,[role=button],label[for],a:not([href]),a[href^="#"],a[href^="javascript:"]'
_ASKS_FOR_MORE = lazy_pattern(
    r"(?:read|show|see|view) (?:\w+ )?(?:more|full|details)|^\W*(?:more|expand)\W*$|continue reading|weiterlesen"
    r"|mehr (?:anzeigen|lesen)|(?:voir|lire) (?:plus|la suite)|(?:ver|leer|ler) m(?:ás|ais)|leggi (?:tutto|di più)"
    r"|lees meer|rozwiń|показать (?:полностью|ещё|еще)|развернуть|展开|展開|全文|続きを読む|더보기"
)
_SHORTEST_PANEL, _LONGEST_TITLE, _LONGEST_LABEL = 60, 200, 40
_FEWEST_FOLDS = 3


class Disclosures:
    def __init__(self, document: Document, hidden: Collection[Element]) -> None:
        self._document, self._hidden = document, hidden
        self._is_panel_name = Memo(_is_panel_name)
        self._is_read_more = Memo(_is_read_more)  # any number of hidden elements may share one button

    def reveals(self, element: Element) -> bool:
        """Whether the page has a control that shows this hidden element."""
        if element.matches(POPUP):
            return False
        if "popover" in element.attrs:
            return element.attr("id") in self._controlled
        if element.matches(_PANEL) or self._is_panel_name[f"{element.attr('data-testid') or ''} {names_of(element)}"]:
            return True
        if self._is_panel_name[names_of(parent_of(element) or element)]:
            return True
        before = neighbour(element.previous_siblings)
        if isinstance(before, Element) and (before.matches(_TOGGLE) or _is_question(before)):
            return True
        if (identifier := element.attr("id")) and identifier in self._controlled:
            return True
        return has_more_text(element, _SHORTEST_PANEL) and (self._is_fold(element) or self._has_read_more(element))

    def _has_read_more(self, element: Element) -> bool:
        beside = (neighbour(element.previous_siblings), *(neighbour(box.next_siblings) for box in lineage(element, 2)))
        return any(isinstance(control, Element) and self._is_read_more[control] for control in beside)

    def _is_fold(self, element: Element) -> bool:
        """Of an accordion whose names say nothing. Its title is a button, or several titles have nothing under them."""
        if (title := _title_over(element)) is None:
            return False
        is_button = title.matches("button,[role=button]") or title.select_one("button,[role=button]") is not None
        return is_button or self._folds[_markup(element)] >= _FEWEST_FOLDS

    @cached_property
    def _folds(self) -> Counter[tuple[str, str]]:
        return Counter(_markup(element) for element in self._hidden if _title_over(element))

    @cached_property
    def _controlled(self) -> set[str]:
        controls = self._document.select(_CONTROLS)
        values = (control.attr(name) or "" for control in controls for name in _CONTROL_ATTRIBUTES)
        return set(re.findall(r"[^\s#,'\"()]+", " ".join(values)))


def _is_panel_name(names: str) -> bool:
    return _PANEL_NAME.search(names.lower()) is not None


def _is_question(element: Element) -> bool:
    """A question with a button or an arrow beside it opens its answer."""
    is_control = element.matches("button,[role=button],[class*=cursor-pointer]") or element.select_one("button,svg")
    return bool(is_control) and "?" in element.text.rstrip()[-200:]


def _markup(element: Element) -> tuple[str, str]:
    return element.tag, element.attr("class") or ""


def _title_over(element: Element) -> Element | None:
    """A heading or a question, if this element is all that stands under it."""
    title, after = neighbour(element.previous_siblings), neighbour(element.next_siblings)
    if not isinstance(title, Element) or has_more_text(title, _LONGEST_TITLE):
        return None
    if after is not None and not (isinstance(after, Element) and _markup(after) == _markup(title)):
        return None
    if title.select_one('a[href]:not([href^="#"])'):  # a teaser's
        return None
    text = title.text.strip()
    heading = title if title.matches(HEADINGS) else title.select_one(HEADINGS)
    is_heading = heading is not None and bool(text) and heading.text.strip() == text
    return title if is_heading or text.endswith(("?", "？")) else None


def _is_read_more(control: Element) -> bool:
    """A link to another page does not count: that is a teaser's."""
    if not control.matches(_BUTTON) or has_more_text(control, _LONGEST_LABEL):
        return False
    return _ASKS_FOR_MORE.search(" ".join(control.text.lower().split())) is not None
