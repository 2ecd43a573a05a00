"""The pages that a file lists, be it a sitemap, robots.txt, llms.txt, a feed or a web page."""

from dataclasses import replace

from fetchwell.convert.data.gzip import unpack_gzip
from fetchwell.convert.formats.xml import FEED_ROOTS
from fetchwell.convert.listings.json_feeds import read_json_feed
from fetchwell.convert.listings.listing import LinkList
from fetchwell.convert.listings.sitemaps import read_sitemap
from fetchwell.convert.listings.texts import read_links, read_text
from fetchwell.convert.sniffing import root_tag, sniff
from fetchwell.convert.text.decoding import readable_text
from fetchwell.core.limits import MAX_DOCUMENT_BYTES
from fetchwell.core.models import Source

__all__ = ["LinkList", "read_listing"]

_GZIP_SIGNATURE = b"\x1f\x8b"


def read_listing(data: bytes, source: Source, *, is_page: bool) -> LinkList:
    """Unless `is_page`, HTML lists nothing: it is how many sites say that a file does not exist."""
    source = _unpacked(replace(source, data=data))
    listing = _read(source, is_page)
    listing.is_cut |= source.truncated
    return listing


def _read(source: Source, is_page: bool) -> LinkList:
    found = sniff(source.data, source.content_type, source.url)
    if found.needs_whole or found.name == "binary":
        return LinkList()
    text = readable_text(source)
    root = root_tag(text)
    if root != "html" and (listing := read_sitemap(text, source.url)):
        return listing
    if root in FEED_ROOTS:
        return read_links(source)
    if listing := read_json_feed(text, source.url):
        return listing
    if found.name == "html" and is_page:
        from fetchwell.convert.listings.pages import read_page

        return read_page(text, source)
    # Text that a script writes is often labelled as HTML.
    return LinkList() if found.name == "html" and root else read_text(text, source.url)


def _unpacked(source: Source) -> Source:
    if not (isinstance(source.data, bytes) and source.data.startswith(_GZIP_SIGNATURE)):
        return source
    data, is_cut_short = unpack_gzip(source.data, lambda head: MAX_DOCUMENT_BYTES)
    return Source(data=data, url=source.url, truncated=is_cut_short or len(data) > MAX_DOCUMENT_BYTES)
