"""What the benchmarks share: corpus pages, a quick origin on loopback, and tables."""

import argparse
import asyncio
import gzip
import json
import multiprocessing
import socket
import ssl
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_PIECE = 2**20


class CorpusPage(NamedTuple):
    name: str
    url: str
    """Where the page came from. It is never fetched."""
    data: bytes


def corpus_pages(folder: Path, every: int = 1) -> list[CorpusPage]:
    """Every Nth page of a folder in WCXB's layout."""
    return [
        CorpusPage(
            label.stem,
            json.loads(label.read_bytes()).get("url") or "https://example.com/",
            gzip.decompress((folder / "html" / f"{label.stem}.html.gz").read_bytes()),
        )
        for label in sorted((folder / "ground-truth").glob("*.json"))[::every]
    ]


def as_files(pages: Iterable[CorpusPage]) -> dict[str, tuple[str, bytes]]:
    return {f"/{page.name}": ("text/html", page.data) for page in pages}


@contextmanager
def serve(files: Mapping[str, tuple[str, bytes]], tls: ssl.SSLContext | None = None) -> Iterator[str]:
    """Serve each path's content type and bytes from another process, and yield the base URL.

    Queries are ignored, and nothing may be cached, so every request is a download.
    """
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        process = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(_serve(listener, files, tls)))
        process.start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()
            process.join()


async def _serve(listener: socket.socket, files: Mapping[str, tuple[str, bytes]], tls: ssl.SSLContext | None) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode().partition("?")[0]
                content_type, body = files.get(path, ("text/plain", b""))
                status = "200 OK" if path in files else "404 Not Found"
                head = f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\nCache-Control: no-store"
                writer.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n".encode() + body[:_PIECE])
                for start in range(_PIECE, len(body), _PIECE):
                    await writer.drain()
                    writer.write(memoryview(body)[start : start + _PIECE])
        writer.close()

    await (await asyncio.start_server(answer, sock=listener, ssl=tls, backlog=1024)).serve_forever()


def print_row(*cells: object) -> None:
    """One row of a Markdown table. Floats get three significant figures."""
    shown = (f"{float(f'{cell:.3g}'):,g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print_row(*header)
    print("|---" * len(header) + "|")
    for row in rows:
        print_row(*row)
    print()


def corpus_argument(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="a folder in WCXB's layout")
    return parser.parse_args().corpus
