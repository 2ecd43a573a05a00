"""The way out to the web. Every hop passes the guard, then robots.txt, the cache, the breaker and the retries."""

import asyncio
import math
from collections.abc import Awaitable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import aiohttp

from fetchwell.core.errors import UpstreamFailed
from fetchwell.core.limits import MAX_ATTEMPTS
from fetchwell.net.breaker import Breakers
from fetchwell.net.cache import Cache
from fetchwell.net.call import Call
from fetchwell.net.faults import ConnectionFault
from fetchwell.net.messages import Reply, Request
from fetchwell.net.negotiation import html_instead
from fetchwell.net.redirects import refresh_target
from fetchwell.net.replies import raise_for_status
from fetchwell.net.retries import retry_delay
from fetchwell.net.transport import Transport
from fetchwell.net.urls import Url
from fetchwell.system.threads import on_own_thread

if TYPE_CHECKING:
    from fetchwell.net.credentials import Credentials
    from fetchwell.net.redaction import Redactor
    from fetchwell.net.robots import Robots

T = TypeVar("T")


class Network:
    def __init__(
        self, transport: Transport, cache: Cache | None, credentials: "Credentials | None", *, respect_robots: bool
    ) -> None:
        self._credentials = credentials
        self._transport = transport
        self.user_agent = transport.headers["user-agent"]
        self._cache = cache
        self._breakers = Breakers()
        self.writes = 0
        """Counts the requests that may have changed something."""
        self.robots: Robots | None = None
        if respect_robots:
            from fetchwell.net import robots

            self.robots = robots.Robots(self.user_agent, lambda request, call: self._follow(request, call, None))

    async def close(self) -> None:
        await self._transport.close()
        if self._cache:
            await self._cache.close()

    def get(self, request: Request, call: Call) -> Awaitable[Reply]:
        """Send the request and follow its redirects. 4xx and 5xx raise."""
        return self._follow(request, call, self.robots)

    async def hop(self, request: Request, call: Call) -> Reply:
        """One hop, whatever its status, for a caller that follows redirects and keeps cookies by itself."""
        call.policy.check_host(request.url.host)
        sent = self._logged_in(request, call)
        try:
            if self._cache and (call.cached or not request.is_safe):
                reply = await self._cache.send(sent, call, self._send_unless_open)
            else:
                reply = await self._send_unless_open(sent, call)
        finally:
            self.writes += not request.is_safe
        reply.is_logged_in = sent is not request
        return reply

    async def stream(self, request: Request, call: Call) -> aiohttp.ClientResponse:
        """One attempt at one hop whose body may never end. The caller reads it, bounds it and closes it."""
        call.policy.check_host(request.url.host)
        return await self._transport.stream(self._logged_in(request, call), call.policy)

    async def websocket(self, request: Request, call: Call, protocols: list[str]) -> aiohttp.ClientWebSocketResponse:
        """`request.url` is the http or https form of the address. The caller closes the socket."""
        call.policy.check_host(request.url.host)
        return await self._transport.websocket(self._logged_in(request, call), call.policy, protocols)

    def redactor_for(self, url: Url) -> "Redactor | None":
        """Replies have passed it already. What comes from a stream or a socket is for the caller to pass."""
        return self._credentials.redactor_for(url) if self._credentials else None

    async def without_secrets(self, made: T, *sources: Url) -> T:
        """A page or a list that was made from what these URLs gave, with the operator's secrets blanked out."""
        redactor = next(filter(None, map(self.redactor_for, sources)), None)
        return await on_own_thread(lambda: redactor.result(made)) if redactor else made

    def _logged_in(self, request: Request, call: Call) -> Request:
        return self._credentials.added_to(request, call) if self._credentials else request

    async def _follow(self, request: Request, call: Call, robots: "Robots | None") -> Reply:
        while True:
            if robots:
                await robots.check(request.url, call)
            reply = await self.hop(call.chain.with_cookies(request), call)
            location = reply.location
            if location is None:
                raise_for_status(reply, self._about_credentials(request, reply, call))
                if not (request.follows_refresh and (location := refresh_target(reply))):
                    return reply
                reply.body.release()
            request = call.chain.follow(request, reply, location)

    def _about_credentials(self, request: Request, reply: Reply, call: Call) -> str:
        if not self._credentials or reply.status not in (401, 403, 404):  # private pages often claim not to exist
            return ""
        if reason := self._credentials.why_withheld(request, call):
            return f"The operator's credentials for this host were not sent: {reason}."
        is_refused = reply.is_logged_in and reply.status == 401
        return "The operator's credentials were sent, and may have expired." if is_refused else ""

    async def _send_unless_open(self, request: Request, call: Call) -> Reply:
        if not call.breaker:
            return await self._send_with_retries(request, call)
        circuit = (call.caller, request.url.origin)
        probe = self._breakers.admit(circuit, call.timeout_secs)
        healthy, timed_out_after = None, math.inf
        try:
            reply = await self._send_with_retries(request, call)
            healthy = not reply.is_server_error
            return reply
        except UpstreamFailed:
            healthy = False
            raise
        except asyncio.CancelledError:
            if call.expired:
                healthy, timed_out_after = False, call.timeout_secs
            raise
        finally:
            self._breakers.record(circuit, healthy=healthy, probe=probe, timed_out_after=timed_out_after)

    async def _send_with_retries(self, request: Request, call: Call) -> Reply:
        redactor = self.redactor_for(request.url)
        while True:
            outcome: Reply | ConnectionFault
            try:
                if redactor:
                    outcome = await self._send_redacted(request, call, redactor)
                else:
                    outcome = await self._transport.send(request, call.policy)
                if for_html := html_instead(request, outcome):
                    request = for_html
                    call.retries_made += outcome.is_server_error
                    continue
            except ConnectionFault as fault:
                outcome = fault
            delay = retry_delay(request, outcome, call.retries_made)
            if delay is None or delay >= call.seconds_left or call.retries_made + 1 >= MAX_ATTEMPTS:
                if isinstance(outcome, ConnectionFault):
                    raise outcome
                return outcome
            call.retries_made += 1
            await asyncio.sleep(delay)

    async def _send_redacted(self, request: Request, call: Call, redactor: "Redactor") -> Reply:
        """Secrets are blanked here, before the cache or anything else can keep them."""
        reply = await self._transport.send(replace(request, max_bytes=request.max_bytes + redactor.margin), call.policy)
        return await redactor.reply(reply, request.max_bytes if reply.status < 400 else reply.body.size)
