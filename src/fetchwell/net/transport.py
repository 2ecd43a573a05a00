"""One attempt at one hop. No socket is made for an address that the policy has not passed."""

import asyncio
import os
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import aiohttp
import yarl

from fetchwell.core.errors import BlockedHost, Closed, InvalidRequest, UpstreamFailed, quoted
from fetchwell.core.limits import HEAD_BYTES
from fetchwell.core.notices import Notice
from fetchwell.net import addresses
from fetchwell.net.body import Body
from fetchwell.net.codings import ACCEPT_ENCODING, DamagedCoding, Decoder
from fetchwell.net.dns import Lookup, Resolver
from fetchwell.net.messages import Reply, Request, add_header, checked_headers
from fetchwell.net.policy import Policy
from fetchwell.net.urls import Url

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 512
_ERROR_BODY_BYTES = 64 * 1024
_ERROR_BODY_SECS = 1
_PIECES_PER_TURN = 16
_ASCII = bytes(range(128))


class ConnectionFault(UpstreamFailed):
    """A fault that another attempt may not meet."""

    def __init__(self, message: str, *, sent: bool = True) -> None:
        super().__init__(message)
        self.sent = sent
        """Whether any of the request may have left."""


@dataclass(slots=True)
class _Dial:
    """What the socket factory needs to know of the attempt that it serves, and what it decided."""

    policy: Policy
    host: str
    refusal: BlockedHost | None = None
    any_passed: bool = False


_dial: ContextVar[_Dial] = ContextVar("dial")


def _guarded_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    # The last step before connect(): literal addresses and cached DNS answers come through here too.
    family, kind, protocol, _, address = target
    dial = _dial.get()
    try:
        dial.policy.check_host(dial.host, str(address[0]))
    except BlockedHost as refusal:
        dial.refusal = refusal
        raise PermissionError from None  # an OSError, so that the name's other addresses are tried
    dial.any_passed = True
    return socket.socket(family, kind, protocol)


