"""Kimi's fetch API, and the provider's side of it, where `model` has been stripped."""

from collections.abc import Mapping

from starlette.responses import Response

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.service.gateway import Job
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.service.pages import read_page
from fetchwell.service.settings import DEFAULT_MODEL
from fetchwell.service.upstream import Upstream


def model_names(upstreams: Mapping[str, Upstream]) -> list[str]:
    return list(dict.fromkeys([DEFAULT_MODEL, *upstreams]))


async def tools_fetch(upstreams: Mapping[str, Upstream], job: Job) -> Response:
    fields = parse_fields(job.body, "model", "url", exactly=True)
    model, url = fields["model"], fields["url"]
    if model in upstreams:
        return await upstreams[model].forward(job, url)
    if model != DEFAULT_MODEL:
        raise InvalidRequest(f"model must be {' or '.join(model_names(upstreams))}, not {quoted(model, 40)}.")
    return await _answer(job, url)


async def provider_fetch(job: Job) -> Response:
    return await _answer(job, parse_fields(job.body, "url", exactly=True)["url"])


async def _answer(job: Job, url: str) -> Response:
    page = await read_page(job, url)
    return json_reply({"url": page.url, "markdown": page.markdown, "title": page.title})
