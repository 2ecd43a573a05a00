"""HTML inside Markdown, judged by the same rules as a web page."""

import re
from functools import cached_property

from turbohtml import Element, parse, parse_fragment

from fetchwell.convert.html.pipeline import make_visible

ATTRIBUTES = r"""(?:[\s/](?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+)?"""
_OPENING = re.compile(rf"<[a-zA-Z][\w-]*+({ATTRIBUTES})>")
_MAY_HIDE = re.compile(r"hidden|popover|style|class|id\s*=", re.IGNORECASE)
_HAS_GROUND = re.compile(r"background[\w-]*\s*:|bgcolor", re.IGNORECASE)
_RAW_TEXT = ("script", "style", "template", "noscript", "iframe", "noembed", "noframes")
_VOID = ("img", "br", "hr", "input", "source", "meta", "link", "wbr", "col", "area", "embed")


class RawHtml:
    def __init__(self, text: str, prose: str) -> None:
        self._text, self._prose = text, prose
        self._never_closed: set[str] = set()

    def is_unseen(self, name: str, attributes: str) -> bool:
        return name in _RAW_TEXT or (bool(attributes) and attributes in self._hiding_attributes)

    def end_of(self, name: str, tag: re.Match[str]) -> int | None:
        """Where the element that `tag` opens ends, or None if nothing closes it."""
        if name in _VOID or (tag[0].endswith("/>") and name not in _RAW_TEXT and tag[0][1].isupper()):
            return tag.end()
        if name not in self._never_closed:
            depth = 1
            for found in re.compile(rf"<(/?){name}(?![\w-])[^<>]*+>", re.IGNORECASE).finditer(self._text, tag.end()):
                depth += -1 if found[1] else name not in _RAW_TEXT
                if not depth:
                    return found.end()
            self._never_closed.add(name)
        return None

    @cached_property
    def _hiding_attributes(self) -> set[str]:
        suspects = list({found for found in _OPENING.findall(self._prose) if _MAY_HIDE.search(found)})
        if not suspects:
            return set()
        sheets = re.findall(r"<style[^<>]*+>[^<]*+</style>", self._prose, re.IGNORECASE)
        # Each element is judged apart from those around it, so any background in the text may be the one behind it.
        ground = ' style="background:url(unknown)"' if _HAS_GROUND.search(self._prose) else ""
        probes = (
            f"<div{ground}><p data-probe={index}{suspect}>text</p></div>" for index, suspect in enumerate(suspects)
        )
        document = parse("".join((*sheets, *probes)))
        make_visible(document)
        shown = {probe.attr("data-probe") for probe in document.select("[data-probe]")}
        return {attributes for number, attributes in enumerate(suspects) if str(number) not in shown}


def element_of(attributes: str) -> Element:
    return parse_fragment(f"<p{attributes}>").select_one("p") or Element("p")
