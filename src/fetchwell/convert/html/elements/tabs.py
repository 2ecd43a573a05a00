"""Every panel of a set of tabs is written under its own label."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Axis, Document, Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elements.roles import Roles
from fetchwell.convert.html.marks import TAB_CONTROL, TAB_LABEL
from fetchwell.convert.html.tree import Classes, in_page, lineage, make, names_of, parent_of
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

# The class of a set of tabs without ARIA roles, then selectors for its labels and its panels.
_PLAIN_SETS = {
    "tabbed-set": (".tabbed-labels > label", ".tabbed-block"),
    "vp-code-group": (".tabs > label", ".blocks > div"),
    "sd-tab-set": (".sd-tab-label", ".sd-tab-content"),
    "tab-set": (".tab-label", ".tab-content"),
}
_PLAIN_PANELS = ("tabcontent", "tab-content", "tab_content", "tab-panel", "tabs-panel", "ui-tabs-panel")
_TAB_NAME = lazy_pattern(r"tab(?!l)", re.IGNORECASE)
_LONGEST_LABEL = 60


def note_tab_labels(draft: Draft) -> None:
    for labels, panels in _sets(draft.document, draft.classes, draft.roles):
        texts = [single_line(label.remove("svg").text) for label in labels]
        if len(panels) > 1 and len(labels) == len(panels) and all(0 < len(text) <= _LONGEST_LABEL for text in texts):
            for label, panel, text in zip(labels, panels, texts, strict=True):
                panel.attrs[TAB_LABEL] = text
                label.attrs[TAB_CONTROL] = ""
            draft.has_tabs = True


def _sets(document: Document, classes: Classes, roles: Roles) -> Iterator[tuple[list[Element], list[Element]]]:
    for name in classes.among(_PLAIN_SETS):
        for tabs in classes.named(name):
            labels, panels = (
                [found for found in tabs.select(selector) if found.closest(f".{name}") == tabs]
                for selector in _PLAIN_SETS[name]
            )
            yield labels, panels
    for name in classes.among(_PLAIN_PANELS):
        yield from _plain_sets(classes.named(name))
    yield from filter(None, map(_linked_set, document.select("ul + div[id]")))
    bars = dict.fromkeys((*filter(in_page, roles["tablist"]), *classes.named("nav-tabs")))
    if not bars:
        return
    panels = document.select("[role=tabpanel],.tab-pane")
    by_id = {panel.attr("id"): panel for panel in panels}
    by_parent = _by_parent(panels)
    for bar in bars:
        labels = bar.select("[role=tab]") or bar.select("a,button")
        targets = (
            label.attr("aria-controls") or label.attr("data-bs-target") or label.attr("href") for label in labels
        )
        named = [by_id[name] for target in targets if (name := (target or "").lstrip("#")) and name in by_id]
        yield labels, named or by_parent.get(_holder_after(bar), [])


def _plain_sets(panels: list[Element]) -> Iterator[tuple[list[Element], list[Element]]]:
    """Panels side by side, with as many labels just before them or before their wrapper."""
    for holder, group in _by_parent(panels).items():
        if len(group) < 2 or not isinstance(holder, Element):
            continue
        before = list(islice((node for node in group[0].previous_siblings if isinstance(node, Element)), len(group)))
        if before and all(node.tag == "button" for node in before):
            yield before[::-1], group
            continue
        bar = before[0] if before else holder.find(axis=Axis.PREVIOUS_SIBLINGS)
        if bar is not None and "tab" in (names_of(bar) + names_of(holder)).lower():
            yield bar.select("li") or bar.select("a,button,label"), group


def _linked_set(first: Element) -> tuple[list[Element], list[Element]] | None:
    """jQuery UI's markup before its script has run: a list of links to the boxes that follow it."""
    bar, holder = first.find(axis=Axis.PREVIOUS_SIBLINGS), parent_of(first)
    if bar is None or holder is None or not _TAB_NAME.search(" ".join(map(names_of, (holder, bar, first)))):
        return None
    links = bar.select("a")
    panels = list(islice((node for node in bar.next_siblings if isinstance(node, Element)), len(links)))
    return (links, panels) if [link.attr("href") for link in links] == [f"#{p.attr('id')}" for p in panels] else None


def _by_parent(panels: list[Element]) -> dict[object, list[Element]]:
    groups: dict[object, list[Element]] = {}
    for panel in panels:
        groups.setdefault(panel.parent, []).append(panel)
    return groups


def _holder_after(bar: Element) -> object:
    """Without ids, the panels are the nearest ones after the row of labels."""
    for near in lineage(bar, 2):
        following = near.find(axis=Axis.NEXT_SIBLINGS)
        if following is not None:
            panel = following if following.attr("role") == "tabpanel" else following.select_one("[role=tabpanel]")
            return panel.parent if panel else None
    return None


def write_tab_labels(draft: Draft) -> None:
    panels = draft.root.select(f"[{TAB_LABEL}]") if draft.has_tabs else []
    if panels:
        draft.root.remove(f"[{TAB_CONTROL}]")
    for panel in panels:
        label, text = single_line(panel.attr(TAB_LABEL) or ""), panel.text.strip()
        if text and (panel.select_one("pre") or not text.startswith(label)):
            panel.insert(0, make("p", make("strong", label)))
