"""Does a picture's alt text tell a reader anything?"""

import re

from fetchwell.core.patterns import lazy_pattern

_FILE_NAME = lazy_pattern(
    r".*\.(?:jpe?g|png|gif|webp|avif|svg)|https?://\S+|\S*_\S*|[\w-]*\d{5}[\w-]*", re.I | re.ASCII
)
_KIND_OF_PICTURE = lazy_pattern(
    r"(?:(?:featured|hero|cover|header|product|profile|user|blog|post|default|background|untitled|undefined|null|alt"
    r"|text|image[nm]?|img|pic(?:ture)?|photo|foto|bild|screen ?shot|thumb(?:nail)?|icon|logo|avatar|banner|placeholder"
    r"|illustration|graphic|loading|spacer|arrow|图片|图像|头像|画像|изображение"
    r"|enter image description here)|[\W\d_])*+",
    re.IGNORECASE,
)


def is_informative(alt: str) -> bool:
    return not (_KIND_OF_PICTURE.fullmatch(alt) or _FILE_NAME.fullmatch(alt))
