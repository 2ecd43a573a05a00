"""Content that is one click away: tabs, accordions, spoilers, slides and "read more"."""

import re
from functools import cached_property

from turbohtml import Document, Element

from fetchwell.convert.html.memo import Memo
from fetchwell.convert.html.tree import names_of, neighbour, parent_of

_PANEL_NAME = re.compile(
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


class Disclosures:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_panel_name = Memo(_is_panel_name)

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
        identifier = element.attr("id")
        return bool(identifier) and identifier in self._controlled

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
    return bool(is_control) and "?" in element.text[-200:]
