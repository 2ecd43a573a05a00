"""What a page says about itself in its head."""

import re
from dataclasses import dataclass

from turbohtml import Document

_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*(?:\[\s*)?"(\w{1,40})"')
_LONGEST_ADDRESS = 200
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class Hints:
    title: str
    summary: str
    nature: str
    """Its address, its declared types and its generator, as one string of names."""


def read_hints(document: Document, url: str | None) -> Hints:
    title = summary = ""
    nature = [(url or "").partition("://")[2][:_LONGEST_ADDRESS]]
    for element in document.iter_elements(("title", "meta", "script")):
        if element.tag == "meta":
            name = element.attr("property") or element.attr("name")
            if name in ("og:type", "generator"):
                nature.append(f"{name} {element.attr('content')}")
            elif name in ("description", "og:description"):
                summary = summary or element.attr("content") or ""
        elif element.tag == "title":
            title = title or element.text
        elif element.attr("type") == "application/ld+json":
            nature += [f"schema {name}" for name in dict.fromkeys(_SCHEMA_TYPE.findall(element.text))]
    return Hints(title[:_LONGEST], summary[:_LONGEST], " ".join(nature)[:_LONGEST])
