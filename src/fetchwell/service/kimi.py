"""Kimi's fetch API, and the provider's side of it, where `model` has been stripped."""

from collections.abc import Mapping

from starlette.responses import Response

from fetchwell.core.errors import FetchError, InvalidRequest, quoted
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import error_reply, json_reply, parse_fields, refuse_others
from fetchwell.service.pages import markdown_with_remarks, read_page
from fetchwell.service.settings import DEFAULT_MODEL
from fetchwell.service.upstream import Upstream


def model_names(upstreams: Mapping[str, Upstream]) -> list[str]:
    return list(dict.fromkeys([DEFAULT_MODEL, *upstreams]))


async def tools_fetch(upstreams: Mapping[str, Upstream], job: ServiceJob) -> Response:
    model, url = _exactly(job, "model", "url")
    if model in upstreams:
        return await upstreams[model].forward(job, url)
    if model != DEFAULT_MODEL:
        raise InvalidRequest(f"model must be {' or '.join(model_names(upstreams))}, not {quoted(model, 40)}.")
    return await _answer(job, url)


async def provider_fetch(job: ServiceJob) -> Response:
    return await _answer(job, *_exactly(job, "url"))


def explain(error: FetchError) -> Response:
    return error_reply(error, _no_options)


def _no_options(option: str, value: object) -> None:
    """The contract has none, so advice that needs one is left out."""


def _exactly(job: ServiceJob, *names: str) -> list[str]:
    fields = parse_fields(job.body, *names)
    refuse_others(fields, names)
    return [fields[name] for name in names]


async def _answer(job: ServiceJob, url: str) -> Response:
    page = await read_page(job, url, {"name_left_out": False})  # this route takes no selector to get them by
    return json_reply({"url": page.url, "markdown": markdown_with_remarks(page, _no_options), "title": page.title})
