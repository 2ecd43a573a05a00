"""A page in a tab: open it, follow where it goes, wait until it settles, and write it down."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from urllib.parse import quote

from fetchwell.core.errors import FetchError, InternalError, InvalidUrl, UpstreamFailed, quoted
from fetchwell.core.limits import MAX_REDIRECTS, MAX_TEXT_BYTES
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.engine.browser.devtools import Refused
from fetchwell.engine.browser.process import Message
from fetchwell.engine.browser.rendering import Rendering, is_html, route_of
from fetchwell.engine.browser.settling import CALM_SECS, Observation, Settling
from fetchwell.engine.browser.tab import Tab
from fetchwell.engine.browser.traffic import Traffic
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply
from fetchwell.net.replies import raise_for_status
from fetchwell.net.urls import Url, parse_url

_SNAPSHOT = files(__package__).joinpath("snapshot.js").read_text("utf-8")
_AWAITED = frozenset({"Document", "Script", "Stylesheet", "XHR", "Fetch"})
_LONGEST_PAUSE_SECS = 0.15
_RESERVE_SHARE, _MAX_RESERVE_SECS = 0.3, 3
_UNSETTLED = Notice("still_loading", "The page was still loading when it was read.")


class Visit:
    def __init__(self, tab: Tab, traffic: Traffic, reply: Reply) -> None:
        self._tab = tab
        self._traffic = tab.traffic = traffic
        self._reply = reply
        self._bound_for = reply.url.href
        self._navigations: list[str] = []
        self._failure: str | None = None
        # The renderer announces a request before the gateway can see it, and in step with our looks.
        self._unanswered: set[str] = set()
        self._unread: set[str] = set()
        self._answered = asyncio.Event()
        tab.session.handlers |= {
            "Network.requestWillBeSent": self._on_request,
            "Network.responseReceived": self._on_response,
            "Network.loadingFinished": self._on_end,
            "Network.loadingFailed": self._on_end,
        }

    async def begin(self, fragment: str) -> None:
        try:
            await self._tab.session.send("Page.navigate", url=self._reply.url.href + _as_suffix(fragment))
        except Refused as refusal:
            self._failure = str(refusal)

    async def finish(self, call: Call) -> Rendering:
        clock = asyncio.get_running_loop().time
        cutoff = call.deadline - min(call.seconds_left * _RESERVE_SHARE, _MAX_RESERVE_SECS)
        started, settling = clock(), Settling(clock(), call.wait_secs)
        while True:
            await self._pause(min(CALM_SECS + max(0, clock() - started - 1) / 20, _LONGEST_PAUSE_SECS))
            look = await self._look()
            if not is_html(reply := self._document()) and reply.body.size:
                return Rendering(reply, None)
            settled = look is not None and settling.is_settled(look, clock())
            if (settled or clock() >= cutoff) and (source := await self._snapshot()):
                complete = settled and not self._traffic.pending
                return Rendering(reply, source, self._traffic.notices + (() if complete else (_UNSETTLED,)))

    async def _pause(self, seconds: float) -> None:
        """Looks cost the page time, so while it waits for the network they are rare, and come when that ends."""
        if not self._unanswered:
            await asyncio.sleep(seconds)
            return
        self._answered.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_PAUSE_SECS):
                await self._answered.wait()

    def _document(self) -> Reply:
        """The reply that the page now shows. Raises if it went somewhere that failed."""
        if len(self._navigations) > MAX_REDIRECTS + 1:
            raise UpstreamFailed(
                f"Gave up after the page's scripts sent it on {MAX_REDIRECTS} times. It may be a loop."
            )
        outcome = self._traffic.documents.get(self._bound_for)
        if isinstance(outcome, FetchError):
            raise outcome
        if outcome and outcome.location is None and outcome.status not in (204, 205):
            raise_for_status(outcome)
            self._reply = outcome
        if self._failure:
            raise UpstreamFailed(f"The browser could not open the page: {quoted(self._failure)}.")
        return self._reply

    async def _look(self) -> Observation | None:
        """None between two documents."""
        with suppress(Refused, KeyError, ValueError):
            answer = await self._tab.session.send("Runtime.evaluate", expression="__fetchwellLook()")
            text, wording, bare, unloaded, wakes_in, fills_in = map(float, str(answer["result"]["value"]).split())
            return Observation(
                text=text,
                wording=wording,
                bare=bool(bare),
                loading=bool(unloaded or self._unanswered or self._traffic.pending),
                wakes_in=0 if self._unread else wakes_in,
                fills_in=fills_in,
            )
        return None

    async def _snapshot(self) -> Source | None:
        """None if the page moved on meanwhile."""
        navigations = len(self._navigations)
        try:
            world = await self._tab.session.send("Page.createIsolatedWorld", frameId=self._tab.frame_id)
            answer = await self._tab.session.send(
                "Runtime.evaluate",
                expression=f"({_SNAPSHOT})({MAX_TEXT_BYTES})",
                contextId=world["executionContextId"],
                returnByValue=True,
            )
        except Refused:
            return None
        if failure := answer.get("exceptionDetails"):
            cause = failure.get("exception", {}).get("description", "")
            raise InternalError(f"The rendered page could not be written down: {quoted(cause)}.")
        page = answer["result"]["value"]
        if len(self._navigations) > navigations or page["url"].startswith("chrome-error:"):
            return None
        url = _parsed(page["url"]) or self._reply.url
        truncated = page["truncated"] or self._reply.truncated
        return Source(
            data=page["html"], url=url.href + _as_suffix(route_of(url)), content_type="text/html", truncated=truncated
        )

    def _on_request(self, event: Message) -> None:
        if event.get("frameId") != self._tab.frame_id or not event.get("loaderId"):
            return  # a frame's or a worker's, whose end is reported elsewhere
        if event.get("type") in _AWAITED:
            self._unanswered.add(event["requestId"])
        if event.get("type") == "Document" and (url := _parsed(event["request"]["url"])):
            self._bound_for = url.href
            if "redirectResponse" not in event:
                self._navigations.append(event["requestId"])

    def _on_response(self, event: Message) -> None:
        if event["type"] == "Document" and event.get("frameId") == self._tab.frame_id:
            self._unanswered &= {event["requestId"]}  # the old document's requests end with it
            self._unread.clear()
        if event["type"] == "Fetch" and event["requestId"] in self._unanswered:
            self._unanswered.remove(event["requestId"])
            self._unread.add(event["requestId"])  # it ends only if the page reads its body

    def _on_end(self, event: Message) -> None:
        self._unanswered.discard(event["requestId"])
        self._unread.discard(event["requestId"])
        if not self._unanswered and not self._unread:
            self._answered.set()
        if event["requestId"] in self._navigations[-1:] and "errorText" in event and not event.get("canceled"):
            self._failure = event["errorText"]


def _parsed(text: str) -> Url | None:
    with suppress(InvalidUrl):
        return parse_url(text)
    return None


def _as_suffix(fragment: str) -> str:
    return fragment and "#" + quote(fragment, safe="/?:@!$&'()*+,;=[]")
