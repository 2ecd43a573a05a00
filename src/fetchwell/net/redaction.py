"""Blanks the operator's secrets out of what a site sends back, in the forms in which servers echo things.

A secret is overwritten in place, so lengths and offsets hold. Only whole secrets are looked for: if a part were
blanked too, a caller who can make the site repeat its guesses would learn the secret a character at a time.
"""

import asyncio
import html
import re
from base64 import b64encode
from bisect import bisect_right
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar, cast

from fetchwell.core.notices import Notice
from fetchwell.net.body import Body
from fetchwell.net.messages import Reply

_MARK = b"REDACTED"
_MAX_LAYERS = 3  # such as JSON in a URL in an attribute
_MOST_BYTES_PER_BYTE = 16
_PIECE_BYTES = 256 * 1024
_ESCAPE = re.compile(
    rb"""%(?P<byte>[\da-fA-F]{2})
    | \\(?:u(?P<code>[\da-fA-F]{4}) | x(?P<short>[\da-fA-F]{2}) | (?P<mark>[^\da-zA-Z]))
    | &(?P<entity>\#(?:\d{1,13}|[xX][\da-fA-F]{1,12});? | \w{1,14};)
    | <(?:wbr\ ?/?|!--\ ?--)> | \xc2\xad | \xe2\x80\x8b  # what pages put into a long word, to let it wrap
    """,
    re.VERBOSE,
)
# Forms write a space as +, and base64 for URLs has - and _ in place of + and /.
_ALIKE = bytes.maketrans(b" -_", b"++/")

