"""HTML to Page by the first site reader that finds the content, and otherwise by the general path."""

import logging

from fetchwell.convert.html import convert_parsed, parse_page
from fetchwell.core.errors import FetchError
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.sites.page import SitePage
from fetchwell.sites.registry import sites_for
from fetchwell.sites.schema import declared_kinds

_log = logging.getLogger("fetchwell.sites")


def convert_site(source: Source, style: Style) -> Page:
    parsed = parse_page(source)
    if style.selector is not None or style.full_page:
        return convert_parsed(parsed, style)
    kinds = declared_kinds(parsed)
    for site in list(sites_for(SitePage(parsed), kinds)):
        page = SitePage(parsed)
        try:
            if (finding := site.read(page)) is None:
                continue
            from fetchwell.sites.writing import write_finding

            if written := write_finding(finding, page, parsed, style, is_home=site.is_home_of(page)):
                return written
        except (FetchError, MemoryError):
            raise
        except Exception:  # noqa: BLE001 - a reader may fail in any way, and must never cost the content
            _log.debug("A site reader failed, so the general path answers.", exc_info=True)
        parsed = parse_page(source)  # the attempt has changed the tree
    return convert_parsed(parsed, style)
