"""uvicorn's HTTP protocol, with bounds on what a connection may hold before any key has been seen."""

import asyncio
from collections.abc import Iterable

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from fetchwell.service.messages import error_body, json_reply
from fetchwell.service.tracking import Record

STALL_SECS = 30
MAX_HEAD_BYTES = 64 * 1024


class Connection(HttpToolsProtocol):
    """It is dropped when its client is STALL_SECS late with the head of a request, or in reading a reply."""

    _timer: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    """How much of a request's head has come, or None during its body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_client()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._timer:
            self._timer.cancel()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        try:
            while data:
                data = self._parse(data)
        except HttpParserError:
            self.send_400_response("The request is not valid HTTP/1.1.")
        else:
            if (self._head_bytes or 0) > MAX_HEAD_BYTES:
                self.send_400_response(f"The request's headers are over the limit of {MAX_HEAD_BYTES // 1024} KB.")

    def _parse(self, data: bytes) -> bytes:
        """Return what is still to be parsed.

        Java's client and `curl --http2` offer to upgrade to HTTP/2, and the parser then drops the request's body.
        So such a request is parsed again without the offer.
        """
        try:
            self.parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            if (method := self.parser.get_method()) == b"CONNECT":
                raise HttpParserError from None
            self.parser = HttpRequestParser(self)
            headers = _lines(header for header in self.headers if header[0] != b"upgrade")
            return b"%s %s HTTP/1.1\r\n%s\r\n%s" % (method, self.url, headers, data[upgrade.args[0] :])
        return b""

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_bytes = None
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_bytes = 0
            super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._wait_for_client()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait_for_client()

    def send_400_response(self, msg: str) -> None:
        """What is not HTTP at all gets the same form of answer as any other bad request."""
        record = Record(status=400, error="invalid_request")
        reply = json_reply(error_body("invalid_request", msg), headers={"connection": "close"})
        head = _lines([*reply.raw_headers, *record.headers()])
        self.transport.write(b"HTTP/1.1 400 Bad Request\r\n%s\r\n%s" % (head, reply.body))
        self.transport.close()
        record.log(0)

    def _wait_for_client(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(STALL_SECS, self._drop_if_stalled)

    def _drop_if_stalled(self) -> None:
        if self.cycle is None or self.cycle.response_complete or self.flow.write_paused:
            self.transport.abort()


def _lines(headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%s: %s\r\n" % header for header in headers)
