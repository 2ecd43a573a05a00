"""Content codings, undone a bounded piece at a time, so that a bomb costs no more than the cap.

aiohttp's own decoding passes `x-gzip` and doubled codings through, fails on junk after a stream, and takes a cut
stream for a whole one.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import brotli
from zlib_ng import zlib_ng

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPT_ENCODING = "gzip, deflate, br, zstd"
_PIECE = 256 * 1024
_MAX_LAYERS = 4
_DAMAGE: Any = (zlib_ng.error, zstd.ZstdError, brotli.error)


class DamagedCoding(Exception):
    """The body is not what its Content-Encoding says."""


class _Layer(ABC):
    """One coding: streams one after another, and perhaps junk after the last."""

    magic: tuple[bytes, ...] = ()
    """The first two bytes of a further stream."""

    def __init__(self) -> None:
        self._stream: Any = None
        self._waiting = b""
        self._streams_done = 0
        self.in_junk = False

    @property
    def is_whole(self) -> bool:
        return self._stream is None and (self._streams_done > 0 or not self._waiting)

    def decode(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for data in pieces:
            yield b""  # work that gives no output must still let the caller's deadline fire
            while data and not self.in_junk:
                if self._stream is None:
                    data, self._waiting = self._waiting + data, b""
                    if len(data) < 2:
                        self._waiting = data
                        break
                    if self._streams_done and not data.startswith(self.magic):
                        self.in_junk = True
                        break
                    self._stream = self._open(data)
                yield from self._inflate(data)
                rest = self._rest()
                if rest is not None:
                    self._stream = None
                    self._streams_done += 1
                data = rest or b""

    @abstractmethod
    def _open(self, start: bytes) -> Any: ...

    @abstractmethod
    def _inflate(self, data: bytes) -> Iterator[bytes]: ...

    def _rest(self) -> bytes | None:
        """What followed the stream, or None if it has not ended."""
        return bytes(self._stream.unused_data) if self._stream.eof else None


class _Deflate(_Layer):
    magic = (b"\x1f\x8b",)

    def _open(self, start: bytes) -> Any:
        # Servers send gzip, zlib and raw deflate under either name.
        has_zlib_header = start[0] & 0x0F == 8 and int.from_bytes(start[:2]) % 31 == 0
        return zlib_ng.decompressobj(47 if has_zlib_header or start.startswith(self.magic) else -15)

    def _inflate(self, data: bytes) -> Iterator[bytes]:
        while True:
            yield (piece := self._stream.decompress(data, _PIECE))
            data = self._stream.unconsumed_tail
            if self._stream.eof or not (data or len(piece) == _PIECE):
                return


class _Zstd(_Layer):
    magic = (b"\x28\xb5", *(bytes([skippable, 0x2A]) for skippable in range(0x50, 0x60)))

    def _open(self, start: bytes) -> Any:
        return zstd.ZstdDecompressor()

    def _inflate(self, data: bytes) -> Iterator[bytes]:
        yield self._stream.decompress(data, _PIECE)
        while not (self._stream.eof or self._stream.needs_input):
            yield self._stream.decompress(b"", _PIECE)


class _Brotli(_Layer):
    def _open(self, start: bytes) -> Any:
        return brotli.Decompressor()

    def _inflate(self, data: bytes) -> Iterator[bytes]:
        while True:
            yield (piece := self._stream.process(data, output_buffer_limit=_PIECE))
            data = b""
            if self._stream.is_finished() or (not piece and self._stream.can_accept_more_data()):
                return

    def _rest(self) -> bytes | None:
        return b"" if self._stream.is_finished() else None

    @property
    def is_whole(self) -> bool:
        # An empty text is a stream of one byte, too short to have been opened.
        return super().is_whole or (self._stream is None and self._waiting in (b"\x06", b"\x3b"))


_LAYERS: dict[str, type[_Layer]] = {
    "gzip": _Deflate,
    "x-gzip": _Deflate,
    "deflate": _Deflate,
    "zstd": _Zstd,
    "br": _Brotli,
}


class Decoder:
    """Undoes a Content-Encoding. Names that are not codings (`utf-8`, `none`) are ignored, as browsers do."""

    def __init__(self, content_encoding: str) -> None:
        names = [name for part in content_encoding.lower().split(",") if (name := part.strip()) in _LAYERS]
        if len(names) > _MAX_LAYERS:
            raise DamagedCoding(f"it is compressed more than {_MAX_LAYERS} times over")
        self._layers = [_LAYERS[name]() for name in reversed(names)]

    @property
    def is_whole(self) -> bool:
        return all(layer.is_whole for layer in self._layers)

    @property
    def is_done(self) -> bool:
        """Nothing that follows can be part of the body."""
        return any(layer.in_junk for layer in self._layers)

    def decode(self, data: bytes) -> Iterator[bytes]:
        pieces: Iterable[bytes] = (data,)
        for layer in self._layers:
            pieces = layer.decode(pieces)
        try:
            yield from pieces
        except _DAMAGE as error:
            raise DamagedCoding(str(error)) from None
