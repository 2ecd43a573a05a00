"""A connection through a proxy: HTTP's CONNECT, or SOCKS5 (RFC 1928 and 1929).

Unless the operator says otherwise, the proxy is given an address that the guard has passed, and never a name.
"""

import asyncio
import re
import ssl
from collections.abc import Sequence

from fetchwell.core.errors import UpstreamFailed
from fetchwell.core.notices import Notice
from fetchwell.net.addresses import as_address
from fetchwell.net.dns import Resolver
from fetchwell.net.faults import RESOLVES_ADVICE, login_refused, proxy_unreachable
from fetchwell.net.proxies import Proxy
from fetchwell.net.urls import Url

_MAX_TARGETS = 4
_STATUS_LINE = re.compile(rb"HTTP/1\.\d (\d{3})")
_NO_LOGIN, _PASSWORD = 0, 2
_IPV4, _NAME, _IPV6 = 1, 3, 4
_SOCKS_REFUSALS = {
    2: "its rules forbid it",
    3: "the network is unreachable",
    4: "the host is unreachable",
    5: "the connection was refused",
}


class _Declined(Exception):
    """The proxy works, and opened no tunnel to this target."""


async def open_tunnel(
    proxy: Proxy, url: Url, targets: Sequence[str], resolver: Resolver, tls: ssl.SSLContext | None
) -> asyncio.StreamWriter:
    """To the first of `targets`, which stand for the URL's host, that the proxy reaches. `tls` is for the proxy."""
    for target in targets[:_MAX_TARGETS]:
        reader, writer = await _connect(proxy, resolver, tls)
        try:
            await _negotiate(proxy, reader, writer, target, url.port)
            return writer
        except _Declined as declined:
            writer.transport.abort()
            reason = str(declined)
        except BaseException:
            writer.transport.abort()
            raise
    fact = f"No tunnel to {url.host} on port {url.port} was opened by {proxy}: {reason}."
    if url.host not in targets:
        fact += f" Many proxies refuse a tunnel to a bare address, or to a port other than 443. {RESOLVES_ADVICE}"
    raise UpstreamFailed(Notice("proxy_refused", fact))


async def _connect(
    proxy: Proxy, resolver: Resolver, tls: ssl.SSLContext | None
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        *others, last = [proxy.host] if as_address(proxy.host) else await resolver.addresses(proxy.host)
        name = proxy.host if tls else None
        for address in others:
            try:
                return await asyncio.open_connection(address, proxy.port, ssl=tls, server_hostname=name)
            except OSError:
                continue
        return await asyncio.open_connection(last, proxy.port, ssl=tls, server_hostname=name)
    except OSError as error:
        raise proxy_unreachable(proxy, error) from None


async def _negotiate(
    proxy: Proxy, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: str, port: int
) -> None:
    try:
        await (_by_socks if proxy.is_socks else _by_connect)(proxy, reader, writer, target, port)
    except (OSError, EOFError, asyncio.LimitOverrunError, ValueError):
        protocol = "SOCKS5" if proxy.is_socks else "HTTP"
        fact = f"No answer in {protocol} came from {proxy}. The operator should check its scheme and port."
        raise UpstreamFailed(Notice("proxy_unreachable", fact)) from None


async def _by_connect(
    proxy: Proxy, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: str, port: int
) -> None:
    authority = f"[{target}]:{port}" if ":" in target else f"{target}:{port}"
    fields = "".join(f"{name}: {value}\r\n" for name, value in {"Host": authority, **proxy.headers}.items())
    writer.write(f"CONNECT {authority} HTTP/1.1\r\n{fields}\r\n".encode())
    if not (status_line := _STATUS_LINE.match(await reader.readline())):
        raise ValueError("not HTTP")
    if (status := int(status_line[1])) in (401, 407):  # tinyproxy answers a wrong password with 401
        raise login_refused(proxy)
    if not 200 <= status < 300:
        raise _Declined(f"it answered {status}")
    while (await reader.readuntil(b"\n")).strip():
        pass


async def _by_socks(
    proxy: Proxy, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: str, port: int
) -> None:
    writer.write(b"\x05" + _counted(bytes([_NO_LOGIN, _PASSWORD] if proxy.user else [_NO_LOGIN])))
    version, method = await reader.readexactly(2)
    if version != 5:
        raise ValueError("not SOCKS5")
    if method == _PASSWORD:
        writer.write(b"\x01" + _counted(proxy.user.encode()) + _counted(proxy.password.encode()))
        if (await reader.readexactly(2))[1] != 0:
            raise login_refused(proxy)
    elif method != _NO_LOGIN:
        raise login_refused(proxy)

    if address := as_address(target):
        destination = bytes([_IPV4 if address.version == 4 else _IPV6]) + address.packed
    else:
        destination = bytes([_NAME]) + _counted(target.encode())
    writer.write(b"\x05\x01\x00" + destination + port.to_bytes(2))
    _, refusal, _, kind = await reader.readexactly(4)
    if refusal:
        raise _Declined(_SOCKS_REFUSALS.get(refusal, "it failed"))
    bound_size = (await reader.readexactly(1))[0] if kind == _NAME else 4 if kind == _IPV4 else 16
    await reader.readexactly(bound_size + 2)


def _counted(data: bytes) -> bytes:
    return bytes([len(data)]) + data
