"""The quick ways for usual input give what the full ones do."""

import random

import pytest
from ada_url import join_url

from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line, visible_text


@pytest.mark.parametrize("base", ["https://example.com/a/b?c=1#d", "http://user@example.com:8080"])
def test_an_address_is_resolved_as_a_browser_does_it(base):
    rng = random.Random(base)
    parts = ("/", "/", "a", "B", ".", "..", "%2e", "%2E", "%20", "?", "#", "@", ";", ":", "!", "~")
    for _ in range(5000):
        address = rng.choice(("/x", "/", "#", "https://example.org/")) + "".join(rng.choices(parts, k=rng.randrange(6)))
        if not address.startswith("//"):
            assert absolute(address, base) == join_url(base, address)


def test_a_line_has_no_spare_or_invisible_characters():
    rng = random.Random(1)
    for _ in range(5000):
        text = "".join(rng.choices("aé水  \n\t\xa0\xad\u200b\u3164\ufe0f\x00", k=rng.randrange(7)))
        assert single_line(text) == " ".join(visible_text(text).split())
