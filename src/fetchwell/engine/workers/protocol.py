"""What passes between the pool and a worker: READY once, then pickles, each with an optional body of raw bytes."""

import pickle
import struct
from collections.abc import Iterable
from typing import IO, Any, Protocol

READY = b"\0ready\0\n"
OUT_OF_MEMORY = "Converting this content needs more memory than is allowed. Look for a smaller version."
_SIZES = struct.Struct("!Qq")
_NO_BODY = -1


class Stream(Protocol):
    """Bytes that are read only when their turn comes, so that a job that waits holds no memory."""

    size: int

    def chunks(self) -> Iterable[bytes]: ...


def send(pipe: IO[bytes], message: object, body: Stream | None = None) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(_SIZES.pack(len(data), body.size if body else _NO_BODY))
    pipe.write(data)
    pipe.writelines(body.chunks() if body else ())
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[bytes, bytes | None]:
    """The pickle and the body. Raises EOFError if the other side has gone."""
    size, body_size = _SIZES.unpack(_read(pipe, _SIZES.size))
    return _read(pipe, size), None if body_size == _NO_BODY else _read(pipe, body_size)


def receive_message(pipe: IO[bytes]) -> Any:
    return pickle.loads(receive(pipe)[0])


def _read(pipe: IO[bytes], size: int) -> bytes:
    if len(data := pipe.read(size)) < size:
        raise EOFError
    return data
