"""What the service's benchmark and soak share: a service in its own process, and an origin that misbehaves."""

import asyncio
import gzip
import multiprocessing
import os
import random
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import MB, html

FETCHWELL = [sys.executable, "-m", "fetchwell"]
MODEL = "kimi-tools-fetch-custom"
FAULTS = {
    "slow": ("late", "drip"),
    "huge": ("long-page", "oversized-pdf", "bomb"),
    "broken": ("reset", "cut", "loop", "status-500", "not-http"),
}
_PORTS = 64


class Service(NamedTuple):
    url: str
    key: str
    pid: int
    folder: Path
    """It holds `database` and `log`."""


@contextmanager
def fetchwell_service(*flags: str) -> Iterator[Service]:
    """With the cache off, and with keys, limits, a quota, billing and the log as in production."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("FETCHWELL_")}
    with tempfile.TemporaryDirectory() as name, Path(name, "log").open("wb") as log:
        variables["FETCHWELL_DATABASE"] = str(Path(name, "database"))
        create = [*FETCHWELL, "keys", "create", "load", "--rate", "100000", "--concurrency", "1000"]
        create += ["--quota", "1000000000"]
        key = subprocess.check_output(create, env=variables, text=True).strip()
        serve = [*FETCHWELL, "serve", "--port", "0", "--only", "127.0.0.1", "--cache-mb", "0", "--browser", "off"]
        with subprocess.Popen(
            [*serve, *flags], env=variables, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process:
            try:
                greeting = process.stdout.readline()
                assert greeting, Path(name, "log").read_text()
                yield Service(greeting.split()[-1], key, process.pid, Path(name))
            finally:
                process.terminate()


@contextmanager
def faulty_origin() -> Iterator[Callable[[random.Random], tuple[str, str]]]:
    """Yields a function that draws a fault and its URL: slow, huge and broken are equally likely.

    The URLs differ and span many ports, so that neither shared downloads nor open breakers spare the service the work.
    """
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(_PORTS)]
        ports = [listener.getsockname()[1] for listener in listeners]
        answers = _fixed_answers()
        process = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(_serve(listeners, answers)))
        process.start()
        stack.callback(process.join)
        stack.callback(process.kill)

        def draw(rng: random.Random) -> tuple[str, str]:
            fault = rng.choice(rng.choice(list(FAULTS.values())))
            return fault, f"http://127.0.0.1:{rng.choice(ports)}/{fault}?{rng.getrandbits(64)}"

        yield draw


def _fixed_answers() -> dict[str, bytes]:
    def answer(body: bytes, *headers: str, status: int = 200) -> bytes:
        lines = [f"HTTP/1.1 {status} X", f"Content-Length: {len(body)}", "Connection: close", *headers]
        return "\r\n".join([*lines, "", ""]).encode() + body

    page, is_html = html(20_000), "Content-Type: text/html"
    return {
        "late": answer(page, is_html),
        "drip": answer(page, is_html),
        "long-page": answer(html(5 * MB), is_html),
        "oversized-pdf": b"HTTP/1.1 200 X\r\n\r\n%PDF-1.7\n".ljust(60 * MB),  # of no stated length, so it is downloaded
        "bomb": answer(gzip.compress(b"<p>".ljust(200 * MB), 1), is_html, "Content-Encoding: gzip"),
        "cut": answer(page, is_html)[:-5000],
        "loop": answer(b"", "Location: /loop", status=302),
        "status-500": answer(b"Down", status=500),
        "not-http": bytes(range(256)),
    }


async def _serve(listeners: list[socket.socket], answers: dict[str, bytes]) -> None:
    async def misbehave(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, OSError):
            fault = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()[1:].partition("?")[0]
            if fault == "reset":
                writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            await asyncio.sleep(1 if fault == "late" else 0)
            data, step = memoryview(answers.get(fault, b"")), 10 if fault == "drip" else MB // 4
            for start in range(0, len(data), step):
                writer.write(data[start : start + step])
                await writer.drain()
                await asyncio.sleep(0.1 if fault == "drip" else 0)
        writer.close()

    servers = [await asyncio.start_server(misbehave, sock=listener) for listener in listeners]
    await servers[0].serve_forever()
