"""Which reader knows which page. Other pages pay only for a look at its host, its head and its declared types."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from fetchwell.core.patterns import lazy_pattern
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
_FORUM_MARKUP = (
    "#XF,#XenForo,#phpbb,.ipsApp,#vbulletin_html,#vanilla_discussion_index,.page-topic,.bbpress,#nv_forum,"
    "meta[name=generator][content^=vBulletin]"
)
_THREAD_KINDS = ("DiscussionForumPosting", "QAPage")
_THREAD_ADDRESS = lazy_pattern(r"/(?:viewtopic|showthread)\.php|/thread-\d|[?;]topic=\d")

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
        markup=_FORUM_MARKUP,
        address=_THREAD_ADDRESS,
        kinds=_THREAD_KINDS,
    ),
    Site(_reader("declared_threads"), kinds=_THREAD_KINDS),
)
# All their signs together, by which most pages are ruled out at once.
_HOSTS = [re.escape(host) for site in _BUILT_IN for host in site.hosts]
_IN_URL = lazy_pattern("|".join([*_HOSTS, _THREAD_ADDRESS.pattern]))
_KINDS = frozenset(kind for site in _BUILT_IN for kind in site.kinds)
_SELECTORS = [selector for site in _BUILT_IN if site.markup for selector in site.markup.split(",")]
_IN_HEAD = ",".join(selector for selector in _SELECTORS if selector.startswith(("meta", "link")))
_ON_ROOTS = ",".join(selector for selector in _SELECTORS if not selector.startswith(("meta", "link")))


def sites_for(page: "SitePage", kinds: set[str]) -> Iterator[Site]:
    """Those of other packages come first, so that they can stand in for ours."""
    added = _added()
    may_be_ours = _IN_URL.search(page.url.lower()) or kinds & _KINDS or _has_markup(page, _IN_HEAD, _ON_ROOTS)
    for site in (*added, *_BUILT_IN) if may_be_ours else added:
        if (
            site.is_home_of(page)
            or not kinds.isdisjoint(site.kinds)
            or (site.markup and _has_markup(page, site.markup, site.markup))
            or (site.address and site.address.search(page.url))
        ):
            yield site


@cache
def _added() -> tuple[Site, ...]:
    return tuple(load_plugins("fetchwell.sites", Site))


def _has_markup(page: "SitePage", in_head: str, on_roots: str) -> bool:
    root, head, body = page.document.root, page.one("head"), page.one("body")
    return bool(
        (root and root.matches(on_roots)) or (body and body.matches(on_roots)) or (head and head.select_one(in_head))
    )
