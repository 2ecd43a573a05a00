"""Pixels to words, for the extra `ocr`. This module alone can be imported without it.

page: cleaning -> detection -> straightening -> strips -> recognition -> words -> ordering, and the rules of tables
"""

from functools import cache
from importlib.util import find_spec

from fetchwell.core.options import Style

_PACKAGES = ("rapidocr", "onnxruntime", "cv2", "PIL")


class Late(Exception):
    """The deadline came before the page was read."""


@cache
def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def is_on(style: Style) -> bool:
    return style.ocr and is_installed()


def why_not(style: Style) -> str:
    """What stands between the caller and the text of a scan, for an error or a notice."""
    if not style.ocr:
        return "OCR is turned off."
    return "OCR found no text that it can read." if is_installed() else "For OCR, install the extra fetchwell[ocr]."
