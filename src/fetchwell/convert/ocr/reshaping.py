"""The recogniser, changed to take lower lines. Its weights were trained on several heights, and published for one.

An ONNX file is a protocol buffer. The library that edits those takes longer to import than a small page takes to read.
"""

from collections.abc import Iterator

_GRAPH = 7  # a field of a model
_NODE, _INPUT, _INNER_SHAPE = 1, 11, 13  # fields of a graph
_SIZED = 2
_PUBLISHED_HEIGHT, _PIXELS_A_ROW = 48, 16


def with_line_height(model: bytes, height: int) -> bytes:
    """Only its input, and the pooling that folds its rows of features into one, depend on the height."""
    parts = []
    for number, whole, content in _fields(memoryview(model)):
        if number == _GRAPH:
            graph = b"".join(_graph_fields(content, height))
            parts += [_varint(_GRAPH << 3 | _SIZED), _varint(len(graph)), graph]
        else:
            parts.append(bytes(whole))
    return b"".join(parts)


def _graph_fields(graph: memoryview, height: int) -> Iterator[bytes | memoryview]:
    """The shapes that it declares between its nodes are left out, to be worked out anew."""
    for number, whole, _ in _fields(graph):
        if number == _INPUT:
            yield bytes(whole).replace(_dimension(_PUBLISHED_HEIGHT), _dimension(height))
        elif number == _NODE and b"AveragePool" in bytes(whole):
            yield bytes(whole).replace(_window(_PUBLISHED_HEIGHT), _window(height))
        elif number != _INNER_SHAPE:
            yield whole


def _dimension(size: int) -> bytes:
    return b"\x0a\x02\x08" + _varint(size)


def _window(height: int) -> bytes:
    """The pooling's size and its stride alike: all the rows, and two columns."""
    return b"\x40" + _varint(height // _PIXELS_A_ROW) + b"\x40\x02"


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """The number of each field, all its bytes, and its content. A model and a graph hold only varints and bytes."""
    end = 0
    while (start := end) < len(message):
        key, end = _read_varint(message, start)
        value, content = _read_varint(message, end)
        end = content + (value if key & 7 == _SIZED else 0)
        yield key >> 3, message[start:end], message[content:end]


def _read_varint(message: memoryview, start: int) -> tuple[int, int]:
    end = next(at for at in range(start, len(message)) if message[at] < 0x80) + 1
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(message[start:end])), end


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _varint(value >> 7)
