"""`images="text"`."""

import pytest

from fetchwell import extract

URL = "https://harbour.example/"


def read(text, content_type="text/html"):
    return extract(text, URL, content_type, images="text", full_page=content_type == "text/html").markdown


@pytest.mark.parametrize("alt", ["A ferry at the north pier", "潮汐表", "Q3", "Python logo"])
def test_alt_text_is_kept_without_the_address(alt):
    assert read(f"<p>See <img src=/a.png alt='{alt}'>") == f"See ![{alt}]()"
    assert read(f"See ![{alt}](/a.png)", "text/markdown") == f"See ![{alt}]()"


@pytest.mark.parametrize("alt", ["", "Image 3", "logo", "IMG_2041", "pier.JPG", "Screenshot 2026-03-01", "图片"])
def test_alt_text_that_tells_nothing_goes(alt):
    assert read(f"<p>See<img src=/a.png alt='{alt}'>") == read(f"See![{alt}](/a.png)", "text/markdown") == "See"


def test_alt_text_that_was_said_already_goes():
    html = "<p><img src=/a.png alt='north pier'><p>North Pier<p><img src=/b.png alt=Ferry><img src=/c.png alt=Ferry>"
    assert read(html) == "North Pier\n\n![Ferry]()"


def test_a_linked_picture_keeps_its_link():
    assert read("<a href=/ferry><img src=/a.png alt=Ferry></a>") == f"[![Ferry]()]({URL}ferry)"


def test_a_page_of_nothing_but_a_picture_gives_its_address():
    assert read("<img src=/comic.png>") == f"![]({URL}comic.png)"
