"""The HTTP cache, one hop at a time.

It never holds a cut or redacted body, or the answer to a request with credentials, and its keys include the policy.
"""

import hashlib
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from fetchwell.core.errors import InvalidUrl
from fetchwell.net import freshness
from fetchwell.net.body import Body
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.negotiation import OUR_ACCEPTS
from fetchwell.net.stores import CacheEntry, Store
from fetchwell.net.urls import Url, parse_url

Send = Callable[[Request, Call], Awaitable[Reply]]

_STORED_STATUSES = frozenset({200, 203, 204, 301, 302, 303, 307, 308})
# Under a URL's own key, an entry with this status names the request headers that pick among its variants.
_VARIANTS = 0
# Under a key that all policies share, an entry with this status voids whatever was asked for before it.
_CHANGED = 1


class Cache:
    def __init__(self, store: Store, *, keep_secs: float, default_headers: Mapping[str, str], route: str) -> None:
        """`keep_secs` overrides what sites say. `route` names whatever else decides what a URL gives us."""
        self._store = store
        self._keep_secs = keep_secs
        self._default_headers = default_headers
        self._route = route

    async def close(self) -> None:
        await self._store.close()

    async def send(self, request: Request, call: Call, send: Send) -> Reply:
        if not request.is_safe:
            return await self._send_write(request, call, send)
        asked = freshness.directives(request.headers)
        if (
            request.method != "GET"
            or request.has_credentials
            or request.body
            or "range" in request.headers
            or "no-store" in asked
        ):
            return await send(request, call)

        key = self._key(request, call)
        first = entry = await self._store.get(key)
        if first and first.status == _VARIANTS:
            entry = await self._store.get(self._variant_key(key, first, request))
        if call.fresh:
            await self._void(request.url)  # or a slower download that began earlier would replace this one
        if entry and (call.fresh or await self._is_void(entry, request.url)):
            entry = None
        must_ask = "no-cache" in asked or "max-age" in asked or "pragma" in request.headers
        if entry and not must_ask and self._is_usable(entry, call):
            return _served(entry, request)

        conditions = freshness.validators(entry.headers) if entry else {}
        asked_at = time.time()
        reply = await send(replace(request, headers=request.headers | conditions), call)
        if entry and conditions and reply.status == 304:
            entry = CacheEntry(entry.status, freshness.revalidated(entry.headers, reply.headers), asked_at, entry.body)
            await self._keep(key, first, request, entry)
            return _served(entry, request)
        if reply.status in _STORED_STATUSES and not (reply.truncated or reply.is_redacted):
            await self._keep(key, first, request, CacheEntry(reply.status, reply.headers, asked_at, reply.body))
        elif first and reply.status < 500:
            await self._store.delete(key)
        return reply

    async def _send_write(self, request: Request, call: Call, send: Send) -> Reply:
        """RFC 9111, 4.4. A write that failed may have had its effect too."""
        try:
            reply = await send(request, call)
        finally:
            await self._void(request.url)
        for name in reply.headers.keys() & {"location", "content-location"}:
            with suppress(InvalidUrl):
                if (named := parse_url(reply.headers[name], request.url)).origin == request.url.origin:
                    await self._void(named)
        return reply

    async def _void(self, url: Url) -> None:
        await self._store.put(_digest(url.href), CacheEntry(_CHANGED, {}, time.time(), Body()))

    async def _is_void(self, entry: CacheEntry, url: Url) -> bool:
        change = await self._store.get(_digest(url.href))
        return change is not None and entry.received_at < change.received_at

    def _is_usable(self, entry: CacheEntry, call: Call) -> bool:
        by_site = freshness.fresh_for(entry.headers, entry.received_at)
        usable_for = min(max(by_site, self._keep_secs, call.accepts_age), call.max_age)
        return 0 <= time.time() - entry.received_at < usable_for

    async def _keep(self, key: str, first: CacheEntry | None, request: Request, entry: CacheEntry) -> None:
        names = freshness.varies_by(entry.headers)
        overridden = self._keep_secs > 0 and (entry.status < 300 or "set-cookie" not in entry.headers)
        if not overridden and ("*" in names or not freshness.may_store(entry.headers)):
            if first:
                await self._store.delete(key)
            return
        if names:
            variants = {"vary": ",".join(names)}
            if not (first and first.status == _VARIANTS and first.headers == variants):
                first = CacheEntry(_VARIANTS, variants, time.time(), Body())
                await self._store.put(key, first)
            key = self._variant_key(key, first, request)
        headers = {name: value for name, value in entry.headers.items() if name != "set-cookie"}
        if not freshness.may_store(entry.headers):
            headers["cache-control"] = "no-cache"  # kept on this operator's word, which other processes do not share
        await self._store.put(key, replace(entry, headers=headers))

    def _key(self, request: Request, call: Call) -> str:
        # Sites that obey these headers often forget to name them in Vary.
        sent = {**self._default_headers, **request.headers}
        accept = None if sent["accept"] in (*OUR_ACCEPTS, self._default_headers["accept"]) else sent["accept"]
        chosen = (accept, sent.get("accept-language"), sent["user-agent"])
        return _digest(call.policy, self._route, request.url.href, chosen)

    def _variant_key(self, key: str, variants: CacheEntry, request: Request) -> str:
        sent = {**self._default_headers, **request.headers}
        # With the time in the key, dropping the URL's own entry drops every variant for good.
        return _digest(key, variants.received_at, *map(sent.get, variants.headers["vary"].split(",")))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _served(entry: CacheEntry, request: Request) -> Reply:
    truncated = entry.body.size > request.max_bytes
    body = Body(entry.body.read()[: request.max_bytes]) if truncated else entry.body
    return Reply(request.url, entry.status, dict(entry.headers), body, truncated)
