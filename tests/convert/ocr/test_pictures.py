"""Pictures of text."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from fetchwell import extract
from fetchwell.core.errors import Picture
from tests.convert.ocr.scans import TEXT, drawn, saved
from tests.tools.pictures import picture


def transparent(shade):
    letters = drawn()
    return saved("PNG", Image.merge("LA", (Image.new("L", letters.size, shade), ImageOps.invert(letters))))


def vast():
    data = saved("PNG", Image.new("1", (8, 8)))
    header = b"IHDR" + (9000).to_bytes(4) * 2 + data[24:29]
    return data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]


SAVED = {
    "in colour": lambda: saved("JPEG", ImageOps.colorize(drawn(), "navy", "wheat")),
    "light on dark": lambda: saved("WEBP", ImageOps.invert(drawn())),
    "black on nothing": lambda: transparent(0),
    "white on nothing": lambda: transparent(255),
    "on a mostly blank screen": lambda: saved("PNG", ImageOps.expand(drawn().reduce(2), (0, 0, 900, 6000), 255)),
    "16 bits": lambda: saved("PNG", Image.fromarray(np.asarray(drawn()).astype(np.uint16) * 257)),
    "a fax": lambda: saved("TIFF", drawn().resize((778, 125)), dpi=(204, 98)),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_picture_of_text_is_read(how):
    page = extract(SAVED[how](), workers=0)
    assert (page.markdown, [notice.code for notice in page.notices]) == (TEXT, ["ocr"])


def test_chinese_is_read_without_spaces_between_its_lines():
    page = extract((Path(__file__).parent / "chinese.png").read_bytes(), workers=0)
    assert page.markdown == "港务局每天清晨六点记录潮位，并在中午以前公布2011年以来的数据。"


def test_the_frames_of_a_tiff_are_pages():
    data = saved("TIFF", Image.new("L", (50, 50)), drawn(), drawn())
    assert extract(data, pages="2", workers=0).markdown == f"--- Page 2 ---\n\n{TEXT}"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: picture("PNG"), "found no text"),
        (lambda: picture("PNG", (8000, 1)), "found no text"),
        (lambda: saved("PNG", drawn())[:2000], "damaged"),
        ((Path(__file__).parent / "russian.png").read_bytes, "found no text that it can read"),
        (vast, "80 million pixels"),
    ],
    ids=["noise", "one row", "cut short", "another script", "vast"],
)
def test_any_other_is_still_the_picture_error(make, reason):
    with pytest.raises(Picture, match=reason) as caught:
        extract(data := make(), workers=0)
    assert (caught.value.cause, caught.value.data) == ("picture", data)
