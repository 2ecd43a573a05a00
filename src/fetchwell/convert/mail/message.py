"""A mail as its reader shows it: who wrote to whom, the text once, and then each attachment."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from itertools import groupby

from fetchwell.convert import convert
from fetchwell.convert.attachments import Attachments
from fetchwell.convert.data.text import prose
from fetchwell.convert.mail import mime
from fetchwell.convert.nested import inside
from fetchwell.convert.text.characters import visible_text
from fetchwell.convert.text.markup import escape_inline
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")
_OWN_PICTURE = re.compile(r"!\[(?:[^][\\]|\\.)*+\]\(cid:[^()]*+\)")
_BRACKETED_ADDRESS = re.compile(r"<([^<>\s]++)>")
_QUOTE_MARKS = re.compile(r"^(?:> ?)++", re.MULTILINE)
_DEEPEST_QUOTE = 8
_LOCKED = Notice("locked", "The message is encrypted, and only its recipient's key opens it.")


class MailWriter:
    def __init__(self, source: Source, style: Style) -> None:
        self._source, self._style = source, replace(style, full_page=True, pages=None)
        self.attachments = Attachments(source, self._style)
        self.notices: list[Notice] = []
        self.truncated = False

    def markdown(self, messages: list[Message], level: int = 1) -> str:
        return "\n\n".join(block for message in messages for block in self._blocks(message, level) if block)

    def _blocks(self, message: Message, level: int) -> Iterator[str]:
        if subject := mime.header(message, "subject"):
            yield f"{'#' * min(level, 6)} {escape_inline(subject)}"
        fields = ((name, mime.header(message, name)) for name in ("From", "To", "Cc", "Date"))
        lines = (f"- {name}: " + _BRACKETED_ADDRESS.sub(r"(\1)", value) for name, value in fields if value)
        yield "\n".join(map(escape_inline, lines))
        attachments: list[Message] = []
        yield self._body(message, attachments)
        for attachment in attachments:
            yield self._attachment(attachment, level + 1)

    def _body(self, part: Message, attachments: list[Message]) -> str:
        """The text of a part. What is not text goes to `attachments`."""
        kind, subtype, parts = part.get_content_type(), part.get_content_subtype(), mime.subparts(part)
        if kind == "multipart/encrypted" or part.get_param("smime-type") == "enveloped-data":
            raise NoContent(_LOCKED)
        if kind == "multipart/alternative" and parts:
            return self._best(parts, attachments)
        if part.get_content_maintype() == "multipart" and parts:
            return "\n\n".join(filter(None, [self._body(each, attachments) for each in parts]))
        is_file = part.get_content_disposition() == "attachment" or mime.file_name(part)
        if not is_file and (kind in ("text/plain", "text/html") or kind.startswith("multipart/")):
            return self._text(part)
        is_illustration = kind.startswith("image/") and "content-id" in part
        if subtype not in _SIGNATURES and not (is_illustration and part.get_content_disposition() != "attachment"):
            attachments.append(part)
        return ""

    def _best(self, alternatives: list[Message], attachments: list[Message]) -> str:
        """The last is the richest, and is the one that people see."""
        for part in reversed(alternatives):
            if text := self._body(part, attachments):
                return text
        return ""

    def _text(self, part: Message) -> str:
        text = mime.text_of(part)
        is_html = part.get_content_subtype() == "html"
        if not is_html and (self._style.selector, self._style.exclude) == (None, None):
            return _plain(visible_text(text))
        with suppress(NoContent):
            html = inside(self._source, f"<html>{text}" if is_html else text, part.get_content_type())
            page = convert(html, self._style)
            self.notices += page.notices
            self.truncated |= page.truncated
            return _OWN_PICTURE.sub("", page.markdown).strip()
        return ""

    def _attachment(self, part: Message, level: int) -> str:
        name = mime.file_name(part) or part.get_content_type()
        if part.is_multipart():  # a forwarded message
            return self.attachments.part(name, lambda: self.markdown(mime.subparts(part), level + 1), level)
        return self.attachments.file(name, mime.content(part), mime.content_type(part), level)


def _plain(text: str) -> str:
    """Quoted lines become a block quote, and the rest reads as any plain text."""
    blocks = []
    for depth, lines in groupby(text.split("\n"), _quote_depth):
        block = prose(_QUOTE_MARKS.sub("", "\n".join(lines)))
        blocks += ["\n".join(("> " * depth + line).rstrip() for line in block.split("\n"))] if block else []
    return "\n\n".join(blocks)


def _quote_depth(line: str) -> int:
    return min(marks[0].count(">"), _DEEPEST_QUOTE) if (marks := _QUOTE_MARKS.match(line)) else 0