T = TypeVar("T")
Span = tuple[int, int]


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        self._forms = {_folded(form) for secret in secrets for form in _forms_of(secret.encode())}
        self.margin = _MOST_BYTES_PER_BYTE * max(map(len, self._forms), default=0)
        """The most bytes that a secret takes, however it is written."""
        possible = set(b"".join(self._forms) + bytes(range(32, 127)) + "\u00ad\u200b".encode())
        self._is_possible = bytes(byte in possible for byte in range(256))
        self._long_run = re.compile(b"\1" * min(map(len, self._forms), default=1) + b"\1*")

    async def reply(self, reply: Reply, max_bytes: int) -> Reply:
        """`reply` was read `margin` bytes past `max_bytes`, so that our cut can hide no secret's end."""
        headers = self.result(reply.headers)
        size = min(max_bytes, reply.body.size - self.margin * reply.truncated)
        body, held, is_redacted = Body(spills=reply.body.spills), b"", False
        try:
            for piece in _in_pieces(reply.body):
                data = self.data(written := held + piece)
                is_redacted |= data[: max(0, size - body.size)] != written[: max(0, size - body.size)]
                done = max(0, len(data) - self.margin)
                body.write(data[: max(0, min(done, size - body.size))])
                held = data[done:]
                await asyncio.sleep(0)
            body.write(held[: max(0, size - body.size)])
        finally:
            reply.body.release()
        truncated = reply.truncated or size < reply.body.size
        return replace(
            reply, headers=headers, body=body, truncated=truncated, is_redacted=is_redacted, holds_secret=self.is_in
        )

    async def lines(self, chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
        """A stream that cannot wait for a margin. No secret holds a line break, so whole lines can go on."""
        held = bytearray()
        async for chunk in chunks:
            end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
            if end:
                yield self.data(bytes(held) + chunk[:end])
                held.clear()
            held += chunk[end:]
        yield self.data(bytes(held))

    def is_in(self, text: str) -> bool:
        return self.text(text) != text

    def result(self, made: T) -> T:
        """Conversion can bring a secret together: out of a compressed document, a script or several elements."""
        return cast(T, self._value(made))

    def text(self, text: str) -> str:
        data = text.encode(errors="surrogatepass")
        return text if (clean := self.data(data)) is data else clean.decode(errors="replace")

    def data(self, data: bytes) -> bytes:
        views = [(0, 1)]
        if b"\0" in data:  # it is binary, or UTF-16, in which every other byte is the text
            views = [(first, step) for first, step in ((0, 1), (0, 2), (1, 2)) if self._in_strings(data[first::step])]
        places = [
            slice(first + step * start, first + step * end, step)
            for first, step in views
            for start, end in self._spans(data[first::step])
        ]
        if not places:
            return data
        clean = bytearray(data)
        for place in places:
            size = len(clean[place])
            clean[place] = _MARK.ljust(size, b"X")[:size]
        return bytes(clean)

    def _in_strings(self, data: bytes) -> bool:
        """Binary data is full of what looks like escapes, and has few runs of text that are long enough to matter."""
        runs = self._long_run.finditer(data.translate(self._is_possible))
        return bool(self._spans(b"\0".join(data[run.start() : run.end()] for run in runs)))

    def _spans(self, data: bytes, layers: int = _MAX_LAYERS) -> list[Span]:
        folded = _folded(data)
        spans = [span for form in self._forms for span in _find_all(folded, form)]
        if layers and len(plain := _ESCAPE.sub(_unescaped, data)) < len(data):
            spans += _as_written(self._spans(plain, layers - 1), data)
        return spans

    def _value(self, value: Any) -> Any:
        match value:
            case Notice():  # our own words
                return value
            case str():
                return self.text(value)
            case dict():
                return {self._value(key): self._value(item) for key, item in value.items()}
            case tuple() if hasattr(value, "_make"):
                return value._make(map(self._value, value))
            case list() | tuple():
                return type(value)(map(self._value, value))
            case _ if hasattr(value, "__dataclass_fields__"):
                return replace(value, **{item.name: self._value(getattr(value, item.name)) for item in fields(value)})
            case _:
                return value


def _in_pieces(body: Body) -> Iterator[bytes]:
    """All of one size: each is searched with the margin before it, and holds up the event loop meanwhile."""
    waiting = bytearray()
    for chunk in body.chunks():
        waiting += chunk
        while len(waiting) >= _PIECE_BYTES:
            yield bytes(waiting[:_PIECE_BYTES])
            del waiting[:_PIECE_BYTES]
    yield bytes(waiting)


def _forms_of(secret: bytes) -> Iterator[bytes]:
    yield from (secret, _ESCAPE.sub(_unescaped, secret), secret.hex().encode())
    yield secret.decode("latin-1").encode()  # servers take a header's bytes for Latin-1
    yield b64encode(secret).rstrip(b"=")
    for before in range(3):  # within longer base64, the characters that the secret alone decides
        encoded = b64encode(bytes(before) + secret)
        yield encoded[-(-before * 4 // 3) : (before + len(secret)) * 4 // 3]


def _folded(data: bytes) -> bytes:
    return data.translate(_ALIKE).lower()


def _find_all(data: bytes, form: bytes) -> Iterator[Span]:
    start = data.find(form)
    while start >= 0:
        yield start, start + len(form)
        start = data.find(form, start + len(form))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape["byte"]:
        return bytes([int(escape["byte"], 16)])
    if digits := escape["code"] or escape["short"]:
        return chr(int(digits, 16)).encode(errors="replace")
    if escape["entity"]:
        return html.unescape(escape[0].decode()).encode()
    return escape["mark"] or b""


def _as_written(spans: list[Span], data: bytes) -> list[Span]:
    """From places in `data` with its escapes undone to places in `data`."""
    if not spans:
        return spans
    ends, shifts = [0], [0]
    for escape in _ESCAPE.finditer(data):
        shifts.append(shifts[-1] + len(escape[0]) - len(_unescaped(escape)))
        ends.append(escape.end() - shifts[-1])

    def written(place: int) -> int:
        return place + shifts[bisect_right(ends, place) - 1]

    return [(written(start), written(end)) for start, end in spans]
