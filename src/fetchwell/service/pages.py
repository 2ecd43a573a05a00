"""A page as every route delivers it."""

import re
from dataclasses import replace
from urllib.parse import quote

from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page
from fetchwell.service.gateway import Job

# Browsers leave these as they are, but RFC 3986, and so the contract's `format: uri`, forbids them.
_NOT_IN_A_URI = re.compile(r"[\[\]\\^`{|}]|%(?![0-9a-fA-F]{2})")


async def read_page(job: Job, url: str, *, timeout_secs: float | None = None, keep_html: bool = False) -> Page:
    """Read a page within the key's limits, and count it."""
    async with job.slot(url):
        return await read_admitted(job, url, timeout_secs=timeout_secs, keep_html=keep_html)


async def read_admitted(job: Job, url: str, *, timeout_secs: float | None = None, keep_html: bool = False) -> Page:
    """The same, for a caller that holds a slot already."""
    page = await job.gateway.client.read(
        url,
        ignore_fragment=True,
        keep_html=keep_html,
        timeout_secs=timeout_secs or job.gateway.timeout_secs,
        caller=job.key.digest,
    )
    if not page.markdown or page.markdown.isspace():
        raise NoContent("The page has no text.")
    page = replace(page, url=_as_uri(page.url or url), markdown=page.markdown + _last_line(page))
    job.pages += 1
    return page


def _last_line(page: Page) -> str:
    """These replies have no field for what is missing from a page, and their requests no options to advise."""
    notices = ["This page was truncated."] if page.truncated else []
    notices += [notice.fact for notice in page.notices if notice.code != "left_out"]
    return f"\n\n[fetchwell: {' '.join(notices)}]" if notices else ""


def _as_uri(href: str) -> str:
    path_at = href.find("/", len("https://"))
    return href[:path_at] + _NOT_IN_A_URI.sub(lambda found: quote(found[0]), href[path_at:])
