"""uvicorn's HTTP protocol, with bounds on what a connection may hold before any key has been seen."""

import asyncio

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
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The request's headers are over the limit of {MAX_HEAD_BYTES // 1024} KB.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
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
        head = b"".join(b"%s: %s\r\n" % header for header in (*reply.raw_headers, *record.headers()))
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
