"""A reply as callers see it: a Response, or the error that its status stands for."""

import html
import re

from fetchwell.core.errors import ClientError, UpstreamFailed, quoted
from fetchwell.core.models import Response, media_type
from fetchwell.net.messages import Reply, Request
from fetchwell.net.retries import retry_after

_MARKUP = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)[^>]*>?|<[^>]*>?", re.DOTALL | re.IGNORECASE)
_PREVIEW_CHARS = 500


def as_response(request: Request, reply: Reply) -> Response:
    return Response(
        status=reply.status,
        final_url=reply.url.href,
        headers=reply.headers,
        content_type=reply.content_type,
        truncated=reply.truncated or (reply.is_partial and "range" not in request.headers),
        body=reply.body.read(),
    )


def raise_for_status(reply: Reply) -> None:
    if reply.status < 400:
        return
    message = f"{reply.url.host} answered HTTP {reply.status}."
    if wait := reply.headers.get("retry-after"):
        message += f" Retry-After: {quoted(wait)}."
    text = reply.body.read().decode(errors="replace")
    if media_type(reply.content_type) == "text/html":
        text = html.unescape(_MARKUP.sub(" ", text))
    if text.strip():
        message += f" Its body begins: {quoted(text, _PREVIEW_CHARS)}"
    error = (ClientError if reply.status < 500 else UpstreamFailed)(message, status=reply.status)
    error.retry_after = retry_after(reply)
    raise error
