"""Failures with Firecrawl's statuses and codes. Never 502: its SDKs would try again, and so open the breaker."""

from starlette.responses import Response

from fetchwell.core.errors import FetchError
from fetchwell.service.firecrawl.fields import as_firecrawl_field
from fetchwell.service.messages import error_headers, json_reply

_CODES = {"dns": "SCRAPE_DNS_RESOLUTION_ERROR", "tls": "SCRAPE_SSL_ERROR"}


def error_reply(error: FetchError) -> Response:
    status, code = error.service_error
    if code == "timeout":
        status, code = 408, "SCRAPE_TIMEOUT"
    elif code == "upstream_failed":
        status, code = 500, _CODES.get(error.cause, "SCRAPE_SITE_ERROR")
    body = {"success": False, "error": error.notice.worded(as_firecrawl_field), "code": code}
    return json_reply(body, status, error_headers(error))
