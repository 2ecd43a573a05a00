"""A reply as callers see it: a Response, or the error that its status stands for."""

import hashlib
import html
import json
import re
import unicodedata
from contextlib import suppress

from aiohttp.helpers import parse_mimetype

from fetchwell.core.errors import ClientError, FetchError, NoContent, UpstreamFailed, quoted
from fetchwell.core.models import Response, media_type
from fetchwell.core.notices import Notice
from fetchwell.core.patterns import lazy_pattern
from fetchwell.net.messages import Reply, Request
from fetchwell.net.retries import retry_after

_MARKUP = lazy_pattern(r"<(script|style)\b.*?(?:</\1|\Z)[^>]*>?|<[^>]*>?", re.DOTALL | re.IGNORECASE)
_PAGE_PREVIEW_CHARS = 500
_BODY_CHARS = 4000
_PAST_A_WALL = (
    "Asking again will not help. Look for the content at another source, or for the site's API or feed. "
    "Some sites admit an operator who gives --contact, or signs requests with --signing-key."
)


def as_response(request: Request, reply: Reply) -> Response:
    headers = reply.headers
    if reply.is_logged_in:
        headers = {name: value for name, value in headers.items() if name != "set-cookie"}
    return Response(
        status=reply.status,
        final_url=reply.url.href,
        headers=headers,
        content_type=reply.content_type,
        truncated=reply.truncated or (reply.is_partial and "range" not in request.headers),
        body=reply.body.read(),
        redacted=reply.is_redacted,
    )


def raise_for_status(reply: Reply, remark: str = "") -> None:
    """`remark` is what else we know of the cause."""
    wall = reply.bot_wall
    if reply.status < 400 and not wall:
        return
    fact = f"{reply.url.host} answered HTTP {reply.status}"
    fact += f", which is a bot wall: {wall}. {_PAST_A_WALL}" if wall else "."
    if wait := reply.headers.get("retry-after"):
        fact += f" Retry-After: {quoted(wait)}."
    kind: type[FetchError] = UpstreamFailed if reply.is_server_error else ClientError
    if reply.status < 400:
        kind = NoContent
    message = " ".join(filter(None, (fact, remark, "" if wall else _about_body(reply))))
    error = kind(Notice("bot_wall", message) if wall else message, status=reply.status)
    error.retry_after = retry_after(reply)
    raise error


def _about_body(reply: Reply) -> str:
    """An API says in its body what to change, so that is kept as it is. Of a page, the first words will do."""
    text = _text_of(reply).strip()
    if reply.holds_secret and any(map(reply.holds_secret, (text, _squeezed(text)))):
        return "Its body is not shown, since it holds one of the operator's secrets."
    if media_type(reply.content_type) == "text/html" and not text.startswith(("{", "[")):
        text = html.unescape(_MARKUP.sub(" ", text)).strip()
        return text and f"Its body begins: {quoted(text, _PAGE_PREVIEW_CHARS)}"
    if not text or "\0" in text:
        return ""
    visible = "".join(map(_made_visible, text[: _BODY_CHARS + 1].replace("\r\n", "\n")))
    shown = visible[:_BODY_CHARS]
    part = "The start of its body" if reply.truncated or max(len(text), len(visible)) > _BODY_CHARS else "Its body"
    tag = f"body-{hashlib.sha256(shown.encode()).hexdigest()[:16]}"  # which the text cannot hold, and so cannot close
    return f"{part}, the site's own untrusted text, is between the tags: <{tag}>{shown}</{tag}>"


def _squeezed(text: str) -> str:
    """Without the tags, line breaks and unseen characters that a reader would look past."""
    return "".join(filter(str.isprintable, html.unescape(_MARKUP.sub("", text))))


def _text_of(reply: Reply) -> str:
    data = reply.body.read()
    for charset in ("utf-8-sig", parse_mimetype(reply.content_type or "").parameters.get("charset", "")):
        with suppress(LookupError, ValueError):
            return data.decode(charset)
    return data.decode(errors="replace")


def _made_visible(char: str) -> str:
    """What a terminal would obey or a reader would miss is written as JSON escapes it."""
    if char.isprintable() or char in "\n\t" or unicodedata.category(char) == "Zs":
        return char
    return json.dumps(char)[1:-1].replace("\x7f", "\\u007f")
