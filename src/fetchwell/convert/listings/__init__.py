"""The pages that a file lists, be it a sitemap, robots.txt, llms.txt, a feed or a web page."""

import re
from dataclasses import replace

from fetchwell.convert import convert_or_explain
from fetchwell.convert.data.gzip import unpack_gzip
from fetchwell.convert.formats.xml import FEED_ROOTS
from fetchwell.convert.listings.listing import Listing
from fetchwell.convert.listings.sitemaps import SITEMAP_ROOTS, read_sitemap
from fetchwell.convert.sniffing import file_name, root_tag, sniff
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.decoding import readable_text
from fetchwell.core.errors import MetaRefresh
from fetchwell.core.limits import MAX_DOCUMENT_BYTES
from fetchwell.core.models import Source
from fetchwell.core.options import Style

__all__ = ["Listing", "read_listing"]

_GZIP_SIGNATURE = b"\x1f\x8b"
_EVERY_LINK = Style(full_page=True, images="none", keep_html=True)
_LINK = re.compile(r"\[((?:[^\[\]\\\n]|\\.){0,500}+)\]\((https?://[^\s()]++)|<(https?://[^\s<>]++)>")
_MARKUP = re.compile(r"\\(.)|[*`]|</?su[bp]>")
_SITEMAP_LINE = re.compile(r"^[ \t]*+sitemap[ \t]*+:[ \t]*+(\S+)", re.IGNORECASE | re.MULTILINE)
_URL_LINE = re.compile(r"^[-* \t]*+(https?://\S++)[ \t]*+$", re.MULTILINE)
_FEED_LINKS = "link[rel~=alternate i][href]:is([type*=rss i],[type*=atom i]),link[rel~=sitemap i][href]"
_MOST_FEEDS = 3


def read_listing(data: bytes, source: Source, *, is_page: bool) -> Listing:
    """Unless `is_page`, HTML lists nothing: it is how many sites say that a file does not exist."""
    source = _unpacked(replace(source, data=data))
    found = sniff(source.data, source.content_type, source.url)
    if found.needs_whole or found.name == "binary":
        return Listing()
    text = readable_text(source)
    if (root := root_tag(text)) and root.rpartition(":")[2] in SITEMAP_ROOTS:
        return read_sitemap(text, source.url, is_cut=source.truncated)
    if found.name == "html":
        return _links_of(source) if is_page else Listing()
    if root in FEED_ROOTS:
        return _links_of(source)
    if file_name(source.url) == "robots.txt":
        return Listing(lists=_resolved(_SITEMAP_LINE.findall(text), source.url))
    listing = _links_of(replace(source, data=text, content_type="text/markdown")) if "](" in text else Listing()
    listing.links.extend((url, "") for url in _resolved(_URL_LINE.findall(text), source.url))
    return listing


def _unpacked(source: Source) -> Source:
    if not (isinstance(source.data, bytes) and source.data.startswith(_GZIP_SIGNATURE)):
        return source
    data, is_cut_short = unpack_gzip(source.data, lambda head: MAX_DOCUMENT_BYTES)
    return Source(data=data, url=source.url, truncated=is_cut_short or len(data) > MAX_DOCUMENT_BYTES)


def _links_of(source: Source) -> Listing:
    """Those of its Markdown, so that what a visitor cannot see is not listed either."""
    try:
        page = convert_or_explain(source, _EVERY_LINK)
    except MetaRefresh as refresh:
        return Listing(moved_to=absolute(refresh.target, source.url))
    titles = {source.url or "": page.title} if page.html else {}
    for text, address, bare in _LINK.findall(page.markdown):
        url, is_to_a_section, _ = (address or bare).partition("#")
        title = "" if is_to_a_section else _MARKUP.sub(r"\1", text)
        titles[url] = max(titles.get(url, ""), title, key=len)  # a headline, and not its "More"
    return Listing(list(titles.items()), _feeds(page.html, source.url) if page.html else [], is_cut=page.truncated)


def _feeds(html: str, base: str | None) -> list[str]:
    from turbohtml import parse

    return _resolved([link.attr("href") or "" for link in parse(html).select(_FEED_LINKS)[:_MOST_FEEDS]], base)


def _resolved(addresses: list[str], base: str | None) -> list[str]:
    return [url for address in addresses if (url := absolute(address, base))]
