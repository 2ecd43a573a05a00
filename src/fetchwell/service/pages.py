"""A page as every route delivers it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page
from fetchwell.core.notices import Spelling
from fetchwell.service.gateway import ServiceJob

# Browsers leave these as they are, but RFC 3986, and so the contract's `format: uri`, forbids them.
_NOT_IN_A_URI = re.compile(r"[\[\]\\^`{|}]|%(?![0-9a-fA-F]{2})")


async def read_page(job: ServiceJob, url: str, options: Mapping[str, Any]) -> Page:
    """Read a page within the key's limits, and count it."""
    async with job.slot(url):
        return await read_admitted(job, url, options)


async def read_admitted(job: ServiceJob, url: str, options: Mapping[str, Any]) -> Page:
    """The same, for a caller that holds a slot already."""
    # Most of these clients cannot say that they want the whole page, and a link often comes with a fragment.
    defaults = {"ignore_fragment": True, "timeout_secs": job.gateway.timeout_secs}
    page = await job.client.read(url, **{**defaults, **options}, caller=job.key.caller)
    if page.total_chars is None and (not page.markdown or page.markdown.isspace()):  # a query may find nothing
        raise NoContent("The page has no text.")
    job.pages += 1
    return replace(page, url=_as_uri(page.url or url))


def remarks(page: Page, spell: Spelling) -> list[str]:
    """What is missing from the page, and how to get it."""
    said = ["This page was truncated."] * page.truncated + page.remarks(spell)
    if page.next_url and page.next_start_index is None:
        said.insert(0, f"The next page is at <{_as_uri(page.next_url)}>.")
    return said


def markdown_with_remarks(page: Page, spell: Spelling) -> str:
    """For clients that show a model the Markdown and nothing else."""
    line = " ".join(remarks(page, spell))
    return f"{page.markdown}\n\n[fetchwell: {line}]" if line else page.markdown


def _as_uri(href: str) -> str:
    path_at = href.find("/", len("https://"))
    return href[:path_at] + _NOT_IN_A_URI.sub(lambda found: quote(found[0]), href[path_at:])
