"""The requests of one render. Each goes through the engine's guard, and none can fail the read by failing itself."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import replace

import aiohttp
from aiohttp import web

from fetchwell.convert import download_cap
from fetchwell.convert.sniffing import charset
from fetchwell.core.errors import BlockedHost, FetchError, TooLarge
from fetchwell.core.limits import (
    DEFAULT_MAX_BYTES,
    MAX_DOCUMENT_BYTES,
    MAX_RENDER_BYTES,
    MAX_RENDER_REQUESTS,
    MAX_RESOURCE_BYTES,
    MB,
)
from fetchwell.core.models import media_type
from fetchwell.core.notices import Notice
from fetchwell.engine.browser import messages
from fetchwell.engine.browser.rendering import is_html
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request, new_request
from fetchwell.net.network import Network
from fetchwell.net.receiving import headers_of
from fetchwell.net.urls import Url

_ENDS_A_STREAM = TooLarge, OSError, aiohttp.ClientError
_OVER_LIMITS = Notice(
    "render_limits",
    (
        f"The page asked for more than a render may download ({MAX_RENDER_REQUESTS} requests, "
        f"{MAX_RENDER_BYTES // MB} MB in all, {MAX_RESOURCE_BYTES // MB} MB each)."
    ),
)


class Traffic:
    def __init__(self, network: Network, request: Request, reply: Reply, call: Call) -> None:
        """`request` led to `reply`, the page, which the browser is given without another download."""
        self._network = network
        self._call = call
        self._request = request
        self._login_origin = reply.url.origin if reply.is_logged_in else None
        self._document_origins = {reply.url.origin}
        self._unserved: Reply | None = _with_cookies_of_redirects(reply, call)
        self._requests = 0
        self._bytes = 0
        self._refused = 0
        self._over_limits = False
        self.documents: dict[str, Reply | FetchError] = {}
        """What came of each URL that the page or a frame went to."""
        self.pending = 0

    @property
    def notices(self) -> tuple[Notice, ...]:
        refused = Notice("requests_refused", f"The guard refused {self._refused} of the page's requests.")
        return (refused,) * bool(self._refused) + (_OVER_LIMITS,) * self._over_limits

    async def answer(self, asked: web.BaseRequest) -> web.StreamResponse:
        if (local := messages.local_answer(asked)) is not None:
            return local
        url = None
        try:
            url = messages.url_of(asked)
            if asked.headers.get("upgrade", "").lower() == "websocket":
                return await self._carry_socket(asked, url)
            if asked.headers.get("accept") == "text/event-stream":
                return await self._carry_events(asked, url)
            reply = await self._reply_to(asked, url)
        except FetchError as error:
            self._refused += isinstance(error, BlockedHost)
            if url and messages.is_navigation(asked):
                self.documents[url.href] = error
            return web.Response(status=502, text=" ")  # on a dropped connection, Chromium would send it again

        response = messages.response_head(reply.status, reply.headers)
        response.content_length = reply.body.size
        if messages.is_navigation(asked):
            self.documents[url.href] = reply
            if reply.body.size and not is_html(reply):
                return web.Response(text=" ", content_type="text/html")  # the engine converts it, not the browser
            if "html" not in media_type(reply.content_type):
                response.content_type, response.charset = "text/html", charset(reply.content_type)
        await response.prepare(asked)
        for chunk in reply.body.chunks():
            await response.write(chunk)
        return response

    async def _reply_to(self, asked: web.BaseRequest, url: Url) -> Reply:
        navigation = messages.is_navigation(asked)
        if navigation and (page := self._unserved):
            self._unserved = None
            if page.url.href == url.href:
                return page
        async with self._admitted(asked, url) as (request, call):
            if navigation:
                request = replace(request, max_bytes=MAX_DOCUMENT_BYTES, cap_by_content=download_cap)
            reply = await self._network.hop(replace(request, spills=True, meter=self._spend), call)
        if reply.status >= 400:
            self._spend(reply.body.size)  # an error's short body is not metered
        elif reply.truncated and not navigation:
            raise self._too_much()
        return reply

    @asynccontextmanager
    async def _admitted(self, asked: web.BaseRequest, url: Url) -> AsyncIterator[tuple[Request, Call]]:
        """The request to send, which is pending until the block ends."""
        self._call.policy.check_host(url.host)
        self._requests += 1
        if self._requests > MAX_RENDER_REQUESTS or self._bytes >= MAX_RENDER_BYTES:
            raise self._too_much()
        try:
            body = await asked.clone(client_max_size=DEFAULT_MAX_BYTES).read() if asked.body_exists else None
        except web.HTTPRequestEntityTooLarge:
            raise self._too_much() from None
        self._spend(len(body or b""))

        headers = messages.with_callers_headers(messages.headers_to_send(asked.headers, url), url, self._request)
        request = new_request(url, asked.method, headers, body, MAX_RESOURCE_BYTES)
        request.is_diverted = not self._is_logged_in(asked, url)
        if messages.is_navigation(asked):
            self._document_origins.add(url.origin)
        # A call of its own: the page's failures must spend none of the read's retries, and open no breaker.
        read = self._call
        call = Call(
            read.policy,
            read.timeout_secs,
            caller=read.caller,
            cached=read.cached,
            fresh=read.fresh,
            max_age=read.max_age,
            breaker=False,
        )
        self.pending += 1
        try:
            if self._network.robots:
                await self._network.robots.check(url, call)
            yield request, call
        finally:
            self.pending -= 1

    def _is_logged_in(self, asked: web.BaseRequest, url: Url) -> bool:
        """The browser knows nothing of the operator's credentials, so it would let any origin read what they open."""
        if url.origin != self._login_origin:
            return False
        is_own = messages.is_from_own_origin(asked.headers, url)
        return self._document_origins == {url.origin} if is_own is None else is_own

    async def _carry_events(self, asked: web.BaseRequest, url: Url) -> web.StreamResponse:
        async with self._admitted(asked, url) as (request, call):
            request.headers["accept-encoding"] = "identity"
            site = await self._network.stream(request, call)
        headers, chunks = headers_of(site), self._metered(site.content)
        if redactor := self._network.redactor_for(url):
            headers, chunks = redactor.result(headers), redactor.lines(chunks)
        page = messages.response_head(site.status, headers)
        with closing(site), suppress(*_ENDS_A_STREAM):
            await page.prepare(asked)
            async for data in chunks:
                await page.write(data)
        return page

    async def _metered(self, stream: aiohttp.StreamReader) -> AsyncIterator[bytes]:
        async for data in stream.iter_any():
            self._spend(len(data))
            yield data

    async def _carry_socket(self, asked: web.BaseRequest, url: Url) -> web.WebSocketResponse:
        offered = [
            name for part in asked.headers.get("sec-websocket-protocol", "").split(",") if (name := part.strip())
        ]
        async with self._admitted(asked, url) as (request, call):
            site = await self._network.websocket(request, call, offered)
        page = web.WebSocketResponse(
            protocols=[site.protocol] if site.protocol else (), compress=False, max_msg_size=DEFAULT_MAX_BYTES
        )
        relays = []
        try:
            await page.prepare(asked)
            relays = [
                asyncio.create_task(self._relay(site, page, url)),
                asyncio.create_task(self._relay(page, site, url)),
            ]
            await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED)
            return page
        finally:
            for relay in relays:
                relay.cancel()
            await site.close()

    async def _relay(
        self,
        source: aiohttp.ClientWebSocketResponse | web.WebSocketResponse,
        target: aiohttp.ClientWebSocketResponse | web.WebSocketResponse,
        url: Url,
    ) -> None:
        redactor = self._network.redactor_for(url)
        with suppress(*_ENDS_A_STREAM):
            async for message in source:
                if message.type not in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                    return
                data = message.data.encode() if isinstance(message.data, str) else message.data
                self._spend(len(data))
                await target.send_frame(redactor.data(data) if redactor else data, message.type)

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_RENDER_BYTES:
            raise self._too_much()

    def _too_much(self) -> TooLarge:
        self._over_limits = True
        return TooLarge(_OVER_LIMITS)


def _with_cookies_of_redirects(reply: Reply, call: Call) -> Reply:
    """The browser did not see the redirects that led to the page, so the page sets their cookies."""
    earlier = call.chain.with_cookies(Request(reply.url, "GET", {})).headers.get("cookie")
    if not earlier:
        return reply
    cookies = [f"{pair}; Path=/" for pair in earlier.split("; ")] + reply.headers.get("set-cookie", "").splitlines()
    return replace(reply, headers=reply.headers | {"set-cookie": "\n".join(cookies)})
