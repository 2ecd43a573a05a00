"""Replies that curl and browsers read, and aiohttp's parser refuses.

A connection that carried one is never used again, so a wrong guess at its framing cannot reach another call.
"""

import re
from typing import Any

from aiohttp.client_proto import ResponseHandler

_MAX_HEAD_BYTES = 256 * 1024
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_ODD_LINE = re.compile(rb"\n(?![\w-]+:|\r?\n|\Z)")
_FIELD = re.compile(rb"([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)")
_OTHER_FIELDS = rb"(?:(?!(?i:content-length|transfer-encoding):)[\w-]++:.*+\n)*+"
_TIDY_HEAD = re.compile(
    rb"HTTP/1\.1 200.*+\n%s(?i:content-length): (?P<length>\d{1,9})\r\n%s\r\n" % (_OTHER_FIELDS, _OTHER_FIELDS)
)
_INTERIM = re.compile(rb"HTTP/\S+ +1(?!01)")


class LenientHandler(ResponseHandler):
    """Mends each reply's head, and gives it to the parser apart from the body.

    The parser drops all that it was given at once if any of it is junk, as bytes after the body are.
    """

    _head: bytes | None = None
    """What has come of the head, while one is awaited."""
    tunnel: object = None
    """Keeps a proxy's stream from being collected, which would close the connection."""

    def set_response_params(self, **params: Any) -> None:
        self._head = b""
        super().set_response_params(**params)

    def data_received(self, data: bytes) -> None:
        if self._head == b"" and not self._skip_payload and _is_tidy_and_whole(data):
            self._head = None
        while data and self._head is not None:
            searched = max(0, len(self._head) - 2)
            data = (self._head + data).lstrip(b"\r\n")
            if end := _END_OF_HEAD.search(data, searched):
                head, data = data[: end.end()], data[end.end() :]
                self._head = b"" if _INTERIM.match(head) else None
                if (whole := _mended(head)) != head:
                    self.force_close()
                super().data_received(whole)
                if not data:
                    return
            elif len(data) < _MAX_HEAD_BYTES and b"HTTP/".startswith(data[:5]):
                self._head = data
                return
            else:
                self._head = None  # the parser will say what is wrong with it
        super().data_received(data)


def _is_tidy_and_whole(data: bytes) -> bool:
    """Most small replies are, and can go to the parser as they came."""
    head = _TIDY_HEAD.match(data)
    return head is not None and len(data) == head.end() + int(head["length"])


def _mended(head: bytes) -> bytes:
    """Lengths that disagree are left for the parser to refuse, as browsers do."""
    lower = head.lower()
    framings = lower.count(b"\ncontent-length") + lower.count(b"\ntransfer-encoding")
    length = lower.partition(b"\ncontent-length:")[2].partition(b"\n")[0]
    is_plain = framings == 0 or (framings == 1 and (length.strip().isdigit() or b"\ntransfer-encoding" in lower))
    if is_plain and not _ODD_LINE.search(head):
        return head

    status, *lines = re.split(rb"\r?\n", re.sub(rb"\r?\n[ \t]+", b" ", head))
    fields = [(field[1], field[2].strip()) for line in lines if (field := _FIELD.fullmatch(line))]
    parts = (part.strip() for name, value in fields if name.lower() == b"content-length" for part in value.split(b","))
    lengths = {part.lstrip(b"0") or b"0" for part in parts if part}
    kept = [field for field in fields if field[0].lower() != b"content-length"]
    if not any(name.lower() == b"transfer-encoding" for name, _ in fields):  # which overrides a length
        kept += [(b"Content-Length", length) for length in sorted(lengths)]
    return b"\r\n".join([status, *(b": ".join(field) for field in kept), b"", b""])
