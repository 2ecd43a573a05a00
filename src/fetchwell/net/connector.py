"""Where connections are opened, directly or through a proxy. None is for an address that the policy has not passed."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

from fetchwell.core.errors import BlockedHost
from fetchwell.net.dns import Resolver
from fetchwell.net.faults import no_address_for_proxy
from fetchwell.net.leniency import LenientHandler
from fetchwell.net.policy import Policy
from fetchwell.net.proxies import Proxy
from fetchwell.net.trust import Trust
from fetchwell.net.urls import Url


@dataclass(slots=True)
class Dial:
    """What the connector needs to know of the attempt that it serves, and what it decided."""

    policy: Policy
    url: Url
    is_upgrade: bool
    proxy: Proxy | None = None
    by_name: bool = False
    """The proxy is given the URL's host as it is: an address, or a name that the operator has it resolve."""
    is_forwarded: bool = False
    """The proxy is handed the request itself. If not, it opens a tunnel."""
    refusal: BlockedHost | None = None
    any_passed: bool = False

    def passes(self, address: str) -> bool:
        try:
            self.policy.check_host(self.url.host, address)
        except BlockedHost as refusal:
            self.refusal = refusal
            return False
        self.any_passed = True
        return True


current_dial: ContextVar[Dial] = ContextVar("dial")


def _guarded_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    # The last step before connect(): literal addresses and cached DNS answers come through here too.
    family, kind, protocol, _, address = target
    dial = current_dial.get()
    if not (dial.is_forwarded or dial.passes(str(address[0]))):  # the proxy is the operator's, and may be private
        raise PermissionError  # an OSError, so that the name's other addresses are tried
    return socket.socket(family, kind, protocol)


class Connector(aiohttp.TCPConnector):
    """aiohttp has no public hook for a tunnel or for the parser, so this overrides two of its private names."""

    def __init__(self, resolver: Resolver, trust: Trust) -> None:
        super().__init__(limit=0, resolver=resolver, socket_factory=_guarded_socket)
        self._factory = partial(LenientHandler, loop=self._loop)  # type: ignore[assignment]
        self._names = resolver
        self._trust = trust

    async def _create_connection(self, req: aiohttp.ClientRequest, *more: Any, **named: Any) -> ResponseHandler:
        dial = current_dial.get()
        if dial.proxy is None or dial.is_forwarded:
            return await super()._create_connection(req, *more, **named)
        from fetchwell.net.tunnels import open_tunnel

        proxy_tls = self._trust.own_context if dial.proxy.scheme == "https" else None
        tunnel = await open_tunnel(dial.proxy, dial.url, await self._targets(dial), self._names, proxy_tls)
        handler = LenientHandler(self._loop)
        handler.tunnel = tunnel
        try:
            transport = await self._secured(tunnel.transport, handler, req) if req.is_ssl() else tunnel.transport
        except BaseException:
            tunnel.transport.abort()
            raise
        transport.set_protocol(handler)
        handler.connection_made(transport)
        return handler

    async def _targets(self, dial: Dial) -> Sequence[str]:
        if dial.by_name:
            return [dial.url.host]
        try:
            found = await self._names.addresses(dial.url.host)
        except OSError as error:
            raise no_address_for_proxy(error, dial.url.host) from None
        passed = [address for address in found if dial.passes(address)]
        if not passed:
            raise PermissionError
        return sorted(passed, key=lambda address: ":" in address)  # many proxies have no IPv6

    async def _secured(
        self, transport: asyncio.WriteTransport, handler: LenientHandler, req: aiohttp.ClientRequest
    ) -> asyncio.WriteTransport:
        context = self._get_ssl_context(req)
        assert isinstance(context, ssl.SSLContext)
        name = current_dial.get().url.host.rstrip(".")
        try:
            secured = await self._loop.start_tls(transport, handler, context, server_hostname=name)
        except ssl.SSLCertVerificationError as error:  # wrapped as aiohttp wraps those of a direct connection
            raise aiohttp.ClientConnectorCertificateError(req.connection_key, error) from error
        except ssl.SSLError as error:
            raise aiohttp.ClientConnectorSSLError(req.connection_key, error) from error
        except OSError as error:
            raise aiohttp.ClientConnectorError(req.connection_key, error) from error
        if secured is None:
            raise aiohttp.ClientConnectorError(req.connection_key, ConnectionResetError())
        return secured
