"""`/v2/map`."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.responses import Response

from fetchwell.core.errors import InvalidRequest
from fetchwell.core.limits import MAX_MAP_LINKS
from fetchwell.core.models import Link
from fetchwell.net.urls import complete_url, parse_url
from fetchwell.service.firecrawl.fields import ignored, seconds, switch
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.system.threads import on_own_thread

_DEFAULT_LIMIT = 5000
_HONOURED = (
    "url",
    "search",
    "limit",
    "sitemap",
    "timeout",
    "ignoreCache",
    "includeSubdomains",
    "ignoreQueryParameters",
)


async def map_site(job: ServiceJob) -> Response:
    fields = parse_fields(job.body, "url")
    url, limit, warnings = complete_url(fields["url"]), _limit(fields), ignored(fields, _HONOURED)
    only_host = parse_url(url).host if switch(fields, "includeSubdomains") is False else None
    without_queries = bool(switch(fields, "ignoreQueryParameters"))
    options: dict[str, Any] = {
        "query": _search(fields),
        "sitemap": "include" if fields.get("sitemap") is None else fields["sitemap"],
        "timeout_secs": seconds(fields, "timeout", least=1) or job.gateway.timeout_secs,
        "fresh": bool(switch(fields, "ignoreCache")),
    }
    async with job.slot(url):
        # All of them, since the limit counts what is left after the filters.
        found = await job.client.map(url, limit=MAX_MAP_LINKS, caller=job.key.caller, **options)
    links = await on_own_thread(lambda: _kept(found, only_host, without_queries))
    warnings += [notice.fact for notice in found.notices if notice.code != "more"]
    if len(links) > limit:
        warnings.append(f"These are {limit} of {len(links)} pages. Choose with search, or raise limit.")
    job.pages = int(bool(links))
    answer = {"success": True, "links": [link._asdict() if link.title else {"url": link.url} for link in links[:limit]]}
    return json_reply(answer | {"warning": " ".join(warnings)} if warnings else answer)


def _limit(fields: Mapping[str, Any]) -> int:
    if (limit := fields.get("limit")) is None:
        return _DEFAULT_LIMIT
    if isinstance(limit, bool) or not isinstance(limit, int | float) or not limit >= 1 or limit % 1:
        raise InvalidRequest("limit must be a whole number, 1 or more.")
    return int(limit)


def _search(fields: Mapping[str, Any]) -> str | None:
    if not isinstance(search := fields.get("search"), str | None):
        raise InvalidRequest("search must be a string.")
    return (search or "").strip() or None


def _kept(links: list[Link], only_host: str | None, without_queries: bool) -> list[Link]:
    if without_queries:
        links = [link for link in links if "?" not in link.url]
    if only_host:
        links = [link for link in links if not _is_on_subdomain(link.url, only_host)]
    return links


def _is_on_subdomain(url: str, host: str) -> bool:
    return (urlsplit(url).hostname or "").removeprefix("www.").endswith("." + host.removeprefix("www."))
