"""URL to the whole Page: download, convert, follow a meta refresh, and render if the page needs it."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from fetchwell.convert import download_cap
from fetchwell.convert.sniffing import sniff
from fetchwell.convert.text.short_links import with_short_links
from fetchwell.core.errors import MetaRefresh, NoContent, ScriptShell, UpstreamFailed
from fetchwell.core.limits import COPIES_BYTES, COPY_SECS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, MB
from fetchwell.core.models import Need, Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Render, Style
from fetchwell.engine.browser import Browser
from fetchwell.engine.browser.finding import NoBrowser
from fetchwell.engine.browser.rendering import Rendering, is_html
from fetchwell.engine.copies import Copy
from fetchwell.engine.second_urls import Fetched, with_second_urls
from fetchwell.engine.workers.converter import Converter
from fetchwell.excerpt import Index, Part
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.negotiation import ACCEPT_HTML, ACCEPT_MARKDOWN
from fetchwell.net.network import Network
from fetchwell.net.urls import Url
from fetchwell.sites.fragments import chosen_by
from fetchwell.system.single_flight import SingleFlight
from fetchwell.system.threads import on_own_thread

_INLINE_DIGEST_BYTES = MB
_PARTIAL = Notice("partial", "The site sent only a part of this (HTTP 206).")


class _Converted(NamedTuple):
    page: Page
    has_rest: bool
    """Writing what is not the main content takes time, so only a call that may look there has it done."""

    async def will_do(self, need: Need, needs_rest: bool) -> bool:
        page = self.page
        if not need.is_met_by(page):
            return False
        if self.has_rest or not needs_rest:
            return True
        part = Part(section=need.section, fragment=need.fragment)
        return part.names_a_section and await on_own_thread(lambda: Index(page.markdown).has_section(page, part))


class Loader:
    def __init__(self, network: Network, converter: Converter, browser: Browser, *, ocr: bool) -> None:
        self._ocr = ocr
        self._network = network
        self._converter = converter
        self._browser = browser
        self._under_way: SingleFlight[Copy] = SingleFlight()
        self._converted: TTLCache[Hashable, _Converted] = TTLCache(
            COPIES_BYTES, COPY_SECS, getsizeof=lambda known: known.page.weight
        )

    async def load(self, request: Request, style: Style, render: Render, call: Call) -> Copy:
        """Identical loads under way are done once, unless the earlier one may be out of date."""
        if call.fresh:
            return await self._load(request, style, render, call)
        place = (call.need.page, call.need.section, call.need.fragment)
        asked = (request.url, request.header_digest, style, render, place)
        timing = (call.timeout_secs, call.accepts_age, call.max_age, call.wait_secs)
        key = (call.policy, call.caller, timing, asked, self._network.writes)
        load = partial(self._load, request, style, render, call)
        copy = await self._under_way.share(key, load)
        return copy if call.need.is_met_by(copy.page) else await self._under_way.share((key, call.need), load)

    async def _load(self, request: Request, style: Style, render: Render, call: Call) -> Copy:
        style = style if self._ocr else replace(style, ocr=False)
        needs_html = style.needs_html or render == "always"
        headers = {"accept": ACCEPT_HTML if needs_html else ACCEPT_MARKDOWN} | request.headers
        request = replace(
            request,
            headers=headers,
            max_bytes=MAX_DOCUMENT_BYTES,
            cap_by_content=download_cap,
            spills=True,
            follows_refresh=True,
        )
        async with call:
            page, reached = await self._follow(request, style, render, call)
            page = await self._network.without_secrets(page, request.url, reached)
        page = with_short_links(page) if style.short_links else page
        return Copy(page, reached.fragment if reached.fragment != request.url.fragment else "")

    async def _follow(self, request: Request, style: Style, render: Render, call: Call) -> tuple[Page, Url]:
        fragment = request.url.fragment
        asked = request.url.href
        while True:
            reply = await self._network.get(request, call)
            reached = reply.url
            if reached.fragment not in ("", fragment):  # a redirect names a place, which may be anywhere
                call.need = Need()
            completed = partial(with_second_urls, self._network, request, reply, call)
            try:
                if page := await completed(partial(self._convert_unless_scripted, reply, asked, style, render, call)):
                    return page, reached
                rendering = await self._browser.render(request, reply, call)
                reply = rendering.reply
                return await completed(partial(self._convert_rendering, rendering, asked, style, call)), reached
            except MetaRefresh as refresh:
                request = call.chain.follow(request, reply, refresh.target)
            except NoBrowser as missing:
                need = "Rendering was asked for" if render == "always" else "The page is empty until its scripts run"
                raise NoContent(Notice("no_browser", f"{need}, and there is no browser. {missing}")) from None
            finally:
                reply.body.release()

    async def _convert_unless_scripted(
        self, reply: Reply, asked: str, style: Style, render: Render, call: Call, fetched: Fetched
    ) -> Page | None:
        if render == "always" and reply.body.size and is_html(reply):
            return None
        try:
            return await self._convert(reply, asked, style, call, fetched)
        except ScriptShell:
            if render == "never":
                raise
            return None

    async def _convert(self, reply: Reply, asked: str, style: Style, call: Call, fetched: Fetched) -> Page:
        """Bytes that have not changed are not converted again."""
        if reply.is_partial and _is_document(reply):
            raise UpstreamFailed(Notice("partial", f"{_PARTIAL.fact} A part of a document cannot be read."), status=206)
        body = reply.body
        if reply.truncated and _is_document(reply):  # it will be refused unopened, so 50 MB need not be hashed
            digest = b""
        else:
            digest = await on_own_thread(body.digest) if body.size > _INLINE_DIGEST_BYTES else body.digest()
        source = Source(data=b"", url=reply.url.href, content_type=reply.content_type, truncated=reply.truncated)
        key = (call.caller, source, asked, chosen_by(reply.url.fragment), digest, _without_rest(style))
        needs_rest = style.keep_rest and sniff(body.head, reply.content_type, reply.url.href).takes_selectors
        known = self._converted.get((key, call.need.page)) or self._converted.get((key, None))
        if not (known and await known.will_do(call.need, needs_rest)):
            source = replace(_as_reached(source, reply, asked, fetched), need=call.need)
            known = _Converted(await self._converter.convert(source, body, style, call), has_rest=needs_rest)
        page = known.page
        if page.weight <= COPIES_BYTES and not (fetched or page.is_late):  # a second URL may change by itself
            self._converted[key, page.progress.page if page.progress else None] = known
        if page.rest and not style.keep_rest:
            page = replace(page, rest=())
        if reply.is_partial:
            page = replace(page, truncated=True, notices=(_PARTIAL, *page.notices))
        return replace(page, status=reply.status, source_bytes=body.size)

    async def _convert_rendering(
        self, rendering: Rendering, asked: str, style: Style, call: Call, fetched: Fetched
    ) -> Page:
        reply, source, notices = rendering
        if source is None:
            return await self._convert(reply, asked, style, call, fetched)
        source = replace(source, is_settled=not notices)
        try:
            page = await self._converter.convert(_as_reached(source, reply, asked, fetched), None, style, call)
        except MetaRefresh:
            raise
        except NoContent as error:
            found = "It is still empty." if isinstance(error, ScriptShell) else error.notice.fact
            fact = " ".join(("A browser ran the page's scripts.", found, *notices))
            raise NoContent(Notice(error.cause, fact, error.notice.advice, **error.notice.values)) from None
        size = len(source.data)
        return replace(page, status=reply.status, source_bytes=size, rendered=True, notices=page.notices + notices)


def _without_rest(style: Style) -> Style:
    return replace(style, keep_rest=False) if style.keep_rest else style


def _as_reached(source: Source, reply: Reply, asked: str, fetched: Fetched) -> Source:
    return replace(source, asked_url=asked, fragment=chosen_by(reply.url.fragment), fetched=fetched)


def _is_document(reply: Reply) -> bool:
    return download_cap(reply.body.head, reply.content_type, reply.url.href) > MAX_TEXT_BYTES
