"""Request bodies in, replies out."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Send

from fetchwell.core.errors import FetchError, InvalidRequest, quoted
from fetchwell.core.limits import MB
from fetchwell.core.notices import Spelling
from fetchwell.service.errors import ClientCanceled, RateLimited
from fetchwell.service.options import as_field
from fetchwell.tools.encoding import as_utf8

MAX_BODY_BYTES = MB
BODY_SECS = 10
_PIECE_BYTES = 256 * 1024


async def receive_body(receive: Receive) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECS):
            while (message := await receive())["type"] == "http.request":
                body += message["body"]
                if len(body) > MAX_BODY_BYTES:
                    raise InvalidRequest(f"The request body is over the limit of {MAX_BODY_BYTES // MB} MB.")
                if not message["more_body"]:
                    return bytes(body)
    except TimeoutError:
        raise ClientCanceled(f"The request body did not arrive within {BODY_SECS} s.") from None
    raise ClientCanceled("The client left before it had sent its request.")


def parse_fields(body: bytes, *strings: str) -> dict[str, Any]:
    """A JSON object that has these string fields."""
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise InvalidRequest("The request body is not valid JSON.") from None
    if not isinstance(fields, dict):
        raise InvalidRequest("The request body must be a JSON object.")
    for name in strings:
        if not isinstance(fields.get(name), str):
            raise InvalidRequest(f"{name} must be a string." if name in fields else f"{name} is required.")
    return fields


def refuse_others(fields: Mapping[str, Any], known: Sequence[str]) -> None:
    if unknown := [name for name in fields if name not in known]:
        raise InvalidRequest(f"{quoted(unknown[0], 40)} is not a field of this request. It takes: {', '.join(known)}.")


def json_reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(as_utf8(value), status, headers, "application/json")


def error_body(kind: str, message: str, **more: str) -> dict[str, Any]:
    return {"error": {"message": message, "type": kind, "code": kind, **more}}


def error_reply(error: FetchError, spell: Spelling = as_field, **more: str) -> Response:
    status, kind = error.service_error
    return json_reply(error_body(kind, error.notice.worded(spell), **more), status, error_headers(error))


def error_headers(error: FetchError) -> Mapping[str, str]:
    return error.headers if isinstance(error, RateLimited) else {}


async def send_reply(reply: Response, send: Send) -> None:
    """Piece by piece, so that this returns only when the client has taken nearly all of it."""
    await send({"type": "http.response.start", "status": reply.status_code, "headers": reply.raw_headers})
    size = len(reply.body)
    for start in range(0, size or 1, _PIECE_BYTES):
        end = start + _PIECE_BYTES
        await send({"type": "http.response.body", "body": reply.body[start:end], "more_body": end < size})
