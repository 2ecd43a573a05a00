"""A tab's only route: a proxy on loopback that never opens a tunnel.

It answers CONNECT itself, so whatever Chromium sends either becomes an HTTP request for `handler` or goes nowhere.
"""

import asyncio
import logging
import re
import secrets
import socket
import ssl
from base64 import b64encode
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from aiohttp import web

HOST = "gateway.invalid"
"""The one name that Chromium can resolve."""
USER = "fetchwell"

_PIECE_BYTES = 256 * 1024
_TLS_HANDSHAKE = b"\x16"
_CREDENTIALS = re.compile(rb"\r\nproxy-authorization: basic (\S+)", re.IGNORECASE)
_CHALLENGE = (
    b'HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="fetchwell"\r\n'
    b"Content-Length: 0\r\nConnection: close\r\n\r\n"
)
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # a page that sends junk must not write to the operator's terminal

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


class BrowserGateway:
    def __init__(self, handler: Handler, tls: ssl.SSLContext) -> None:
        self.password = secrets.token_urlsafe()
        """Keeps out the machine's other users, and other tabs."""
        self._tls = tls
        self._http = web.Server(
            handler,
            handler_cancellation=True,
            auto_decompress=False,
            access_log=None,
            logger=_log,
            max_line_size=_PIECE_BYTES,
            max_field_size=_PIECE_BYTES,
        )
        self._listener: asyncio.Server | None = None
        self._connections: set[asyncio.Task[None]] = set()

    async def start(self) -> str:
        """Return the proxy's URL."""
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", limit=_PIECE_BYTES)
        return f"http://{HOST}:{self._listener.sockets[0].getsockname()[1]}"

    async def close(self) -> None:
        """Requests under way are cancelled."""
        if self._listener:
            self._listener.close()
            self._listener = None
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._listener is None:
            writer.close()
            return
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            start = await reader.readuntil(b"\r\n\r\n")
            given = _CREDENTIALS.search(start)
            if not given or not secrets.compare_digest(given[1], b64encode(f"{USER}:{self.password}".encode())):
                writer.write(_CHALLENGE)
                return
            if start.startswith(b"CONNECT "):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                start = await reader.readexactly(1)  # wss: and https: start a handshake here, and ws: does not
            await self._hand_over(start, reader, writer)

    async def _hand_over(self, start: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Join the connection to the HTTP server through a socket pair, since `start` cannot be put back."""
        near, far = socket.socketpair()
        inner_reader, inner_writer = await asyncio.open_connection(sock=near)
        with closing(inner_writer):
            inner_writer.write(start)
            pumps = [asyncio.create_task(_pump(*ends)) for ends in ((reader, inner_writer), (inner_reader, writer))]
            try:
                tls = self._tls if start == _TLS_HANDSHAKE else None
                await asyncio.get_running_loop().connect_accepted_socket(self._http, far, ssl=tls)
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for pump in pumps:
                    pump.cancel()


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(_PIECE_BYTES):
            writer.write(data)
            await writer.drain()
