"""Notes that stand inside their sentence: in the margin, in a pop-up, or in an attribute of their mark."""

import re
from collections.abc import Iterator
from itertools import takewhile

from turbohtml import Element, Text, parse_fragment

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.footnotes import MARK
from fetchwell.convert.html.tree import has_more_text, in_page, lineage, make, neighbour, parent_of, text_size
from fetchwell.core.patterns import lazy_pattern

_NAME = lazy_pattern(r"(?:foot|side|margin|end|inline)[-_]?note|^ltx_note$|littlefoot", re.I)
_FROM_ATTRIBUTE = "p"
"""The tag of a note that we made, which none of the page's own has."""
_LOOSE_NAME = r"(?i)note|tooltip|pop-?(?:up|over)|ref-?(?:body|text|content)"
_TAGS = ("span", "small", "aside", "cite", "d-footnote")
_SET_ASIDE = "d-footnote,p > span.footnote,p > [role=doc-footnote],[class*=side i],[class*=margin i],[class*=inline i]"
_ATTRIBUTES = (
    *("data-footnote", "data-footnote-content", "data-bigfoot-footnote", "data-note", "data-tippy-content"),
    *("data-tooltip", "data-content", "data-bs-content", "data-text", "data-original-title", "title"),
)
_ONLY_POINTS = lazy_pattern(
    r"(?:\w+ ){0,3}(?:(?:foot|end)?note|reference|citation|fußnote)s?(?: \w+)?\W*", re.IGNORECASE
)
_SHORTEST_NOTE, _LONGEST_NOTE = 8, 5000


def find_inline_notes(draft: Draft) -> None:
    """A note that a click on its mark shows is not hidden text."""
    classes = draft.classes
    may_have = any(map(classes.mentions, ("note", "Note", "littlefoot")))
    names = (
        [name for name in classes.names if ("ote" in name or "lefoot" in name) and _NAME.search(name)]
        if may_have
        else []
    )
    named = classes.named(*sorted(names), "fn", "fn-content", "fn-text", "fn-body")
    by_role = (*draft.roles["note"], *draft.roles["doc-footnote"], *draft.roles["tooltip"])
    tagged = list(draft.document.iter_elements(("d-footnote", "sup")))
    draft.inline_notes = {}
    for note in dict.fromkeys((*named, *by_role, *tagged, *_after_marks(draft, tagged))):
        if _is_note(note) and (mark := _mark_of(note)) is not None:
            draft.inline_notes[mark] = note
    notes = set(draft.inline_notes.values())
    draft.inline_notes = {mark: note for mark, note in draft.inline_notes.items() if notes.isdisjoint(note.ancestors)}
    for mark, note in draft.inline_notes.items():
        if mark.parent is not None and mark not in draft.concealment.means:
            for part in (note, *note.select(".ltx_note_outer,.ltx_note_content,[class*=content],[role=tooltip]")):
                if part not in mark.ancestors:
                    draft.concealment.means.pop(part, None)
    for raised in (*tagged, *named):
        if raised not in draft.inline_notes and MARK.fullmatch(raised.text.strip()) and (text := _in_attribute(raised)):
            draft.inline_notes[raised.closest("a") or raised] = _note_from(text)


def take_inline_notes(draft: Draft) -> None:
    """Each leaves its sentence. Where the page also lists the note at its end, that copy is the one to write."""
    listed = {near for mark in draft.footnotes for near in _wrappers(mark)}
    for mark, note in draft.inline_notes.items():
        if note.parent is None:  # it was in an attribute, or has gone as hidden text
            if note.tag != _FROM_ATTRIBUTE:
                continue
            if not in_page(mark) or not listed.isdisjoint(lineage(mark, 2)):
                continue
        elif not in_page(note):
            continue
        elif mark.parent is None or note in mark.ancestors:
            note.insert_before(mark)
        note.extract()
        if mark not in listed:
            _drop_numbers(note, mark.text.strip())
            listed.update(_wrappers(mark))
            draft.footnotes[mark] = note


def _after_marks(draft: Draft, raised: list[Element]) -> Iterator[Element]:
    """Looser names will do for a box that touches a mark."""
    unseen = (element for element in draft.concealment.means if element.tag == "span")
    for box in (*(mark.next_sibling for mark in raised), *unseen):
        if isinstance(box, Element) and isinstance(mark := box.previous_sibling, Element):
            is_named = "popover" in box.attrs or re.search(_LOOSE_NAME, box.attr("class") or "")
            if is_named and _is_mark(mark):
                yield box


def _is_note(element: Element) -> bool:
    if element.tag not in _TAGS or element.closest("pre,code,sup") or not element.closest("p,li,td,dd,div,blockquote"):
        return False
    return len(element.find_all(limit=100)) < 100 and _SHORTEST_NOTE <= len(element.text.strip()) <= _LONGEST_NOTE


def _mark_of(note: Element) -> Element | None:
    """The number before the note or at its start, or a new mark. None unless running text leads up to it."""
    before = neighbour(node for node in note.previous_siblings if getattr(node, "tag", "") != "input")
    if isinstance(before, Element) and _is_mark(before):
        return before if _follows_text(before) else None
    if note.attr("role") == "tooltip" or not _follows_text(note):
        return None
    first = note.select_one("sup,a,button,label,[class*=num]")
    if first is not None and MARK.fullmatch(first.text.strip()) and note.text.strip().startswith(first.text.strip()):
        return first
    is_aside = note.matches(_SET_ASIDE)
    is_tuftes = isinstance(before, Element) and before.has_class("margin-toggle")
    return make("span") if is_aside and not is_tuftes else None


def _is_mark(element: Element) -> bool:
    is_set_off = element.matches("sup,a,button,label,[class*=note],[class*=ref]") or element.select_one("sup")
    return bool(is_set_off) and MARK.fullmatch(element.text.strip()) is not None


def _follows_text(element: Element) -> bool:
    for near in lineage(element, 2):
        if (before := neighbour(near.previous_siblings)) is not None:
            is_inline = isinstance(before, Text) or getattr(before, "tag", "") not in ("p", "div", "br", "hr", "li")
            return is_inline and not MARK.fullmatch(before.text.strip(" .\n"))
        if (parent := parent_of(near)) is None or parent.tag != "span":
            break
    return False


def _in_attribute(mark: Element) -> str:
    for holder in (*_wrappers(mark), *mark.select("a,span")):
        for name in _ATTRIBUTES if holder.attrs else ():
            text = (holder.attr(name) or "").strip()
            leads_away = name == "title" and not (holder.attr("href") or "#").startswith(("#", "javascript:"))
            if 2 * _SHORTEST_NOTE <= len(text) <= _LONGEST_NOTE and not leads_away and not _ONLY_POINTS.fullmatch(text):
                return text
    return ""


def _note_from(attribute: str) -> Element:
    """It may be HTML. No style sheet has judged that, so what might be hidden is left out."""
    markup = parse_fragment(attribute).remove("script,style,[hidden],[style]")
    return make(_FROM_ATTRIBUTE, markup.text)


def _wrappers(mark: Element) -> list[Element]:
    """The mark, and the elements around it that hold nothing else."""
    size = text_size(mark)
    return list(takewhile(lambda near: not has_more_text(near, size), lineage(mark, 2)))


def _drop_numbers(note: Element, number: str) -> None:
    for part in note.select("sup,span,a,label") if number else ():
        if part.text.strip(" .:\n") == number and note.text.strip().startswith(number):
            part.extract()
