"""A site's pages, from the lists that it publishes and the links of one page. No listed page is ever fetched."""

import re
from collections.abc import Iterator
from itertools import islice

from fetchwell.core.errors import NoContent
from fetchwell.core.models import Link, SiteMap
from fetchwell.core.notices import Notice
from fetchwell.core.options import MapOptions
from fetchwell.engine.map.survey import Survey
from fetchwell.excerpt import rank_links
from fetchwell.system.threads import on_own_thread

__all__ = ["Survey", "map_site"]

_TITLE_CHARS = 200
_NO_PAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|woff2?)(?:\?|$)", re.IGNORECASE)
_NOTHING = Notice("no_links", "The site publishes no list of its pages, and this page has no links to any.")


async def map_site(survey: Survey, options: MapOptions) -> SiteMap:
    await survey.run()
    return await on_own_thread(lambda: _site_map(survey, options))


def _site_map(survey: Survey, options: MapOptions) -> SiteMap:
    if not (links := _own_pages(survey)):
        raise survey.failure or NoContent(_NOTHING)
    places = rank_links(options.query, [(link.title, link.url) for link in links]) if options.query else []
    matches = [links[place] for place in places]
    ordered = dict.fromkeys([*_near_first(matches, survey.folder), *_near_first(links, survey.folder)])
    notices = (*survey.notices(), *_notices(options, len(links), len(matches)))
    return SiteMap(islice(ordered, options.limit), total=len(links), notices=notices)


def _own_pages(survey: Survey) -> list[Link]:
    """Each page of the site or its subdomains once, with the first title that it was given."""
    own = re.compile(rf"https?://(?:[\w-]+\.)*?(?:{'|'.join(map(re.escape, survey.sites))})/")
    titles: dict[str, str] = {}
    for url, title in survey.links():
        if not titles.get(url) and own.match(url) and not _NO_PAGE.search(url):
            titles[url] = title[:_TITLE_CHARS]
    return [Link(url, title) for url, title in titles.items()]


def _near_first(links: list[Link], folder: str) -> list[Link]:
    under = re.compile(rf"https?://[^/]+{re.escape(folder)}(?:[/?.]|$)")
    return sorted(links, key=lambda link: not under.match(link.url)) if folder else links


def _notices(options: MapOptions, total: int, matches: int) -> Iterator[Notice]:
    if options.query and not matches:
        yield Notice("no_match", "No title or address matches the query, so the list is not ranked.")
    if total > options.limit:
        yield Notice("more", f"These are {options.limit} of {total} pages.", "Choose with {query}, or raise {limit}.")
