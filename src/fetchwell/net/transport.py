"""One attempt at one hop, by the route that the operator chose and under the policy."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import yarl

from fetchwell.core.errors import Closed, FetchError, UpstreamFailed
from fetchwell.net.addresses import as_address
from fetchwell.net.codings import DamagedCoding
from fetchwell.net.connector import Connector, Dial, current_dial
from fetchwell.net.dns import Lookup, Resolver
from fetchwell.net.faults import CertificateFault, explain, login_refused, no_address_for_proxy, proxy_unreachable
from fetchwell.net.identity import Identity
from fetchwell.net.messages import Reply, Request
from fetchwell.net.policy import Policy
from fetchwell.net.proxies import Proxies
from fetchwell.net.receiving import receive
from fetchwell.net.trust import Trust
from fetchwell.net.urls import Url, parse_url

T = TypeVar("T")
Exchange = Callable[[aiohttp.ClientSession, Request, dict[str, Any]], Awaitable[T]]
"""Sends a request, with the options of aiohttp that route it."""

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 512
_MAX_CERTIFICATE_BYTES = 64 * 1024


async def _never_redirect_an_upgrade(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would follow a redirected WebSocket handshake by itself, to a host that nobody has judged."""
    response = await send(request)
    if response.status != 101:
        response.close()
        raise UpstreamFailed(f"{request.url.host} answered HTTP {response.status} when asked for a WebSocket.")
    return response


