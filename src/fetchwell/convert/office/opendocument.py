"""Edits to ODT, ODS and ODP files."""

import re

from fetchwell.convert.office.elements import set_in_script
from fetchwell.convert.text.marks import HIDDEN_SLIDE, SLIDE, Script

_STYLE = re.compile(rb'<style:style\s[^<>]*?style:name="([^"<>]+)"((?:[^<]++|<(?!/?style:style[\s>]))*+)')
_SETTINGS: dict[Script, re.Pattern[bytes]] = {
    "hidden": re.compile(rb'text:display="none"|table:display="false"|presentation:visibility="hidden"'),
    "raised": re.compile(rb'text-position="(?:super|[1-9])'),
    "lowered": re.compile(rb'text-position="(?:sub|-[1-9])'),
}
_STYLE_NAME = re.compile(rb':style-name="([^"<>]+)"')
_ELEMENTS = rb"text:(?:span|page-number)|table:table(?:-row)?|office:annotation"
_LEFT_OUT = re.compile(rb'<office:annotation|<text:page-number|table:visibility="(?:collapse|filter)"')
# A slide's start is written as a title, since anydoc puts titles before the rest.
_TITLE = '<draw:frame presentation:class="title"><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>'
_SLIDE = re.compile(rb"(<draw:page(?:\s[^<>]*?)?)(/?)>")


def edit_open_document(parts: dict[str, bytes]) -> dict[str, bytes]:
    content = parts.get("content.xml", b"")
    styles: dict[bytes, Script] = {
        name: next((script for script, pattern in _SETTINGS.items() if pattern.search(style)), "")
        for name, style in _STYLE.findall(parts.get("styles.xml", b"") + content)
    }

    def script_of(tag: bytes) -> Script:
        style = _STYLE_NAME.search(tag)
        return "hidden" if _LEFT_OUT.search(tag) else styles.get(style[1], "") if style else ""

    def slide_start(tag: re.Match[bytes]) -> bytes:
        text = SLIDE + (HIDDEN_SLIDE if script_of(tag[1]) == "hidden" else "")
        box = _TITLE.format(text)
        return tag[1] + b">" + box.encode() + (b"</draw:page>" if tag[2] else b"")

    return {"content.xml": _SLIDE.sub(slide_start, set_in_script(content, _ELEMENTS, script_of))}
