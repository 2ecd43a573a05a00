"""Sitemaps and their indexes (sitemaps.org), read as a stream. What comes before a fault in one is kept."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from fetchwell.convert.data.feeds import with_entities_mended
from fetchwell.convert.listings.listing import Listing
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line

SITEMAP_ROOTS = ("urlset", "sitemapindex")

_PIECE_CHARS = 64_000
_NEWS_TITLE = "{http://www.google.com/schemas/sitemap-news/0.9}title"


def read_sitemap(text: str, base: str | None, *, is_cut: bool) -> Listing:
    listing = Listing(is_cut=is_cut)
    try:
        for element in _elements(text):
            namespace, brace, name = element.tag.rpartition("}")
            if name not in ("url", "sitemap"):
                continue
            address = (element.findtext(f"{namespace}{brace}loc") or "").strip()
            if address and (url := absolute(address, base)):
                if name == "sitemap":
                    listing.lists.append(url)
                else:
                    title = next(element.iter(_NEWS_TITLE), None)
                    listing.links.append((url, "" if title is None else single_line(title.text or "")))
            element.clear()
    except ParseError:
        listing.is_cut = True
    return listing


def _elements(text: str) -> Iterator[Element]:
    if "<!ENTITY" in text:
        raise ParseError("entities are never expanded")
    text = with_entities_mended(text.lstrip())
    parser: XMLPullParser[Element] = XMLPullParser(events=("end",))
    for start in range(0, len(text), _PIECE_CHARS):
        parser.feed(text[start : start + _PIECE_CHARS])
        yield from (event[-1] for event in parser.read_events() if isinstance(event[-1], Element))
    parser.close()
