"""What the networks were not trained for: light letters on a dark page, specks, and a page that is mostly blank."""

import cv2
import numpy as np

from fetchwell.convert.ocr.networks import Pixels

_AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
_SPECK_CONTRAST = 100
_SPECKLED = 1 / 10_000  # of the pixels
_SMALLEST_SCAN = 2_000_000  # pixels. In a coarser picture, a lone one is a full stop.
_BLOCK, _LEAST_CONTRAST, _MARGIN = 4, 12, 32


def cleaned(page: Pixels) -> Pixels:
    if np.median(page[::8, ::8]) < 100:
        page = 255 - page
    if page.size < _SMALLEST_SCAN:
        return page
    around = cv2.erode(page, _AROUND)
    is_speck = cv2.subtract(around, page) > _SPECK_CONTRAST
    return np.where(is_speck, around, page) if np.count_nonzero(is_speck) > _SPECKLED * page.size else page


def inked_part(page: Pixels) -> tuple[slice, slice] | None:
    """The rows and columns within its blank margins."""
    small = cv2.resize(page, [-(-side // _BLOCK) for side in page.shape[::-1]], interpolation=cv2.INTER_AREA)
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, _AROUND)
    left, top, width, height = cv2.boundingRect((contrast > _LEAST_CONTRAST).astype(np.uint8))
    return (_with_margin(top, height), _with_margin(left, width)) if width else None


def _with_margin(start: int, blocks: int) -> slice:
    return slice(max(_BLOCK * start - _MARGIN, 0), _BLOCK * (start + blocks) + _MARGIN)
