"""URL to Page: download, convert, follow a meta refresh, and render if the page needs it."""

import sys
from collections.abc import Hashable
from dataclasses import replace
from typing import get_args

from cachetools import TTLCache

from fetchwell.convert import download_cap
from fetchwell.core.errors import InvalidRequest, MetaRefresh, NoContent, ScriptShell
from fetchwell.core.limits import COPIES_BYTES, COPY_SECS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, MB
from fetchwell.core.models import Page, Render, Source, Style
from fetchwell.engine.browser import Browser
from fetchwell.engine.browser.finding import NoBrowser
from fetchwell.engine.browser.rendering import Rendering, is_html
from fetchwell.engine.workers.converters import Converter
from fetchwell.net.body import Body
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request, new_request
from fetchwell.net.network import Network
from fetchwell.net.urls import Url
from fetchwell.system.single_flight import SingleFlight

_ACCEPT_HTML = "text/html, application/xhtml+xml;q=0.9, */*;q=0.8"
_ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8"
_HEAVY_BYTES = MB
_HEAVY_HTML_BYTES = 4 * MB
_HEAVY_TAGS = 30_000


class Reader:
    def __init__(self, network: Network, converter: Converter, browser: Browser) -> None:
        self._network = network
        self.converter = converter
        self._browser = browser
        self._under_way: SingleFlight[Page] = SingleFlight()
        self._copies: TTLCache[Hashable, Page] = TTLCache(COPIES_BYTES, COPY_SECS, getsizeof=_size_of)

    async def read(self, url: Url, style: Style, render: Render, call: Call) -> Page:
        """A call that accepts some age gets the copy that its caller read last, so that offsets into it hold."""
        if render not in get_args(Render):
            raise InvalidRequest(f"render must be one of {', '.join(get_args(Render))}.")
        key = (call.policy, call.caller, url.href, url.credentials, style, render)
        # Scripts see the fragment, so it tells rendered copies apart. Other copies are filed under None.
        copy = self._copies.get((key, url.fragment)) or self._copies.get((key, None))
        if copy and call.accepts_age and not call.fresh:
            return copy
        page = await self._under_way.share(
            (key, url.fragment, call.timeout_secs, call.fresh, call.accepts_age),
            lambda: self._read(url, style, render, call),
        )
        for fragment in (url.fragment, None):
            self._copies.pop((key, fragment), None)
        if url.credentials is None and _size_of(page) <= COPIES_BYTES:
            self._copies[key, url.fragment if page.rendered else None] = page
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
            try:
                if page := await self._convert_unless_scripted(reply, style, render, call):
                    return page
                rendering = await self._browser.render(request, reply, call)
                reply = rendering.reply
                return await self._convert_rendering(rendering, style, call)
            except MetaRefresh as refresh:
                request = call.chain.follow(request, reply, refresh.target)
            except NoBrowser as missing:
                need = "Rendering was asked for" if render == "always" else "The page is empty until its scripts run"
                raise NoContent(f"{need}, and there is no browser. {missing}") from None
            finally:
                reply.body.release()

    async def _convert_unless_scripted(self, reply: Reply, style: Style, render: Render, call: Call) -> Page | None:
        if render == "always" and reply.body.size and is_html(reply):
            return None
        try:
            return await self._convert(reply, style, call)
        except ScriptShell:
            if render == "never":
                raise
            return None

    async def _convert(self, reply: Reply, style: Style, call: Call) -> Page:
        source = Source(data=b"", url=reply.url.href, content_type=reply.content_type, truncated=reply.truncated)
        body, heavy = reply.body, _is_heavy(reply)
        if reply.truncated and _is_document(reply):  # it will be refused, for which its start is enough
            body, heavy = Body(body.head), False
        page = await self.converter.convert(source, body, style, heavy=heavy, caller=call.caller)
        return replace(page, status=reply.status)

    async def _convert_rendering(self, rendering: Rendering, style: Style, call: Call) -> Page:
        reply, source, notices = rendering
        if source is None:
            return await self._convert(reply, style, call)
        heavy = len(source.data) > _HEAVY_BYTES
        try:
            page = await self.converter.convert(source, None, style, heavy=heavy, caller=call.caller)
        except MetaRefresh:
            raise
        except NoContent as error:
            cause = "It is still empty." if isinstance(error, ScriptShell) else str(error)
            raise NoContent(" ".join(("A browser ran the page's scripts.", cause, *notices))) from None
        return replace(page, status=reply.status, rendered=True, notices=page.notices + notices)


def _is_document(reply: Reply) -> bool:
    return download_cap(reply.body.head, reply.content_type) > MAX_TEXT_BYTES


def _is_heavy(reply: Reply) -> bool:
    """One web page in twenty is over 1 MB, but mostly script. It converts quickly, so it must not wait behind books."""
    body = reply.body
    if _is_document(reply) or body.size > _HEAVY_HTML_BYTES:
        return True
    if body.size <= _HEAVY_BYTES:
        return False
    return not is_html(reply) or sum(chunk.count(b"<") for chunk in body.chunks()) > _HEAVY_TAGS


def _size_of(page: Page) -> int:
    return sys.getsizeof(page.markdown) + sys.getsizeof(page.html) + 150 * len(page.anchors) + 2048
