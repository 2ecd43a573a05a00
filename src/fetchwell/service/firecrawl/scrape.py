"""`/v1/scrape` and `/v2/scrape`, which differ in nothing that we honour."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.limits import MAX_AGE_SECS, MAX_TIMEOUT_SECS, MAX_WAIT_SECS
from fetchwell.core.models import Page
from fetchwell.net.urls import complete_url
from fetchwell.service.firecrawl.fields import (
    as_firecrawl_field,
    format_names,
    ignored,
    listed,
    seconds,
    selector,
    switch,
)
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import json_reply, parse_fields
from fetchwell.service.options import SCHEMAS, read_options
from fetchwell.service.pages import markdown_with_remarks, read_admitted, remarks

_HONOURED = {
    "url",
    "formats",
    "timeout",
    "onlyMainContent",
    "includeTags",
    "excludeTags",
    "waitFor",
    "maxAge",
    *SCHEMAS,
}
_METADATA = {
    "description": "description",
    "language": "language",
    "author": "author",
    "publishedTime": "date",
    "ogSiteName": "site_name",
    "nextUrl": "next_url",
    "facts": "facts",
}


async def scrape(job: ServiceJob) -> Response:
    fields = parse_fields(job.body, "url")
    url, formats, warnings = complete_url(fields["url"]), format_names(fields), ignored(fields, _HONOURED)
    options = read_options(_translated(fields, job.gateway.timeout_secs)) | read_options(fields)
    options |= {"keep_html": "rawHtml" in formats, "keep_content": "html" in formats or "links" in formats}
    if "wait_secs" in options and not job.client.status()["optional"]["browser"]:
        del options["wait_secs"]
        warnings.append("waitFor was ignored, since this service has no browser.")
    try:
        async with job.slot(url):
            page = await _read(job, url, options, warnings)
    except FetchError as error:
        if (error.status or 0) < 400:
            raise
        job.record.failed(error)
        data = _site_error(error, url, warnings)
    else:
        data = _document(page, formats, warnings)
    data["metadata"]["sourceURL"] = fields["url"]
    if warnings:
        data["warning"] = " ".join(warnings)
    return json_reply({"success": True, "data": data})


def _translated(fields: Mapping[str, Any], default_timeout: float) -> dict[str, Any]:
    """None stands for an option that is not asked for."""
    wait = seconds(fields, "waitFor") or 0
    timeout = seconds(fields, "timeout", least=1) or min(default_timeout + wait, MAX_TIMEOUT_SECS)
    if wait > MAX_WAIT_SECS or wait >= timeout:
        raise InvalidRequest(f"waitFor must be less than timeout, and at most {MAX_WAIT_SECS * 1000} milliseconds.")
    max_age = seconds(fields, "maxAge", most=MAX_AGE_SECS)
    return {
        "full_page": switch(fields, "onlyMainContent") is False,
        "selector": selector(fields, "includeTags"),
        "exclude": selector(fields, "excludeTags"),
        "wait_secs": wait or None,
        "timeout_secs": timeout,
        "fresh": max_age == 0,
        "max_age_secs": max_age or None,
    }


async def _read(job: ServiceJob, url: str, options: dict[str, Any], warnings: list[str]) -> Page:
    """Clients send the same tags with every URL, so a PDF among their pages must not fail."""
    try:
        return await read_admitted(job, url, options)
    except InvalidRequest as error:
        if error.cause != "not_html":
            raise
    warnings.append("includeTags and excludeTags were ignored, since the content is not HTML.")
    return await read_admitted(job, url, options | {"selector": None, "exclude": None})


def _document(page: Page, formats: list[str], warnings: list[str]) -> dict[str, Any]:
    metadata: dict[str, Any] = {"title": page.title, "url": page.url, "statusCode": page.status}
    metadata |= {name: value for name, ours in _METADATA.items() if (value := getattr(page, ours))}
    if page.left_out:
        metadata["leftOut"] = [region.to_dict() for region in page.left_out]
    forms = {
        "markdown": markdown_with_remarks(page, as_firecrawl_field),
        "html": page.content and page.content.html,
        "rawHtml": page.html,
        "links": page.content and page.content.links,
    }
    if unknown := [name for name in formats if name not in forms]:
        warnings.append(f"fetchwell gives {', '.join(forms)}, and not {listed(unknown)}.")
    if lacking := [name for name, form in forms.items() if name in formats and form is None]:
        warnings.append(f"The content is not HTML, so it has no {listed(lacking)}.")
    warnings += remarks(page, as_firecrawl_field)
    wanted = {name: form for name, form in forms.items() if name in ("markdown", *formats) and form is not None}
    return wanted | {"metadata": metadata}


def _site_error(error: FetchError, url: str, warnings: list[str]) -> dict[str, Any]:
    """To Firecrawl, a scrape that the site answered has succeeded, whatever the status."""
    message = error.notice.worded(as_firecrawl_field)
    warnings.append(message)
    return {"markdown": "", "metadata": {"title": "", "url": url, "statusCode": error.status, "error": message}}
