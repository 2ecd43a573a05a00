"""Whether the models' APIs would take a picture. One that they refuse makes each later turn of a conversation fail.

Only decoding tells whether a picture is whole. Decoders are native code, so that happens in a process of its own: this
module, run as a program.
"""

import asyncio
import sys
from asyncio.subprocess import DEVNULL
from io import BytesIO

from fetchwell.core.errors import NoContent, Picture
from fetchwell.core.limits import MB
from fetchwell.system import processes

_FORMATS = {"image/png": "PNG", "image/jpeg": "JPEG", "image/gif": "GIF", "image/webp": "WEBP"}
_MAX_BYTES = 5 * MB * 3 // 4  # 5 MB in base64
_MAX_SIDE = 8000
_DECODING_SECS = 15
_FIT = "fit"


class PictureChecker:
    def __init__(self) -> None:
        self._decoders = asyncio.Semaphore(2)  # the largest picture takes 256 MB

    async def check(self, picture: Picture) -> None:
        """Raise NoContent, with the reason, unless the picture can be shown to a model."""
        if picture.media_type not in _FORMATS or len(picture.data) > _MAX_BYTES:
            verdict = f"only PNG, JPEG, GIF and WebP up to {_MAX_BYTES / MB:g} MB can"
        else:
            async with self._decoders:
                verdict = await _verdict_of_child(picture)
        if verdict != _FIT:
            raise NoContent(f"{picture} It cannot be shown here: {verdict}.")


async def _verdict_of_child(picture: Picture) -> str:
    child = await processes.start_module(__name__, _FORMATS[picture.media_type], stderr=DEVNULL)
    try:
        async with asyncio.timeout(_DECODING_SECS):
            verdict, _ = await child.communicate(picture.data)
    except TimeoutError:
        return f"it takes over {_DECODING_SECS} s to decode"
    finally:
        await processes.end(child)
    return verdict.decode() or "it is cut short or corrupt"


def _verdict(data: bytes, format_name: str) -> str:
    """Raises whatever the decoder does if the picture is broken."""
    from PIL import Image, ImageSequence

    Image.MAX_IMAGE_PIXELS = None  # our own limit is lower, and its message gives the size
    Image.open(BytesIO(data), formats=[format_name]).verify()  # the checksums, which decoding skips
    for frame in ImageSequence.Iterator(Image.open(BytesIO(data), formats=[format_name])):
        if max(frame.size) > _MAX_SIDE:
            return f"it is {frame.width} by {frame.height} pixels, and models take at most {_MAX_SIDE} a side"
        frame.load()
    return _FIT


if __name__ == "__main__":
    sys.stdout.write(_verdict(sys.stdin.buffer.read(), sys.argv[1]))
