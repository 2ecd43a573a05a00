"""Another address that a converter asks for. It is fetched as a redirect is, and the converter decides if it fails."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from fetchwell.core.errors import FetchError, SecondUrl
from fetchwell.core.models import Source
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.network import Network

T = TypeVar("T")
Fetched = dict[str, Source | None]

_SHARE_OF_TIME = 0.8
"""The rest is kept for answering from the first page."""


async def with_second_urls(
    network: Network, request: Request, reply: Reply, call: Call, convert: Callable[[Fetched], Awaitable[T]]
) -> T:
    """Run `convert` on `reply` until it asks for nothing more. `second_source` bounds how often it asks."""
    fetched: Fetched = {}
    while True:
        try:
            return await convert(fetched)
        except SecondUrl as wanted:
            fetched = fetched | {wanted.target: await _fetch(network, request, reply, wanted.target, call)}


async def _fetch(network: Network, request: Request, reply: Reply, target: str, call: Call) -> Source | None:
    try:
        async with asyncio.timeout(call.seconds_left * _SHARE_OF_TIME):
            asked = call.chain.follow(request, reply, target)
            second = await network.get(replace(asked, headers=asked.headers | {"accept": "*/*"}), call)
    except (FetchError, TimeoutError):
        return None
    try:
        is_cut = second.truncated or second.is_partial
        return Source(data=second.body.read(), url=second.url.href, content_type=second.content_type, truncated=is_cut)
    finally:
        second.body.release()
