"""Whether the models' APIs would take a picture. One that they refuse makes each later turn of a conversation fail.

Its container is checked and its pixels are not decoded, since a decoder is native code that a small file can exhaust.
"""

import zlib
from collections.abc import Callable
from io import BytesIO

from fetchwell.core.limits import MB

_MAX_BYTES = 5 * MB * 3 // 4  # 5 MB in base64
_MAX_SIDE = 8000


def why_unshowable(media_type: str, data: bytes) -> str | None:
    import imagesize

    if media_type not in _IS_WHOLE or len(data) > _MAX_BYTES:
        return f"only PNG, JPEG, GIF and WebP up to {_MAX_BYTES / MB:g} MB can"
    width, height = imagesize.get(BytesIO(data))
    if min(width, height) < 1 or not _IS_WHOLE[media_type](data):
        return "it is cut short or corrupt"
    if max(width, height) > _MAX_SIDE:
        return f"it is {width} by {height} pixels, and models take at most {_MAX_SIDE} a side"
    return None


def _png_is_whole(data: bytes) -> bool:
    start, kinds = 8, set()
    while b"IEND" not in kinds:
        end = start + 8 + int.from_bytes(data[start : start + 4])
        if zlib.crc32(data[start + 4 : end]).to_bytes(4) != data[end : end + 4]:
            return False
        kinds.add(data[start + 4 : start + 8])
        start = end + 4
    return b"IDAT" in kinds


def _jpeg_is_whole(data: bytes) -> bool:
    """The end marker must follow the scan: a thumbnail before it has one of its own."""
    start = 2
    while data[start : start + 1] == b"\xff" and (marker := data[start + 1 : start + 2]) != b"\xda":
        start += 1 if marker == b"\xff" else 2 + int.from_bytes(data[start + 2 : start + 4])
    return data.startswith(b"\xff\xda", start) and data.find(b"\xff\xd9", start) > 0


_IS_WHOLE: dict[str, Callable[[bytes], bool]] = {
    "image/png": _png_is_whole,
    "image/jpeg": _jpeg_is_whole,
    "image/gif": lambda data: data.rstrip(b"\0\r\n ").endswith(b"\0;"),
    "image/webp": lambda data: 8 + int.from_bytes(data[4:8], "little") <= len(data),
}
