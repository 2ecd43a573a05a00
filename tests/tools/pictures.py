"""Real pictures, of noise, so that cutting one loses pixels."""

import random
from io import BytesIO

from PIL import Image


def picture(format_name, size=(64, 64), frames=1):
    rng = random.Random(1)
    first, *rest = (Image.frombytes("L", size, rng.randbytes(size[0] * size[1])) for _ in range(frames))
    first.save(file := BytesIO(), format_name, **{"save_all": True, "append_images": rest} if rest else {})
    return file.getvalue()
