"""URL to Page: download, convert, follow a meta refresh, and render if the page needs it."""

import sys
from collections.abc import Hashable
from dataclasses import replace
from typing import get_args

from cachetools import TTLCache

from fetchwell.browser import Browser
from fetchwell.convert import download_cap
from fetchwell.errors import InvalidRequest, MetaRefresh, ScriptShell
from fetchwell.flights import Flights
from fetchwell.limits import COPIES_BYTES, COPY_SECS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, MB
from fetchwell.models import Page, Render, Source, Style
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request, new_request
from fetchwell.net.network import Network
from fetchwell.net.urls import Url
from fetchwell.workers import Converter

_ACCEPT_HTML = "text/html, application/xhtml+xml;q=0.9, */*;q=0.8"
_ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8"
_HEAVY_BYTES = MB


class Reader:
    def __init__(self, network: Network, converter: Converter, browser: Browser) -> None:
        self._network = network
        self._converter = converter
        self._browser = browser
        self._under_way: Flights[Page] = Flights()
        self._copies: TTLCache[Hashable, Page] = TTLCache(COPIES_BYTES, COPY_SECS, getsizeof=_size_of)

    async def read(self, url: Url, style: Style, render: Render, call: Call) -> Page:
        """A call that accepts some age gets the copy that its caller read last, so that offsets into it hold."""
        if render not in get_args(Render):
            raise InvalidRequest(f"render must be one of {', '.join(get_args(Render))}.")
        route = url.fragment if url.fragment.startswith(("/", "!")) else ""  # an app's view, not a place in the page
        key = (call.policy, call.caller, url.href, route, url.credentials, style, render)
        if call.accepts_age and not call.fresh and (copy := self._copies.get(key)):
            return copy
        page = await self._under_way.share(
            (key, call.timeout_secs, call.fresh, call.accepts_age), lambda: self._read(url, style, render, call)
        )
        self._copies.pop(key, None)
        if url.credentials is None and _size_of(page) <= COPIES_BYTES:
            self._copies[key] = page
        return page

    async def _read(self, url: Url, style: Style, render: Render, call: Call) -> Page:
        needs_html = style.selector or style.full_page or style.keep_html or render == "always"
        request = new_request(url, headers={"accept": _ACCEPT_HTML if needs_html else _ACCEPT_MARKDOWN})
        request = replace(request, max_bytes=MAX_DOCUMENT_BYTES, cap_by_content=download_cap, spills=True)
        async with call:
            return await self._follow(request, style, render, call)

    async def _follow(self, request: Request, style: Style, render: Render, call: Call) -> Page:
        while True:
            reply = await self._network.get(request, call)
            if render == "always" and "html" in reply.media_type:
                return await self._render(reply, style, call)
            try:
                return await self._convert(reply, style, call)
            except MetaRefresh as refresh:
                request = call.chain.follow(request, reply, refresh.target)
            except ScriptShell:
                if render == "never":
                    raise
                return await self._render(reply, style, call)

    async def _convert(self, reply: Reply, style: Style, call: Call) -> Page:
        def load() -> Source:
            data = reply.body.read()
            return Source(data=data, url=reply.url.href, content_type=reply.content_type, truncated=reply.truncated)

        is_document = download_cap(reply.body.head, reply.content_type) > MAX_TEXT_BYTES
        heavy = is_document or reply.body.size > _HEAVY_BYTES
        page = await self._converter.convert(load, style, heavy=heavy, caller=call.caller)
        return replace(page, status=reply.status)

    async def _render(self, reply: Reply, style: Style, call: Call) -> Page:
        source = await self._browser.render(reply, call)
        heavy = len(source.data) > _HEAVY_BYTES
        page = await self._converter.convert(lambda: source, style, heavy=heavy, caller=call.caller)
        return replace(page, status=reply.status, rendered=True)


def _size_of(page: Page) -> int:
    return sys.getsizeof(page.markdown) + sys.getsizeof(page.html) + 150 * len(page.anchors) + 2048
