"""A response body. A large one waits on disk, so that many downloads at once cost little memory."""

import hashlib
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from fetchwell.core.errors import InternalError
from fetchwell.core.limits import HEAD_BYTES, MB

SPILL_BYTES = 2 * MB


class Body:
    __slots__ = ("__weakref__", "_chunks", "_file", "_lock", "head", "is_cached", "size", "spills")

    def __init__(self, data: bytes = b"", *, spills: bool = False) -> None:
        self.size = 0
        self.head = b""
        """The first bytes, which tell what kind of content this is."""
        self.is_cached = False
        self.spills = spills
        self._chunks: list[bytes] = []
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()
        self.write(data)

    @property
    def is_blank(self) -> bool:
        return self.size == len(self.head) and not self.head.strip()

    def release(self) -> None:
        """Give up the file now. After an error, a traceback would hold it until the garbage collector next runs."""
        if self._file is not None and not self.is_cached:
            self._file.close()

    def write(self, data: bytes) -> None:
        if not data:
            return
        if self.size < HEAD_BYTES:
            self.head += data[: HEAD_BYTES - self.size]
        self.size += len(data)
        self._chunks.append(data)
        if self.spills and self.size > SPILL_BYTES:
            self._spill()

    def _spill(self) -> None:
        import tempfile

        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the body)
                weakref.finalize(self, self._file.close)
            self._file.writelines(self._chunks)
            self._file.flush()
        except OSError as error:  # as it is, it would pass for the site's fault
            with suppress(OSError):
                self.release()
            raise InternalError(
                f"A large download could not be written to a temporary file: {error.strerror}. "
                "The operator can make room, or set TMPDIR."
            ) from error
        self._chunks.clear()

    def chunks(self) -> Iterator[bytes]:
        if self._file is None:
            yield from self._chunks
            return
        for offset in range(0, self.size, MB):
            with self._lock:  # the cache's thread may be reading too
                self._file.seek(offset)
                chunk = self._file.read(MB)
            yield chunk

    def digest(self) -> bytes:
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        return digest.digest()

    def read(self) -> bytes:
        return b"".join(self.chunks())
