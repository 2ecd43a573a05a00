"""What a page says about itself in its head."""

import re
from typing import NamedTuple

from fetchwell.convert.html.metadata import Metadata

_LONGEST_ADDRESS = 200
_LONGEST_DESCRIPTION = 300
_LONGEST = 1000
_NUMBER, _YEAR = re.compile(r"\d{4}"), re.compile(r"/20\d\d")
SHAPELESS = (False,) * 9


class Hints(NamedTuple):
    host: str
    title: str
    description: str
    nature: str
    """Its address, its declared types and its generator, as one string of names."""
    address_shape: tuple[bool, ...] = SHAPELESS


def read_hints(about: Metadata, url: str | None) -> Hints:
    address = (url or "").partition("://")[2][:_LONGEST_ADDRESS]
    nature = [address]
    nature += [f"{name} {about.tags[name]}" for name in ("og:type", "generator") if name in about.tags]
    nature += [f"schema {name}" for name in about.schema_types()]
    host, _, path = address.partition("/")
    description = (about.description or "")[:_LONGEST_DESCRIPTION]
    title = about.title or about.stand_in_title
    return Hints(host.removeprefix("www."), title, description, " ".join(nature)[:_LONGEST], _shape(path))


def _shape(path: str) -> tuple[bool, ...]:
    """An article's path tends to have a long slug or a number, and a listing's a word or two, in any language."""
    parts = [part for part in path.partition("#")[0].partition("?")[0].split("/") if part]
    if not parts:  # a saved page is often given its site's root, just to resolve its links
        return SHAPELESS
    depth, joints = len(parts), max(part.count("-") + part.count("_") for part in parts)
    return (
        *(depth == 1, depth == 2, depth > 2),
        *(joints == 0, 0 < joints <= 2, 2 < joints <= 4, joints > 4),
        *(bool(_NUMBER.search(path)), bool(_YEAR.search(f"/{path}"))),
    )
