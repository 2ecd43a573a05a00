"""The routes that other clients expect. Each ignores the fields that it does not name."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

from starlette.responses import Response

from fetchwell.core.errors import FetchError, InvalidRequest, quoted
from fetchwell.core.limits import MAX_TIMEOUT_SECS
from fetchwell.service.errors import RateLimited
from fetchwell.service.gateway import Job, as_fetch_error
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.service.pages import read_admitted, read_page

MAX_BATCH = 20
_RETRY_SECS = 0.05
_FORMATS = ("markdown", "rawHtml")


async def fetch(job: Job) -> Response:
    """For kimi-cli and kimi-code."""
    page = await read_page(job, parse_fields(job.body, "url")["url"])
    return Response(page.markdown.encode(errors="replace"), media_type="text/markdown")


async def load(job: Job) -> Response:
    """For Open WebUI. Each URL is a call within the key's limits: the first may be refused, and the rest wait."""
    urls = parse_fields(job.body).get("urls")
    if not (isinstance(urls, list) and len(urls) <= MAX_BATCH and all(isinstance(url, str) for url in urls)):
        raise InvalidRequest(f"urls must be a list of up to {MAX_BATCH} strings.")
    job.hold(len(urls))
    batch = _Batch(job)
    try:
        async with asyncio.TaskGroup() as group:
            documents = [group.create_task(batch.load(url, first=not place)) for place, url in enumerate(urls)]
    except* FetchError as refusals:
        refusal = refusals.exceptions[0]
        raise refusal from refusal.__cause__
    return json_reply([document.result() for document in documents])


class _Batch:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._turn = asyncio.Lock()
        self._clock = asyncio.get_running_loop().time
        self._patient_until = self._clock() + job.gateway.timeout_secs

    async def load(self, url: str, *, first: bool) -> dict[str, Any]:
        admitted = False
        try:
            async with AsyncExitStack() as held:
                async with self._turn:
                    while not admitted:
                        admitted = await self._admit(url, held, first)
                page = await read_admitted(self._job, url)
        except Exception as caught:  # noqa: BLE001 (one URL must not fail the batch)
            error = as_fetch_error(caught)
            if first and not admitted:
                raise error from error.__cause__
            metadata = {"source": url, "title": "", "error": f"{error.service_error[1]}: {error}"}
            return {"page_content": "", "metadata": metadata}
        return {"page_content": page.markdown, "metadata": {"source": url, "title": page.title}}

    async def _admit(self, url: str, held: AsyncExitStack, first: bool) -> bool:
        try:
            await held.enter_async_context(self._job.slot(url))
        except RateLimited:
            if first or self._clock() >= self._patient_until:
                raise
            await asyncio.sleep(_RETRY_SECS)
            return False
        return True


async def scrape(job: Job) -> Response:
    """For Firecrawl's clients."""
    fields = parse_fields(job.body, "url")
    formats = _format_names(fields.get("formats"))
    timeout_secs = _seconds(fields.get("timeout"))
    page = await read_page(job, fields["url"], timeout_secs=timeout_secs, keep_html="rawHtml" in formats)
    metadata = {"title": page.title, "sourceURL": fields["url"], "url": page.url, "statusCode": page.status}
    data: dict[str, Any] = {"markdown": page.markdown, "metadata": metadata}
    if page.html is not None:
        data["rawHtml"] = page.html
    if lacking := [name for name in formats if name not in _FORMATS]:
        data["warning"] = f"fetchwell gives markdown and rawHtml, not {quoted(', '.join(lacking))}."
    return json_reply({"success": True, "data": data})


def scrape_error(kind: str, message: str) -> dict[str, Any]:
    return {"success": False, "error": message, "code": kind}


def _format_names(formats: object) -> list[Any]:
    if formats is None:
        return []
    if isinstance(formats, list):
        names = [item.get("type") if isinstance(item, dict) else item for item in formats]
        if all(isinstance(name, str) for name in names):
            return names
    raise InvalidRequest('formats must be a list such as ["markdown", "rawHtml"].')


def _seconds(milliseconds: object) -> float | None:
    if milliseconds is None:
        return None
    if isinstance(milliseconds, bool) or not isinstance(milliseconds, int | float) or not milliseconds >= 1:
        raise InvalidRequest("timeout must be a number of milliseconds, 1 or more.")
    return min(milliseconds, MAX_TIMEOUT_SECS * 1000) / 1000  # a client that would wait longer is still served
