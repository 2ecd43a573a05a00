"""The site's own pages, each once, from all its lists."""

import re
from collections.abc import Iterable

from fetchwell.convert.listings import LinkList
from fetchwell.convert.text.short_links import without_click_counters
from fetchwell.core.models import Link

_TITLE_CHARS = 200
_URL_CHARS = 2048  # the limit of the sitemap protocol
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|ico)(?:\?|$)", re.IGNORECASE)


class Catalogue:
    """A page keeps the first address and the first title that it was given."""

    def __init__(self, listings: Iterable[LinkList], sites: Iterable[str]) -> None:
        self._own = re.compile(rf"https?://(?:[\w-]+\.)*?(?:{'|'.join(map(re.escape, sites))})/")
        self._pages: dict[str, Link] = {}
        self._descriptions: dict[str, str] = {}
        self.foreign_lists = 0
        """How many name pages, but none of this site."""
        for listing in listings:
            self._add(listing)
        self.links = list(self._pages.values())

    def wordings(self) -> list[tuple[str, str]]:
        """For each link, all that is said of it, and its URL."""
        return [(f"{title} {self._descriptions.get(key, '')}", url) for key, (url, title) in self._pages.items()]

    def _add(self, listing: LinkList) -> None:
        own = [link for link in listing.links if self._own.match(link[0])]
        self.foreign_lists += bool(listing.links and not own)
        for address, title in own:
            url, mark, fragment = address.partition("#")
            url = without_click_counters(url)
            if len(address) > _URL_CHARS or _PICTURE.search(url):
                continue
            if fragment.startswith(("/", "!")):  # an app's route, which is a page of its own
                url += mark + fragment
            elif fragment:
                title = ""  # it names the section
            key = url.partition("//")[2].removeprefix("www.").removesuffix("/")
            if not (known := self._pages.get(key)) or not known.title:
                self._pages[key] = Link(known.url if known else url, title[:_TITLE_CHARS])
            if address in listing.descriptions:
                self._descriptions.setdefault(key, listing.descriptions[address])
