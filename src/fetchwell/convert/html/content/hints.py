"""What a page says about itself in its head."""

from dataclasses import dataclass

from fetchwell.convert.html.metadata import Metadata

_LONGEST_ADDRESS = 200
_LONGEST_DESCRIPTION = 300
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class Hints:
    host: str
    title: str
    description: str
    nature: str
    """Its address, its declared types and its generator, as one string of names."""


def read_hints(about: Metadata, url: str | None) -> Hints:
    address = (url or "").partition("://")[2][:_LONGEST_ADDRESS]
    nature = [address]
    nature += [f"{name} {about.tags[name]}" for name in ("og:type", "generator") if name in about.tags]
    nature += [f"schema {name}" for name in about.schema_types()]
    host = address.partition("/")[0].removeprefix("www.")
    description = (about.description or "")[:_LONGEST_DESCRIPTION]
    return Hints(host, about.title or about.stand_in_title, description, " ".join(nature)[:_LONGEST])
