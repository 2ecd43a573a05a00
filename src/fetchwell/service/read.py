"""The routes that read one URL with any of the read options."""

from starlette.responses import Response

from fetchwell.core.errors import FetchError
from fetchwell.net.urls import complete_url
from fetchwell.service.gateway import ServiceJob
from fetchwell.service.messages import error_reply, json_reply, parse_fields, refuse_others
from fetchwell.service.options import SCHEMAS, as_field, read_options
from fetchwell.service.pages import markdown_with_remarks, read_page


async def whole_page(job: ServiceJob) -> Response:
    """Our own route, which behaves as the command line does."""
    fields = parse_fields(job.body, "url")
    refuse_others(fields, ["url", *SCHEMAS])
    page = await read_page(job, complete_url(fields["url"]), {"ignore_fragment": False} | read_options(fields))
    return json_reply(page.to_dict(as_field) | {"source_bytes": page.source_bytes})


def error_with_cause(error: FetchError) -> Response:
    return error_reply(error, cause=error.cause)


async def markdown(job: ServiceJob) -> Response:
    """For kimi-cli and kimi-code."""
    fields = parse_fields(job.body, "url")
    page = await read_page(job, fields["url"], read_options(fields))
    return Response(markdown_with_remarks(page, as_field).encode(errors="replace"), media_type="text/markdown")
