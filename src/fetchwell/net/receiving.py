"""From aiohttp's response to a Reply: its headers, and its body up to the cap."""

import asyncio
from urllib.parse import quote

import aiohttp

from fetchwell.core.limits import HEAD_BYTES
from fetchwell.net.body import Body
from fetchwell.net.codings import DamagedCoding, Decoder
from fetchwell.net.messages import Reply, Request, add_header

_ERROR_BODY_BYTES = 64 * 1024
_ERROR_BODY_SECS = 1
_PIECES_PER_TURN = 16
_ASCII = bytes(range(128))


async def receive(request: Request, response: aiohttp.ClientResponse) -> Reply:
    reply = Reply(request.url, response.status, headers_of(response), Body(spills=request.spills))
    if reply.status >= 400:
        # The status is the answer. Its body is a courtesy, not worth waiting or failing for.
        try:
            async with asyncio.timeout(_ERROR_BODY_SECS):
                await _read_body(response.content, reply, Request(request.url, "", {}, max_bytes=_ERROR_BODY_BYTES))
        except (TimeoutError, aiohttp.ClientError, DamagedCoding):
            reply.truncated = True
    elif reply.location is None:
        try:
            await _read_body(response.content, reply, request)
        except BaseException:
            reply.body.release()
            raise
    return reply


def headers_of(response: aiohttp.ClientResponse) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in response.raw_headers:
        name = raw_name.decode("latin-1").lower()
        if name == "location":
            headers.setdefault(name, quote(raw_value, safe=_ASCII))  # the bytes are the address, in any charset
        else:
            try:
                value = raw_value.decode()
            except UnicodeDecodeError:
                value = raw_value.decode("latin-1")
            add_header(headers, name, value)
    return headers


async def _read_body(stream: aiohttp.StreamReader, reply: Reply, request: Request) -> None:
    body, cap, cap_by_content = reply.body, request.max_bytes, request.cap_by_content
    decoder = Decoder(coding) if (coding := reply.headers.get("content-encoding")) else None
    while data := await stream.readany():
        for count, piece in enumerate(decoder.decode(data) if decoder else (data,), 1):
            if request.meter:
                request.meter(len(piece))
            if cap_by_content and body.size >= HEAD_BYTES:
                cap, cap_by_content = min(cap, cap_by_content(body.head, reply.content_type, reply.url.href)), None
                length = reply.headers.get("content-length", "")
                if cap == request.max_bytes and not decoder and length.isdecimal() and int(length) > cap:
                    cap = body.size
            if body.size + len(piece) > cap:
                body.write(piece[: cap - body.size])
                reply.truncated = True
                return
            body.write(piece)
            if count % _PIECES_PER_TURN == 0:
                await asyncio.sleep(0)
        if decoder and decoder.is_done:
            break
    if decoder and not decoder.is_whole:
        raise aiohttp.ClientPayloadError
