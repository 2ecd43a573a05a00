"""Sitemaps and their indexes (sitemaps.org), read as a stream. What comes before a fault in one is kept."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from fetchwell.convert.data.feeds import with_entities_mended
from fetchwell.convert.listings.listing import LinkList
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line

# A script that makes a sitemap may print its warnings first. Starting at the root also leaves any entities undefined.
_ROOT = re.compile(r"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")
_HEAD_CHARS = 4096
_PIECE_CHARS = 64_000
_NEWS_TITLE = "{http://www.google.com/schemas/sitemap-news/0.9}title"


def read_sitemap(text: str, base: str | None) -> LinkList | None:
    """None if `text` is no sitemap."""
    if not (root := _ROOT.search(text, 0, _HEAD_CHARS)):
        return None
    listing = LinkList(is_sitemap=True)
    try:
        for entry in _entries(with_entities_mended(text[root.start() :])):
            namespace, brace, name = entry.tag.rpartition("}")
            address = (entry.findtext(f"{namespace}{brace}loc") or "").strip()
            if not (address and (url := absolute(address, base))):
                continue
            if name == "sitemap":
                listing.lists.append(url)
            else:
                title = next(entry.iter(_NEWS_TITLE), None)
                listing.links.append((url, "" if title is None else single_line(title.text or "")))
    except ParseError:
        listing.is_cut = True
    return listing


def _entries(text: str) -> Iterator[Element]:
    """The root's children. They are taken from the growing tree, which costs far less than an event for each tag."""
    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    try:
        for start in range(0, len(text), _PIECE_CHARS):
            parser.feed(text[start : start + _PIECE_CHARS])
            for root in document:
                yield from root[:-1]  # the last may still be open
                del root[:-1]
        parser.close()
    except ParseError:
        yield from document.iterfind("*/*")  # an element gets its text only when the next tag comes
        raise
    yield from document.iterfind("*/*")
