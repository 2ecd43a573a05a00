"""A site's pages, from the lists that it publishes and the links of one page. No listed page is ever fetched."""

import re
from collections.abc import Iterator
from itertools import islice

from fetchwell.core.errors import NoContent
from fetchwell.core.models import Link, SiteMap
from fetchwell.core.notices import Notice
from fetchwell.core.options import MapOptions
from fetchwell.engine.map.catalogue import Catalogue
from fetchwell.engine.map.survey import SiteSurvey
from fetchwell.excerpt import rank_links
from fetchwell.system.threads import on_own_thread

__all__ = ["SiteSurvey", "map_site"]

_NOTHING = {
    "include": Notice("no_links", "The site publishes no list of its pages, and this page has no links to any."),
    "skip": Notice("no_links", "Apart from sitemaps, no list of pages and no link was found.", "Leave out {sitemap}."),
    "only": Notice("no_links", "No sitemap of the site's pages was found.", "Leave out {sitemap}."),
}
_FOREIGN = Notice("other_hosts", "One of the site's lists names only pages of other hosts, which are left out.")


async def map_site(survey: SiteSurvey, options: MapOptions) -> SiteMap:
    await survey.run()
    return await on_own_thread(lambda: _site_map(survey, options))


def _site_map(survey: SiteSurvey, options: MapOptions) -> SiteMap:
    catalogue = Catalogue(survey.listings, survey.sites)
    if not (links := catalogue.links):
        raise survey.failure or NoContent(_FOREIGN if catalogue.foreign_lists else _NOTHING[options.sitemap])
    matches = [links[place] for place in rank_links(options.query, catalogue.wordings())] if options.query else []
    ordered = dict.fromkeys([*_near_first(matches, survey.folder), *_near_first(links, survey.folder)])
    notices = (*survey.notices(), *_notices(options, catalogue, len(matches)))
    return SiteMap(islice(ordered, options.limit), total=len(links), notices=notices)


def _near_first(links: list[Link], folder: str) -> list[Link]:
    under = re.compile(rf"https?://[^/]+{re.escape(folder)}(?:[/?.]|$)")
    return sorted(links, key=lambda link: not under.match(link.url)) if folder else links


def _notices(options: MapOptions, catalogue: Catalogue, matches: int) -> Iterator[Notice]:
    if catalogue.foreign_lists:
        yield _FOREIGN
    if options.query and not matches:
        yield Notice("no_match", "No title or address matches the query, so the list is not ranked.")
    if (total := len(catalogue.links)) > options.limit:
        yield Notice("more", f"These are {options.limit} of {total} pages.", "Choose with {query}, or raise {limit}.")
