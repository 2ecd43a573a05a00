"""Download to a file. Nothing is kept of a body that is not the whole file."""

import asyncio
import threading
from dataclasses import replace

from fetchwell.core.errors import TooLarge, UpstreamFailed
from fetchwell.core.models import Saved
from fetchwell.net.call import Call
from fetchwell.net.messages import Request
from fetchwell.net.network import Network
from fetchwell.system.files import Target
from fetchwell.system.threads import on_own_thread


async def save(network: Network, request: Request, call: Call, target: Target) -> Saved:
    target.check()  # before a download that would be wasted
    async with call:
        reply = await network.get(replace(request, spills=True), call)
    if reply.truncated:
        reply.body.release()
        raise TooLarge(f"The file is over the limit of {request.max_bytes:,} bytes, so nothing was saved.")
    if reply.status >= 300 or reply.is_partial:
        message = f"{reply.url.host} answered HTTP {reply.status}, which is not a whole file, so nothing was saved."
        raise UpstreamFailed(message, status=reply.status)
    abandoned = threading.Event()
    writing = on_own_thread(lambda: target.write(reply.body.chunks(), wanted=lambda: not abandoned.is_set()))
    try:
        sha256 = await asyncio.shield(writing)
    except asyncio.CancelledError:
        abandoned.set()
        await asyncio.wait([writing])  # the process may be about to end, and the draft must go first
        raise
    return Saved(
        path=str(target.path),
        size=reply.body.size,
        content_type=reply.content_type,
        sha256=sha256,
        url=reply.url.href,
        redacted=reply.is_redacted,
    )
