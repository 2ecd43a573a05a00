"""Addresses are resolved as a browser does it."""

import random

import pytest
from ada_url import join_url

from fetchwell.convert.text.addresses import absolute


@pytest.mark.parametrize(
    "base",
    ["https://example.com/a/b?c#d", "HTTP://Ann:x@Bücher.example:80", "http://[::1]:8080/", "ftp://example.com/a"],
)
def test_a_path_from_the_root_is_resolved_as_the_url_parser_does_it(base):
    chance = random.Random(base)
    for _ in range(2000):
        path = chance.choice(["/a", "/.", "/?"]) + "".join(
            chance.choices([*"///..?#=&+,:~-_aZ9é'", "%2e", "%41"], k=chance.randrange(8))
        )
        assert absolute(path, base) == join_url(base, path), path


@pytest.mark.parametrize("base", ["mailto:ann@example.com", "not an address"])
def test_a_base_without_a_root_gives_no_address(base):
    assert absolute("/a", base) is None