async def _never_resend(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Hide the two errors after which aiohttp would send a request again by itself, uncounted."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError from error


async def _never_redirect_an_upgrade(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would follow a redirected WebSocket handshake by itself, to a host that nobody has judged."""
    response = await send(request)
    if "upgrade" in request.headers and response.status != 101:
        response.close()
        raise UpstreamFailed(f"{request.url.host} answered HTTP {response.status} when asked for a WebSocket.")
    return response


class Transport:
    def __init__(
        self, *, user_agent: str, proxy: str | None, ca_file: str | os.PathLike[str] | None, lookup: Lookup
    ) -> None:
        self.headers = checked_headers({"user-agent": user_agent, "accept": "*/*", "accept-encoding": ACCEPT_ENCODING})
        self._proxy = _parse_proxy(proxy) if proxy else None
        self._tls = _trusting(ca_file) if ca_file else True
        self._resolver = Resolver(lookup)
        self._sessions: dict[Policy, aiohttp.ClientSession] = {}
        self._closed = False

    async def close(self) -> None:
        self._closed = True
        while self._sessions:
            await self._sessions.popitem()[1].close()

    async def send(self, request: Request, policy: Policy) -> Reply:
        async with self._guarded(request.url, policy) as session:
            response = await _ask(session, request)
            try:
                return await _receive(request, response)
            finally:
                response.release()  # keeps the connection only if the body was read to its end

    async def stream(self, request: Request, policy: Policy) -> aiohttp.ClientResponse:
        async with self._guarded(request.url, policy) as session:
            return await _ask(session, request)

    async def websocket(
        self, request: Request, policy: Policy, protocols: list[str]
    ) -> aiohttp.ClientWebSocketResponse:
        async with self._guarded(request.url, policy) as session:
            return await session.ws_connect(
                yarl.URL(request.url.href, encoded=True),
                headers=request.headers,
                protocols=protocols,
                max_msg_size=request.max_bytes,
            )

    async def check_addresses(self, host: str, policy: Policy) -> None:
        """For a host that a proxy or a provider will dial. It may pick any of a name's addresses, so all must pass."""
        try:
            found = () if addresses.as_address(host) else await self._resolver.addresses(host)
        except OSError as error:
            raise _explain(error, host) from error
        for address in found:
            policy.check_host(host, address)

    @asynccontextmanager
    async def _guarded(self, url: Url, policy: Policy) -> AsyncIterator[aiohttp.ClientSession]:
        """A session that dials only what the policy passes for this URL, and whose faults become our errors."""
        dial = _Dial(policy, url.host)
        token = _dial.set(dial)
        try:
            if self._proxy:
                await self.check_addresses(url.host, policy)
            yield self._session(policy)
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            if self._closed:
                raise Closed from None
            if dial.refusal and not dial.any_passed:
                raise dial.refusal from None
            raise _explain(error, url.host) from error
        except DamagedCoding as error:
            raise UpstreamFailed(f"{url.host} sent a body that cannot be decompressed: {error}.") from None
        finally:
            _dial.reset(token)

    def _session(self, policy: Policy) -> aiohttp.ClientSession:
        # One pool a policy: a connection opened under a wider one must not serve a narrower one.
        if (session := self._sessions.get(policy)) is None:
            if self._closed:
                raise Closed
            session = self._sessions[policy] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(
                    limit=0,
                    ssl=self._tls,
                    resolver=self._resolver,
                    socket_factory=None if self._proxy else _guarded_socket,
                ),
                proxy=self._proxy,
                headers={name.title(): value for name, value in self.headers.items()},
                skip_auto_headers=("content-type",),
                cookie_jar=aiohttp.DummyCookieJar(),
                middlewares=(_never_resend, _never_redirect_an_upgrade),
                timeout=aiohttp.ClientTimeout(),
                auto_decompress=False,
                max_line_size=_MAX_HEADER_BYTES,
                max_field_size=_MAX_HEADER_BYTES,
                max_headers=_MAX_HEADERS,
            )
        return session


async def _ask(session: aiohttp.ClientSession, request: Request) -> aiohttp.ClientResponse:
    url = yarl.URL(request.url.href, encoded=True)
    return await session.request(request.method, url, headers=request.headers, data=request.body, allow_redirects=False)


async def _receive(request: Request, response: aiohttp.ClientResponse) -> Reply:
    reply = Reply(request.url, response.status, headers_of(response), Body(spills=request.spills))
    if reply.status >= 400:
        # The status is the answer. Its body is a courtesy, not worth waiting or failing for.
        with suppress(TimeoutError, aiohttp.ClientError, DamagedCoding):
            async with asyncio.timeout(_ERROR_BODY_SECS):
                await _read_body(response.content, reply, Request(request.url, "", {}, max_bytes=_ERROR_BODY_BYTES))
    elif reply.location is None:
        try:
            await _read_body(response.content, reply, request)
        except BaseException:
            reply.body.release()
            raise
    return reply


def headers_of(response: aiohttp.ClientResponse) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in response.raw_headers:
        name = raw_name.decode("latin-1").lower()
        if name == "location":
            headers.setdefault(name, quote(raw_value, safe=_ASCII))  # the bytes are the address, in any charset
        else:
            try:
                value = raw_value.decode()
            except UnicodeDecodeError:
                value = raw_value.decode("latin-1")
            add_header(headers, name, value)
    return headers


async def _read_body(stream: aiohttp.StreamReader, reply: Reply, request: Request) -> None:
    body, cap, cap_by_content = reply.body, request.max_bytes, request.cap_by_content
    decoder = Decoder(coding) if (coding := reply.headers.get("content-encoding")) else None
    while data := await stream.readany():
        for count, piece in enumerate(decoder.decode(data) if decoder else (data,), 1):
            if request.meter:
                request.meter(len(piece))
            if cap_by_content and body.size >= HEAD_BYTES:
                cap, cap_by_content = min(cap, cap_by_content(body.head, reply.content_type, reply.url.href)), None
                length = reply.headers.get("content-length", "")
                if cap == request.max_bytes and not decoder and length.isdecimal() and int(length) > cap:
                    cap = body.size
            if body.size + len(piece) > cap:
                body.write(piece[: cap - body.size])
                reply.truncated = True
                return
            body.write(piece)
            if count % _PIECES_PER_TURN == 0:
                await asyncio.sleep(0)
        if decoder and decoder.is_done:
            break
    if decoder and not decoder.is_whole:
        raise aiohttp.ClientPayloadError


def _explain(error: Exception, host: str) -> UpstreamFailed:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
            fact = f"The TLS certificate of {host} is not trusted: {reason}. The operator can add a CA with --ca-file."
            return UpstreamFailed(Notice("tls", fact))
        case aiohttp.ClientSSLError():
            return UpstreamFailed(Notice("tls", f"The TLS handshake with {host} failed: {_tls_reason(error)}"))
        case aiohttp.ClientProxyConnectionError():
            return ConnectionFault(f"Could not connect to the proxy: {_reason(error)}.", sent=False)
        case aiohttp.ClientHttpProxyError():
            return UpstreamFailed(f"The proxy answered {error.status} when asked for {host}.")
        case aiohttp.ClientConnectorDNSError() | socket.gaierror():
            fact = f"DNS lookup of {getattr(error, 'host', host)} failed: {error.strerror or 'no answer'}."
            message = Notice("dns", fact)
            return ConnectionFault(message, sent=False) if error.errno == socket.EAI_AGAIN else UpstreamFailed(message)
        case aiohttp.ClientConnectorError():
            return ConnectionFault(f"Could not connect to {host} on port {error.port}: {_reason(error)}.", sent=False)
        case aiohttp.InvalidURL():
            return UpstreamFailed(f"{host} is not a host that can be dialled.")
        case aiohttp.ClientPayloadError():
            return ConnectionFault(f"The body from {host} ended early.")
        case aiohttp.ClientResponseError() | aiohttp.http.HttpProcessingError():
            return UpstreamFailed(f"{host} did not answer in valid HTTP: {quoted(error.message)}.")
        case _:
            return ConnectionFault(f"The connection to {host} was lost before it had answered in full.")


def _reason(error: OSError) -> str:
    return os.strerror(error.errno) if error.errno and error.errno > 0 else "no address answered"


def _tls_reason(error: aiohttp.ClientSSLError) -> str:
    """OpenSSL's own message is a code and a line of its source."""
    reason = getattr(error.os_error, "reason", None) or "NO_REASON_GIVEN"
    if reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG"):
        return f"port {error.port} does not answer in TLS. If it serves plain HTTP, use an http:// URL."
    return f"{reason.lower().replace('_', ' ')}."


def _parse_proxy(proxy: str) -> yarl.URL:
    with suppress(ValueError):
        url = yarl.URL(proxy if "://" in proxy else f"http://{proxy}")
        if url.scheme in ("http", "https") and url.host:
            return url
    raise InvalidRequest("The proxy must be an http:// or https:// URL, such as http://proxy.corp:3128.")


def _trusting(ca_file: str | os.PathLike[str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["http/1.1"])
    try:
        context.load_verify_locations(Path(ca_file).expanduser())
    except OSError as error:
        raise InvalidRequest(f"Cannot load PEM certificates from {os.fspath(ca_file)}: {error.strerror}.") from None
    return context
