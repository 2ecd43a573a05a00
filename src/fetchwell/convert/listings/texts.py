"""The links of robots.txt, llms.txt, a plain list of URLs or a feed."""

import re
from html import unescape

from fetchwell.convert import convert_or_explain
from fetchwell.convert.listings.listing import LinkList
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line
from fetchwell.core.models import Source
from fetchwell.core.options import Style

_LINK = re.compile(
    r"\[(?P<text>(?:[^\[\]\\\n]|\\.|\[[^\[\]\n]{0,100}+\]){0,500}+)\]\((?P<url>https?://[^\s()]++)\)"
    r"(?=(?P<description>[^\[\n]{0,300}+))|<(?P<bare>https?://[^\s<>]++)>"
)
_MARKUP = re.compile(r"\\(.)|[*`]|</?su[bp]>")
_SITEMAP_LINE = re.compile(r"^[ \t]*+sitemap[ \t]*+:[ \t]*+([^\s#]+)", re.IGNORECASE | re.MULTILINE)
_URL_LINE = re.compile(
    r"^[ \t]*+(?:[-*][ \t]++(?:([^:\n]{1,200}+): )?|\[([^\]\n]{1,200}+)\]: )?(https?://\S++)[ \t]*+$", re.MULTILINE
)


def read_text(text: str, base: str | None) -> LinkList:
    listing = read_links(Source(data=text, url=base, content_type="text/markdown")) if "](" in text else LinkList()
    for item, reference, address in _URL_LINE.findall(text):
        if url := absolute(address, base):
            listing.links.append((url, _plain(item or reference)))
    listing.lists = [url for address in _SITEMAP_LINE.findall(text) if (url := absolute(address, base))]
    return listing


def read_links(source: Source) -> LinkList:
    """Those of its Markdown, in which addresses are whole and comments are gone."""
    page = convert_or_explain(source, Style(images="none"))
    listing = LinkList(is_cut=page.truncated)
    titles: dict[str, str] = {}
    for link in _LINK.finditer(page.markdown):
        url = link["url"] or link["bare"]
        titles[url] = max(titles.get(url, ""), _plain(link["text"] or ""), key=len)
        if link["description"]:
            listing.descriptions.setdefault(url, link["description"])
    listing.links.extend(titles.items())
    return listing


def _plain(markdown: str) -> str:
    return markdown and single_line(unescape(_MARKUP.sub(r"\1", markdown)))
