"""JSON-RPC messages, one a line, on standard input and output, for both protocols.

Each direction has a thread: an event loop cannot wait on a file, and a host that is slow to read must not stop it.
"""

import asyncio
import json
import os
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from fetchwell.core.limits import MB
from fetchwell.tools.encoding import as_ascii

T = TypeVar("T")

MAX_LINE_BYTES = 16 * MB
MAX_RUNNING = 64
MAX_UNANSWERED = 1024
"""Past this, no more is read until a request has been answered."""

PARSE_ERROR, INVALID_MESSAGE, NO_SUCH_METHOD = -32700, -32600, -32601


def failure(request_id: object, code: int, message: str, **more: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message, **more}}


class Stdio:
    def __init__(self, stop: Callable[[], object]) -> None:
        """`stop` is called when nothing more can be written, and `fault` then says why."""
        self._stop = stop
        self.fault: OSError | None = None
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.dup(1)
        if os.name == "posix":  # left non-blocking by the parent, an idle input would look like its end
            os.set_blocking(0, True)
            os.set_blocking(1, True)
        os.dup2(2, 1)  # a library that prints must not corrupt the messages
        self._reader, self._writer = _Thread(), _Thread()
        self._unanswered = 0
        self._answered = asyncio.Event()
        self.running = asyncio.Semaphore(MAX_RUNNING)

    async def messages(self) -> AsyncIterator[object]:
        """What arrives, until the input ends. A line that is not JSON is answered here."""
        while line := await self._reader.run(self._read_line):
            if len(line) > MAX_LINE_BYTES:
                await self.send(failure(None, PARSE_ERROR, f"The line is over {MAX_LINE_BYTES // MB} MB."))
                continue
            try:
                if not (text := line.decode("utf-8-sig").strip()):
                    continue
                message = json.loads(text, parse_constant=_refuse, parse_float=_finite)
            except (ValueError, RecursionError):
                await self.send(failure(None, PARSE_ERROR, "The line is not JSON. Send one message a line, in UTF-8."))
                continue
            yield message
            await self.catch_up(MAX_UNANSWERED - 1)

    async def send(self, message: object) -> None:
        data = as_ascii(message)  # some hosts split lines at U+2028 too
        try:
            await self._writer.run(partial(self._write_line, data))
        except OSError as error:
            if not self.fault:
                self.fault = error
                self._stop()

    def owe_answer(self) -> None:
        self._unanswered += 1

    def settle(self) -> None:
        self._unanswered -= 1
        self._answered.set()

    async def catch_up(self, unanswered: int = 0) -> None:
        while self._unanswered > unanswered:
            self._answered.clear()
            await self._answered.wait()

    def _read_line(self) -> bytes:
        line = rest = self._input.readline(MAX_LINE_BYTES + 1)
        while len(line) > MAX_LINE_BYTES and rest and not rest.endswith(b"\n"):
            rest = self._input.readline(MB)
        return line

    def _write_line(self, data: bytes) -> None:
        left = memoryview(data)
        while len(left) > MB:  # only the end is copied to add the line break
            left = left[os.write(self._output, left[:MB]) :]
        left = memoryview(b"".join((left, b"\n")))
        while left:
            left = left[os.write(self._output, left) :]


def _refuse(word: str) -> None:
    raise ValueError(word)


def _finite(number: str) -> float:
    if (value := float(number)) in (float("inf"), float("-inf")):  # it could not be sent back as an id
        raise ValueError(number)
    return value


class _Thread:
    """Runs jobs in order. Unlike an executor's thread, it does not hold up the exit while it is blocked."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()
        waiting = asyncio.wrap_future(outcome)
        self._jobs.put((work, outcome))
        return waiting

    def _serve(self) -> None:
        while True:
            work, outcome = self._jobs.get()
            try:
                outcome.set_result(work())
            except OSError as error:
                outcome.set_exception(error)
            del work, outcome