class Transport:
    def __init__(self, identity: Identity, proxies: Proxies, trust: Trust, lookup: Lookup) -> None:
        self.headers = identity.headers
        self._signer = identity.signer
        self._proxies = proxies
        self._trust = trust
        self._resolver = Resolver(lookup)
        self._sessions: dict[tuple[Policy, bool], aiohttp.ClientSession] = {}
        self._closed = False

    async def close(self) -> None:
        self._closed = True
        while self._sessions:
            await self._sessions.popitem()[1].close()

    def send(self, request: Request, policy: Policy) -> Awaitable[Reply]:
        return self._exchange(request, policy, _ask_and_receive)

    async def stream(self, request: Request, policy: Policy) -> aiohttp.ClientResponse:
        return await self._exchange(request, policy, _ask)

    async def websocket(
        self, request: Request, policy: Policy, protocols: list[str]
    ) -> aiohttp.ClientWebSocketResponse:
        return await self._exchange(request, policy, partial(_upgrade, protocols), is_upgrade=True)

    async def check_addresses(self, url: Url, policy: Policy) -> None:
        """For a URL that a provider will dial. It may pick any of a name's addresses, so all must pass."""
        proxy = self._proxies.for_url(url)
        if as_address(url.host) or (proxy and self._proxies.resolves):
            return
        try:
            found = await self._resolver.addresses(url.host)
        except OSError as error:
            raise (no_address_for_proxy if proxy else explain)(error, url.host) from error
        for address in found:
            policy.check_host(url.host, address)

    async def _exchange(
        self, request: Request, policy: Policy, exchange: Exchange[T], *, is_upgrade: bool = False
    ) -> T:
        while True:
            dial = self._dial(request.url, policy, is_upgrade)
            route = self._route(request, dial)
            try:
                return await self._attempt(request, dial, route, exchange)
            except CertificateFault as fault:
                download = partial(self._certificate, policy)
                if not await self._trust.mend(request.url.origin, route.get("ssl"), fault, download):
                    raise

    async def _certificate(self, policy: Policy, address: str) -> bytes:
        """The site chose this address, so it passes the guard like any other."""
        with suppress(FetchError):
            request = Request(parse_url(address), "GET", {}, max_bytes=_MAX_CERTIFICATE_BYTES)
            policy.check_host(request.url.host)
            dial = self._dial(request.url, policy, is_upgrade=False)
            return (await self._attempt(request, dial, self._route(request, dial), _ask_and_receive)).body.read()
        return b""

    def _dial(self, url: Url, policy: Policy, is_upgrade: bool) -> Dial:
        if (proxy := self._proxies.for_url(url)) is None:
            return Dial(policy, url, is_upgrade)
        policy.check_host(url.host)
        by_name = self._proxies.resolves or as_address(url.host) is not None
        # A proxy that is handed a request takes Host from its URL, so an address there would reach the wrong site.
        is_forwarded = by_name and url.scheme == "http" and not (proxy.is_socks or is_upgrade)
        return Dial(policy, url, is_upgrade, proxy, by_name, is_forwarded)

    def _route(self, request: Request, dial: Dial) -> dict[str, Any]:
        route: dict[str, Any] = {"headers": request.headers}
        if not dial.is_upgrade and (request.body is not None or not request.is_safe):
            route["skip_auto_headers"] = ("content-type",)
        if self._signer and "signature" not in request.headers:
            route["headers"] = request.headers | self._signer.headers(request.method, request.url)
        if dial.proxy and dial.is_forwarded:
            route |= {"proxy": dial.proxy.url, "headers": route["headers"] | dial.proxy.headers}
            if dial.proxy.scheme == "https":
                route["ssl"] = self._trust.own_context
        elif request.url.scheme == "https" and (context := self._trust.context_for(request.url.origin)):
            route["ssl"] = context
        return route

    async def _attempt(self, request: Request, dial: Dial, route: dict[str, Any], exchange: Exchange[T]) -> T:
        """Whatever goes wrong becomes one of our errors."""
        token = current_dial.set(dial)
        try:
            return await exchange(self._session(dial.policy, dial.is_upgrade), request, route)
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            if self._closed:
                raise Closed from None
            if dial.refusal and not dial.any_passed:
                raise dial.refusal from None
            if dial.proxy and dial.is_forwarded and isinstance(error, aiohttp.ClientConnectorError):
                raise proxy_unreachable(dial.proxy, error) from None
            # aiohttp's error holds the request's headers, and may quote their echo.
            discreet = request.has_credentials
            fault = explain(error, request.url.host, over_tls=request.url.scheme == "https", discreet=discreet)
            raise fault from (None if discreet else error)
        except DamagedCoding as error:
            raise UpstreamFailed(f"{request.url.host} sent a body that cannot be decompressed: {error}.") from None
        finally:
            current_dial.reset(token)

    def _session(self, policy: Policy, for_upgrades: bool) -> aiohttp.ClientSession:
        # One pool a policy: a connection opened under a wider one must not serve a narrower one.
        if (session := self._sessions.get((policy, for_upgrades))) is None:
            if self._closed:
                raise Closed
            session = self._sessions[policy, for_upgrades] = aiohttp.ClientSession(
                connector=Connector(self._resolver, self._trust),
                headers={name.title(): value for name, value in self.headers.items()},
                cookie_jar=aiohttp.DummyCookieJar(),
                middlewares=(_never_redirect_an_upgrade,) if for_upgrades else (),
                timeout=aiohttp.ClientTimeout(),
                auto_decompress=False,
                max_line_size=_MAX_HEADER_BYTES,
                max_field_size=_MAX_HEADER_BYTES,
                max_headers=_MAX_HEADERS,
            )
            session._retry_connection = False  # it would send a request again, uncounted, and has no public switch
        return session


async def _ask(session: aiohttp.ClientSession, request: Request, route: dict[str, Any]) -> aiohttp.ClientResponse:
    url = _as_sent(request.url)
    response = await session.request(request.method, url, data=request.body, allow_redirects=False, **route)
    if response.status == 407 and (dial := current_dial.get()).proxy and dial.is_forwarded:
        response.close()
        raise login_refused(dial.proxy)
    return response


async def _ask_and_receive(session: aiohttp.ClientSession, request: Request, route: dict[str, Any]) -> Reply:
    response = await _ask(session, request, route)
    try:
        return await receive(request, response)
    finally:
        response.release()  # keeps the connection only if the body was read to its end


async def _upgrade(
    protocols: list[str], session: aiohttp.ClientSession, request: Request, route: dict[str, Any]
) -> aiohttp.ClientWebSocketResponse:
    socket: aiohttp.ClientWebSocketResponse = await session.ws_connect(
        _as_sent(request.url), protocols=protocols, max_msg_size=request.max_bytes, **route
    )
    return socket


def _as_sent(url: Url) -> yarl.URL:
    parsed = yarl.URL(url.href, encoded=True)
    if url.href.endswith("?") and not parsed.raw_query_string:  # yarl would drop the empty query
        return parsed.with_path(f"{parsed.raw_path}?", encoded=True)
    return parsed
