"""The way out to the web. Every hop passes the guard, then robots.txt, the cache, the breaker and the retries."""

import asyncio
import math
from typing import TYPE_CHECKING

import aiohttp

from fetchwell.core.errors import UpstreamFailed
from fetchwell.core.limits import MAX_ATTEMPTS
from fetchwell.net.breaker import Breakers
from fetchwell.net.cache import Cache
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.replies import raise_for_status
from fetchwell.net.retries import retry_delay
from fetchwell.net.transport import ConnectionFault, Transport

if TYPE_CHECKING:
    from fetchwell.net.robots import Robots


class Network:
    def __init__(self, transport: Transport, cache: Cache | None, *, respect_robots: bool) -> None:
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

    async def get(self, request: Request, call: Call) -> Reply:
        """Send the request and follow its redirects. 4xx and 5xx raise."""
        return await self._follow(request, call, self.robots)

    async def hop(self, request: Request, call: Call) -> Reply:
        """One hop, whatever its status, for a caller that follows redirects and keeps cookies by itself."""
        call.policy.check_host(request.url.host)
        try:
            if self._cache:
                return await self._cache.send(request, call, self._send_unless_open)
            return await self._send_unless_open(request, call)
        finally:
            self.writes += not request.is_safe

    async def stream(self, request: Request, call: Call) -> aiohttp.ClientResponse:
        """One attempt at one hop whose body may never end. The caller reads it, bounds it and closes it."""
        call.policy.check_host(request.url.host)
        return await self._transport.stream(request, call.policy)

    async def websocket(self, request: Request, call: Call, protocols: list[str]) -> aiohttp.ClientWebSocketResponse:
        """`request.url` is the http or https form of the address. The caller closes the socket."""
        call.policy.check_host(request.url.host)
        return await self._transport.websocket(request, call.policy, protocols)

    async def _follow(self, request: Request, call: Call, robots: "Robots | None") -> Reply:
        while True:
            if robots:
                await robots.check(request.url, call)
            reply = await self.hop(call.chain.with_cookies(request), call)
            if (location := reply.location) is None:
                raise_for_status(reply)
                return reply
            request = call.chain.follow(request, reply, location)

    async def _send_unless_open(self, request: Request, call: Call) -> Reply:
        if not call.breaker:
            return await self._send_with_retries(request, call)
        circuit = (call.caller, request.url.origin)
        probe = self._breakers.admit(circuit, call.timeout_secs)
        healthy, timed_out_after = None, math.inf
        try:
            reply = await self._send_with_retries(request, call)
            healthy = reply.status < 500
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
        while True:
            outcome: Reply | ConnectionFault
            try:
                outcome = await self._transport.send(request, call.policy)
            except ConnectionFault as fault:
                outcome = fault
            delay = retry_delay(request, outcome, call.retries_made)
            if delay is None or delay >= call.seconds_left or call.retries_made + 1 >= MAX_ATTEMPTS:
                if isinstance(outcome, ConnectionFault):
                    raise outcome
                return outcome
            call.retries_made += 1
            await asyncio.sleep(delay)
