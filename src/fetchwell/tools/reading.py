"""`read_url` and `map_site`: the engine's calls, with defaults that spend few tokens."""

from typing import TYPE_CHECKING, Any

from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.models import Page
from fetchwell.core.options import MapOptions, ReadOptions
from fetchwell.net.urls import shown_url
from fetchwell.tools.definitions import MAP_LINKS, MAX_URLS, PAGE_CHARS, RANKED_MAP_LINKS

if TYPE_CHECKING:
    from fetchwell.api.client import AsyncClient

BRIEF: dict[str, Any] = {"images": "text", "short_links": True}

_METADATA_CHARS = 500
_SAID_IF_EMPTY = {"title", "notices", "truncated", "rendered", "remaining_chars"}
_spell = ReadOptions.spelling("tool")


async def read_url(client: "AsyncClient", given: dict[str, Any]) -> dict[str, Any]:
    max_chars = None if "query" in given else PAGE_CHARS  # a query has a default of its own
    options = {"max_chars": max_chars, **BRIEF, "short_links": "links" not in given} | given
    if "urls" not in options:
        if "url" not in options:
            raise InvalidRequest("read_url needs the argument url, or urls.")
        return page_result(await client.read(**options))
    if options.pop("url", ""):
        raise InvalidRequest("Give url or urls, not both.")
    if len(urls := options.pop("urls")) > MAX_URLS:
        raise InvalidRequest(f"urls may hold {MAX_URLS} URLs, not {len(urls)}.")
    outcomes = await client.read_many(urls, **options)
    return {"pages": [_outcome(url, outcome) for url, outcome in zip(urls, outcomes, strict=True)]}


async def map_site(client: "AsyncClient", given: dict[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = {"limit": RANKED_MAP_LINKS if "query" in given else MAP_LINKS} | given
    return (await client.map(**options)).to_dict(MapOptions.spelling("tool"))


def _outcome(url: str, outcome: Page | FetchError) -> dict[str, Any]:
    if isinstance(outcome, Page):
        return page_result(outcome)
    return {"url": shown_url(url)[:_METADATA_CHARS], "error": outcome.to_dict(_spell)}


def page_result(page: Page) -> dict[str, Any]:
    """The page controls its title and metadata, so they are held short, and its text comes after all our words."""
    fields = page.to_dict(_spell)
    markdown = fields.pop("markdown")
    short = {name: _short(name, value) for name, value in fields.items() if value or name in _SAID_IF_EMPTY}
    return {"title": "", "url": ""} | short | {"markdown": markdown}


def _short(name: str, value: object) -> object:
    return value[:_METADATA_CHARS] if isinstance(value, str) and name not in ("url", "next_url") else value
