"""The service's OpenAPI document."""

from collections.abc import Sequence
from typing import Any

from fetchwell.service.adapters import MAX_BATCH
from fetchwell.version import __version__

Schema = dict[str, Any]

_TEXT = {"type": "string"}
_URI = {"type": "string", "format": "uri"}
_TARGET = _TEXT | {
    "description": "An http or https URL that the operator permits.",
    "examples": ["https://example.com"],
}

_ERRORS = {
    "400": "`invalid_request`: the body is not what this route takes. `invalid_url`: empty, no host, or not http(s).",
    "403": "`security_risk`: the URL, or one that it leads to, is private or shut by the operator.",
    "404": "`markdown_not_found`: the site answered 4xx, or the page has no text that can be read.",
    "408": "`client_canceled`: the client left, or did not finish its request in time.",
    "429": "`rate_limited`: the key's limit or the service's capacity. `rate_limit_unavailable`: Redis is down.",
    "500": "`internal_error`: our fault.",
    "502": "`upstream_failed`: the site or the provider failed.",
    "504": "`timeout`: the deadline passed.",
    "default": "What a remote provider answered, unchanged.",
}
_TRACKING = {
    "X-Msh-Track-Id": {"description": "This request's id in the log.", "required": True, "schema": _TEXT},
    "X-Msh-Chat-Id": {"description": "`toolgw-` and the track id.", "required": True, "schema": _TEXT},
}
_LIMITS = {
    "X-RateLimit-Limit": {"description": "The limit that was reached.", "schema": {"type": "integer"}},
    "X-RateLimit-Remaining": {"description": "How much of it is left.", "schema": {"type": "integer"}},
    "X-RateLimit-Reset": {
        "description": "When a per-second limit resets, in Unix time.",
        "schema": {"type": "integer"},
    },
}


def document(models: Sequence[str]) -> Schema:
    page = _json(_object({"url": _URI, "markdown": _TEXT, "title": _TEXT}))
    loaded = _object({"page_content": _TEXT, "metadata": _object({"source": _TEXT, "title": _TEXT}, {"error": _TEXT})})
    metadata = _object({"title": _TEXT, "sourceURL": _TEXT, "url": _URI, "statusCode": {"type": "integer"}})
    scraped = _object({"markdown": _TEXT, "metadata": metadata}, {"rawHtml": _TEXT, "warning": _TEXT})
    scrape_options = {
        "formats": {"type": ["array", "null"], "items": {"anyOf": [_TEXT, _object({"type": _TEXT}, closed=False)]}},
        "timeout": {"type": ["number", "null"], "minimum": 1, "description": "In milliseconds."},
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "fetchwell",
            "version": __version__,
            "description": "Web pages and documents as Markdown. Each page delivered counts 1. MCP is at `/mcp`.",
        },
        "paths": {
            "/v1/tools/fetch": _post(
                "toolsFetch",
                "Kimi's fetch API. `model` selects the provider.",
                _object({"model": _TEXT | {"enum": list(models)}, "url": _TARGET}),
                page,
            ),
            "/v1/provider/fetch": _post(
                "providerFetch", "The same without `model`, for a gateway's upstream.", _object({"url": _TARGET}), page
            ),
            "/v1/fetch": _post(
                "fetch",
                "The Markdown itself, for kimi-cli and kimi-code.",
                _object({"url": _TARGET}, closed=False),
                {"text/markdown": {"schema": _TEXT}},
            ),
            "/v1/load": _post(
                "load",
                "Open WebUI's external loader. A URL that fails has empty content and `metadata.error`.",
                _object({"urls": {"type": "array", "items": _TARGET, "maxItems": MAX_BATCH}}, closed=False),
                _json({"type": "array", "items": loaded}),
            ),
            "/v2/scrape": _post(
                "scrape",
                "Firecrawl's scrape, with the formats `markdown` and `rawHtml`.",
                _object({"url": _TARGET}, scrape_options, closed=False),
                _json(_object({"success": {"const": True}, "data": scraped})),
                error="ScrapeError",
            ),
            "/healthz": _get("health", {"200": "The process is alive."}),
            "/readyz": _get("readiness", {"200": "It can take calls.", "503": "It is draining, or a store is down."}),
            "/metrics": _get("metrics", {"200": "Metrics, in Prometheus's text format."}),
        },
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "schemas": {
                "Error": _object({"error": _object({"message": _TEXT, "type": _TEXT, "code": _TEXT})}),
                "ScrapeError": _object({"success": {"const": False}, "error": _TEXT, "code": _TEXT}),
            },
        },
    }


def _object(required: Schema, optional: Schema | None = None, *, closed: bool = True) -> Schema:
    properties = required | (optional or {})
    return {"type": "object", "required": list(required), "properties": properties, "additionalProperties": not closed}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _post(name: str, summary: str, request: Schema, content: Schema, error: str = "Error") -> Schema:
    responses: Schema = {
        "200": {"description": "Done, and billed.", "headers": _TRACKING, "content": content},
        "401": {"description": "The key is missing, unknown or revoked. There is no body.", "headers": _TRACKING},
    }
    for status, meaning in _ERRORS.items():
        responses[status] = {
            "description": meaning,
            "headers": _TRACKING | _LIMITS if status == "429" else _TRACKING,
            "content": _json({"$ref": f"#/components/schemas/{error}"}),
        }
    operation = {"operationId": name, "summary": summary, "security": [{"key": []}], "responses": responses}
    return {"post": operation | {"requestBody": {"required": True, "content": _json(request)}}}


def _get(name: str, meanings: dict[str, str]) -> Schema:
    responses = {status: {"description": meaning, "headers": _TRACKING} for status, meaning in meanings.items()}
    return {"get": {"operationId": name, "responses": responses}}
