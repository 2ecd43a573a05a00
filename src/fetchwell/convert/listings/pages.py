"""The links of a web page, and the feeds that it names."""

from collections.abc import Iterable

from turbohtml import Element, parse

from fetchwell.convert import convert_or_explain
from fetchwell.convert.listings.listing import LinkList
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import MetaRefresh, ScriptShell
from fetchwell.core.models import Source
from fetchwell.core.options import Style

_ALL_THAT_SHOWS = Style(full_page=True, images="alt", keep_content=True)
_MENU_LINKS = ":is(nav,[role=navigation],[role=menu]) a[href]"
# Plain JSON is as often an API's record of the page, so it counts only if it is called a feed.
_FEED_TYPES = "[type*=rss i],[type*=atom i],[type*='feed+json' i],[type$='/json' i]:is([href*=feed i],[title*=feed i])"
_FEED_LINKS = f"link[rel~=alternate i][href]:is({_FEED_TYPES}),link[rel~=sitemap i][href]"
_HEADINGS = "h1,h2,h3,h4,h5,h6"
_MOST_FEEDS = 3


def read_page(text: str, source: Source) -> LinkList:
    """What a visitor cannot see is not listed, unless it is in a menu, which opens."""
    document = parse(text)
    named = document.select_one("base[href]")
    base = (named and absolute(named.attr("href") or "", source.url)) or source.url
    feeds = [url for link in document.select(_FEED_LINKS) if (url := absolute(link.attr("href") or "", base))]
    listing = LinkList(_titled(document.select(_MENU_LINKS), base), lists=feeds[:_MOST_FEEDS])
    try:
        page = convert_or_explain(source, _ALL_THAT_SHOWS)
    except MetaRefresh as refresh:
        return LinkList(moved_to=absolute(refresh.target, source.url))
    except ScriptShell:
        if not (listing.links or listing.lists):
            raise
        listing.is_cut = True
        return listing
    shown = parse(page.content.html).select("a[href]") if page.content else ()
    listing.links[:0] = [(source.url or "", page.title), *_titled(shown, base)]
    listing.is_cut = page.truncated
    return listing


def _titled(links: Iterable[Element], base: str | None) -> list[tuple[str, str]]:
    """Each address with its best title: a headline, and not its teaser or its "More"."""
    best: dict[str, tuple[bool, int, str]] = {}
    for link in links:
        if url := absolute(link.attr("href") or "", base):
            heading, picture = link.select_one(_HEADINGS), link.select_one("img[alt]")
            words = _words(link if heading is None else heading)
            label = link.attr("aria-label") or link.attr("title") or (picture is not None and picture.attr("alt"))
            title = words or single_line(label or "")
            is_headline = bool(words) and (heading is not None or link.closest(_HEADINGS) is not None)
            best[url] = max(best.get(url, (False, 0, "")), (is_headline, len(title), title))
    return [(url, title) for url, (_, _, title) in best.items()]


def _words(element: Element) -> str:
    is_broken = element.select_one("br,p,div,li") is not None
    return single_line(" ".join(element.stripped_strings) if is_broken else element.text)
