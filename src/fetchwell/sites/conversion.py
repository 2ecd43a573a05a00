"""HTML to Page by the first site reader that finds the content, and otherwise by the general path."""

from collections.abc import Callable
from functools import partial

from fetchwell.convert.html import ParsedPage, convert_parsed, parse_page
from fetchwell.core.errors import FetchError
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.sites.page import SitePage
from fetchwell.sites.registry import Site, sites_for
from fetchwell.sites.schema import declared_kinds

_WITH_FACTS = frozenset(("Recipe", "Product", "ProductGroup", "Event", "JobPosting"))


def convert_site(source: Source, style: Style) -> Page:
    parsed = parse_page(source)
    if style.selector is not None or style.exclude is not None or style.full_page:
        return convert_parsed(parsed, style)
    kinds = declared_kinds(parsed)
    attempts: list[Callable[[ParsedPage, Style], Page]]
    attempts = [partial(_by_reader, site) for site in sites_for(SitePage(parsed), kinds)]
    if not kinds.isdisjoint(_WITH_FACTS):
        attempts.append(partial(_with_facts, kinds))
    for attempt in attempts:
        try:
            return attempt(parsed, style)
        except _Declined:
            continue
        except _GaveWay:
            pass
        except (FetchError, MemoryError):
            raise
        except Exception:
            from logging import getLogger  # it is slow to import

            getLogger("fetchwell.sites").debug("A site reader failed, so the general path answers.", exc_info=True)
        parsed = parse_page(source)  # the attempt has changed the tree
    return convert_parsed(parsed, style)


class _Declined(Exception):
    """The reader does not know the page, and has left it as it was."""


class _GaveWay(Exception):
    """The reader found too little."""


def _by_reader(site: Site, parsed: ParsedPage, style: Style) -> Page:
    from fetchwell.sites.writing import write_finding

    page = SitePage(parsed)
    if (finding := site.read(page)) is None:
        raise _Declined
    if (written := write_finding(finding, page, parsed, style, is_home=site.is_home_of(page))) is None:
        raise _GaveWay
    return written


def _with_facts(kinds: set[str], parsed: ParsedPage, style: Style) -> Page:
    from fetchwell.sites.facts import convert_with_facts

    return convert_with_facts(parsed, style, kinds)
