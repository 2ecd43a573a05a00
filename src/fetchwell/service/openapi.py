"""The service's OpenAPI document."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from fetchwell.core.models import Page
from fetchwell.core.options import Sitemap
from fetchwell.service.open_webui import MAX_BATCH
from fetchwell.service.options import SCHEMAS
from fetchwell.version import __version__

Schema = dict[str, Any]

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_URI = {"type": "string", "format": "uri"}
_TARGET = _TEXT | {
    "description": "An http or https URL that the operator permits.",
    "examples": ["https://example.com"],
}
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", dict: "object", NoneType: "null"}

_ERRORS = {
    "400": "`invalid_request`: the body is not what this route takes. `invalid_url`: empty, no host, or not http(s).",
    "403": "`security_risk`: the URL, or one that it leads to, is private or shut by the operator.",
    "404": "`markdown_not_found`: the site answered 4xx, or the page has no text that can be read.",
    "408": "`client_canceled`: the client left, or did not finish its request in time.",
    "429": "`rate_limited`: a key's limit or quota, or the capacity. `rate_limit_unavailable`: Redis is down.",
    "500": "`internal_error`: our fault.",
    "502": "`upstream_failed`: the site or the provider failed.",
    "504": "`timeout`: the deadline passed.",
    "default": "What a remote provider answered, unchanged.",
}
_FIRECRAWL_ERRORS = {status: _ERRORS[status] for status in ("400", "403", "404", "429")} | {
    "408": "`SCRAPE_TIMEOUT`: the deadline passed. `client_canceled`: the client left.",
    "500": "`SCRAPE_SITE_ERROR`, `SCRAPE_SSL_ERROR`, `SCRAPE_DNS_RESOLUTION_ERROR` or `internal_error`.",
}
_TRACKING = {
    "X-Msh-Track-Id": {"description": "This request's id in the log.", "required": True, "schema": _TEXT},
    "X-Msh-Chat-Id": {"description": "`toolgw-` and the track id.", "required": True, "schema": _TEXT},
}
_LIMITS = {
    "X-RateLimit-Limit": {"description": "The limit that was reached.", "schema": {"type": "integer"}},
    "X-RateLimit-Remaining": {"description": "How much of it is left.", "schema": {"type": "integer"}},
    "X-RateLimit-Reset": {
        "description": "When a per-second limit or a quota resets, in Unix time.",
        "schema": {"type": "integer"},
    },
}


def document(models: Sequence[str]) -> Schema:
    page = _json(_object({"url": _URI, "markdown": _TEXT, "title": _TEXT}))
    about = _object({"source": _TEXT, "title": _TEXT}, dict.fromkeys(("error", "next_url", "facts"), _TEXT))
    loaded = _object({"page_content": _TEXT, "metadata": about})
    options = _or_null(SCHEMAS)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "fetchwell",
            "version": __version__,
            "description": "Web pages and documents as Markdown. Each page delivered counts 1. MCP is at `/mcp`.",
        },
        "paths": {
            "/v1/read": _post(
                "read",
                "The whole page, with its notices and metadata, or the part of it that is asked for.",
                _object({"url": _TARGET}, options),
                _json(_object(_properties(Page) | {"notice_codes": _TEXTS, "source_bytes": {"type": "integer"}})),
            ),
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
                _object({"url": _TARGET}, options, closed=False),
                {"text/markdown": {"schema": _TEXT}},
            ),
            "/v1/load": _post(
                "load",
                "Open WebUI's external loader. A URL that fails has empty content and `metadata.error`.",
                _object({"urls": {"type": "array", "items": _TARGET, "maxItems": MAX_BATCH}}, options, closed=False),
                _json({"type": "array", "items": loaded}),
            ),
            "/v1/scrape": _scrape("scrapeV1"),
            "/v2/scrape": _scrape("scrape"),
            "/v2/map": _map(),
            "/healthz": _get("health", {"200": "The process is alive."}),
            "/readyz": _get("readiness", {"200": "It can take calls.", "503": "It is draining, or a store is down."}),
            "/metrics": _get("metrics", {"200": "Metrics, in Prometheus's text format."}),
        },
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "schemas": {
                "Error": _object(
                    {"error": _object({"message": _TEXT, "type": _TEXT, "code": _TEXT}, {"cause": _TEXT})}
                ),
                "ScrapeError": _object({"success": {"const": False}, "error": _TEXT, "code": _TEXT}),
            },
        },
    }


def _scrape(name: str) -> Schema:
    theirs = {
        "formats": {"type": "array", "items": {"anyOf": [_TEXT, _object({"type": _TEXT}, closed=False)]}},
        "onlyMainContent": {"type": "boolean"},
        "includeTags": _TEXTS,
        "excludeTags": _TEXTS,
        "timeout": _milliseconds(1),
        "waitFor": _milliseconds(0),
        "maxAge": _milliseconds(0),
    }
    metadata = {"title": _TEXT, "sourceURL": _TEXT, "url": _TEXT, "statusCode": {"type": "integer"}}
    scraped = _object(
        {"markdown": _TEXT, "metadata": _object(metadata, {"error": _TEXT}, closed=False)},
        {"html": _TEXT, "rawHtml": _TEXT, "links": _TEXTS, "warning": _TEXT},
    )
    return _post(
        name,
        "Firecrawl's scrape. A site's 4xx or 5xx is an unbilled 200, with `metadata.statusCode` and no Markdown.",
        _object({"url": _TARGET}, _or_null(theirs | SCHEMAS), closed=False),
        _json(_object({"success": {"const": True}, "data": scraped})),
        firecrawl=True,
    )


def _map() -> Schema:
    switches = {name: {"type": "boolean"} for name in ("ignoreCache", "includeSubdomains", "ignoreQueryParameters")}
    theirs = {"search": _TEXT, "limit": {"type": "integer", "minimum": 1}, "timeout": _milliseconds(1), **switches}
    theirs["sitemap"] = {"type": "string", "enum": list(get_args(Sitemap))}
    links = {"type": "array", "items": _object({"url": _TEXT}, {"title": _TEXT})}
    return _post(
        "map",
        "Firecrawl's map: a site's pages, the likeliest first. A list that is not empty counts 1.",
        _object({"url": _TARGET}, _or_null(theirs), closed=False),
        _json(_object({"success": {"const": True}, "links": links}, {"warning": _TEXT})),
        firecrawl=True,
    )


def _milliseconds(least: int) -> Schema:
    return {"type": "number", "minimum": least, "description": "In milliseconds."}


def _or_null(properties: Schema) -> Schema:
    """In a request, null counts as absent."""
    return {name: {"anyOf": [schema, {"type": "null"}]} for name, schema in properties.items()}


def _properties(model: Any) -> Schema:
    """The fields of a dataclass that its JSON shows."""
    return {item.name: _schema_of(item.type) for item in fields(model) if item.repr}


def _schema_of(annotation: Any) -> Schema:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind is UnionType:
        return {"anyOf": list(map(_schema_of, parts))}
    if kind is tuple:
        return {"type": "array", "items": _schema_of(parts[0])}
    if is_dataclass(kind):
        return _object(_properties(kind))
    return {"type": next(name for base, name in _JSON_TYPES.items() if issubclass(kind, base))}


def _object(required: Schema, optional: Schema | None = None, *, closed: bool = True) -> Schema:
    properties = required | (optional or {})
    return {"type": "object", "required": list(required), "properties": properties, "additionalProperties": not closed}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _post(name: str, summary: str, request: Schema, content: Schema, *, firecrawl: bool = False) -> Schema:
    errors, error = (_FIRECRAWL_ERRORS, "ScrapeError") if firecrawl else (_ERRORS, "Error")
    responses: Schema = {
        "200": {"description": "Done, and billed.", "headers": _TRACKING, "content": content},
        "401": {
            "description": "The key is missing, unknown, revoked or expired. There is no body.",
            "headers": _TRACKING,
        },
    }
    for status, meaning in errors.items():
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
