"""MHTML: a web page saved with its pictures and style sheets as one MIME message."""

import re
from dataclasses import replace
from email.message import Message
from html import escape

from fetchwell.convert import convert
from fetchwell.convert.html.parsing import source_text
from fetchwell.convert.mail import mime
from fetchwell.convert.nested import inside
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style

_SHEET_LINK = re.compile(r'<link\b[^<>]*?\bhref="(cid:[^"<>]*+)"([^<>]*+)>', re.IGNORECASE)
_FRAME = re.compile(r'(<iframe\b[^<>]*?\s)src="([^"<>]*+)"', re.IGNORECASE)


def saved_page(message: Message) -> Message | None:
    """The page, if the message is one. Mail has a sender or a recipient."""
    if "@" in mime.header(message, "from") or "to" in message:
        return None
    parts = mime.subparts(message) if message.get_content_type() == "multipart/related" else [message]
    pages = [part for part in parts if part.get_content_subtype() in ("html", "xhtml+xml")]
    named = [part for part in pages if part.get("content-id", "") == message.get_param("start")]
    return next(iter(named or pages), None)


def convert_archive(message: Message, root: Message, source: Source, style: Style) -> Page:
    part = inside(source, mime.content(root), mime.content_type(root))
    address = mime.header(root, "content-location") or mime.header(message, "snapshot-content-location")
    url = address if address.startswith(("http://", "https://")) else None
    page = convert(replace(part, data=_with_own_parts(source_text(part), message, root), url=url), style)
    return replace(page, url=source.url, canonical_url=page.canonical_url or url)


def _with_own_parts(html: str, message: Message, root: Message) -> str:
    """Each frame is a part of its own. Every part is put back once at most."""
    parts = [part for part in mime.subparts(message) if part is not root]
    sheets = {part.get("content-location"): part for part in parts if part.get_content_subtype() == "css"}
    frames = {_reference(part): part for part in parts if part.get_content_subtype() == "html"}

    def inlined(frame: re.Match[str]) -> str:
        if (part := frames.pop(frame[2], None)) is None:
            return frame[0]
        return f'{frame[1]}srcdoc="{escape(_with_styles(mime.text_of(part), sheets))}"'

    return _FRAME.sub(inlined, _with_styles(html, sheets))


def _reference(part: Message) -> str:
    name = part.get("content-id", "").strip("<>")
    return f"cid:{name}" if name else part.get("content-location", "")


def _with_styles(html: str, sheets: dict[str | None, Message]) -> str:
    """Chromium moves each <style> to a part of its own, and those rules say what is hidden."""

    def inlined(link: re.Match[str]) -> str:
        if (sheet := sheets.pop(link[1], None)) is None:
            return link[0]
        rules = mime.text_of(sheet).replace("</", "<\\/")
        return f"<style{link[2].rstrip('/')}>{rules}</style>"

    return _SHEET_LINK.sub(inlined, html)
