"""Which reader knows which page. Other pages pay only for a look at its host, its head and its declared types."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from fetchwell.system.plugins import load_plugins

if TYPE_CHECKING:
    from fetchwell.sites.page import SitePage
    from fetchwell.sites.shapes import Finding

    SiteReader = Callable[[SitePage], Finding]


@dataclass(frozen=True)
class Site:
    """A reader, and the signs of the pages that it knows. Any one sign is enough."""

    read: "SiteReader"
    hosts: tuple[str, ...] = ()
    """Each stands for the names under it too."""
    markup: str = ""
    """A CSS selector for the `<html>` element, the `<body>` element or something in the `<head>`."""
    kinds: tuple[str, ...] = ()
    """Types of schema.org that the page declares."""
    address: re.Pattern[str] | None = None
    """Found anywhere in the URL."""

    def is_home_of(self, page: "SitePage") -> bool:
        return any(page.host == host or page.host.endswith(f".{host}") for host in self.hosts)


def _reader(module: str) -> "SiteReader":
    def read(page: "SitePage") -> "Finding":
        reader: SiteReader = import_module(f"fetchwell.sites.readers.{module}").read
        return reader(page)

    return read


_WIKIS = ("wikipedia", "wiktionary", "wikibooks", "wikiquote", "wikisource", "wikivoyage", "wikiversity")
_FORUM_MARKUP = "#XF,#XenForo,#phpbb,.ipsApp,#vbulletin_html,#vanilla_discussion_index,.page-topic,.bbpress,#nv_forum"

_BUILT_IN = (
    Site(
        _reader("github"),
        hosts=("github.com",),
        markup="meta[name=expected-hostname],meta[name=github-keyboard-shortcuts]",
    ),
    Site(_reader("gitlab"), hosts=("gitlab.com",), markup="body[data-page^='projects:blob']"),
    Site(_reader("stack_exchange"), hosts=("stackoverflow.com", "stackexchange.com"), markup="body.question-page"),
    Site(_reader("reddit"), hosts=("reddit.com",)),
    Site(_reader("hacker_news"), hosts=("news.ycombinator.com",)),
    Site(_reader("lobsters"), hosts=("lobste.rs",)),
    Site(_reader("discourse"), markup="meta[name=generator][content^=Discourse],meta[name=discourse_theme_id]"),
    Site(_reader("arxiv"), hosts=("arxiv.org",)),
    Site(_reader("youtube"), hosts=("youtube.com",)),
    Site(_reader("wikipedia"), hosts=tuple(f"{name}.org" for name in _WIKIS)),
    Site(_reader("substack"), hosts=("substack.com",), markup="link[href^='https://substackcdn.com']"),
    Site(_reader("wechat"), hosts=("mp.weixin.qq.com",)),
    Site(_reader("zhihu"), hosts=("zhihu.com",)),
    Site(_reader("google_docs"), hosts=("docs.google.com",)),
    Site(
        _reader("forums"),
        markup=f"{_FORUM_MARKUP},meta[name=generator][content^=vBulletin]",
        kinds=("DiscussionForumPosting", "QAPage"),
    ),
)


def sites_for(page: "SitePage", kinds: set[str]) -> Iterator[Site]:
    """Those of other packages come first, so that they can stand in for ours."""
    sites, domains, any_markup = _sites()
    is_known_host = f".{page.host}".endswith(domains)
    has_markup = _has_markup(page, any_markup)
    for site in sites:
        if (
            (is_known_host and site.is_home_of(page))
            or (has_markup and _has_markup(page, site.markup))
            or (site.kinds and not kinds.isdisjoint(site.kinds))
            or (site.address and site.address.search(page.url))
        ):
            yield site


@cache
def _sites() -> tuple[tuple[Site, ...], tuple[str, ...], str]:
    """With all their hosts and all their markup, by which most pages are ruled out at once."""
    sites = (*load_plugins("fetchwell.sites", Site), *_BUILT_IN)
    domains = tuple(f".{host}" for site in sites for host in site.hosts)
    return sites, domains, ",".join(site.markup for site in sites if site.markup)


def _has_markup(page: "SitePage", selector: str) -> bool:
    root, head, body = page.document.root, page.one("head"), page.one("body")
    return bool(
        selector
        and (
            (root and root.matches(selector))
            or (body and body.matches(selector))
            or (head and head.select_one(selector))
        )
    )
