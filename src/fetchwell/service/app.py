"""The routes."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import request_response
from starlette.types import ASGIApp, Receive, Scope, Send

from fetchwell.core.errors import FetchError
from fetchwell.service import kimi, open_webui, playground, read
from fetchwell.service.firecrawl import errors as firecrawl_errors
from fetchwell.service.firecrawl.map import map_site
from fetchwell.service.firecrawl.scrape import scrape
from fetchwell.service.gateway import Endpoint, Gateway
from fetchwell.service.messages import error_body, json_reply
from fetchwell.service.openapi import document
from fetchwell.service.tracking import Metrics, Tracked
from fetchwell.service.upstream import Upstream


def build_app(
    gateway: Gateway, upstreams: Mapping[str, Upstream], mcp: ASGIApp, is_draining: Callable[[], bool]
) -> ASGIApp:
    metrics = Metrics(gateway.capacity)

    async def readiness(request: Request) -> Response:
        stores = {"database": gateway.keyring.check(), "redis": gateway.limiter.check()}
        errors = await asyncio.gather(*stores.values(), return_exceptions=True)
        if failing := [name for name, error in zip(stores, errors, strict=True) if isinstance(error, FetchError)]:
            return json_reply({"status": "unavailable", "failing": failing}, 503)
        return json_reply({"status": "draining"}, 503) if is_draining() else json_reply({"status": "ready"})

    async def exposition(request: Request) -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    with_key: dict[str, ASGIApp] = {
        "/v1/read": Endpoint(gateway, read.whole_page, read.error_with_cause),
        "/v1/tools/fetch": Endpoint(gateway, partial(kimi.tools_fetch, upstreams), kimi.explain),
        "/v1/provider/fetch": Endpoint(gateway, kimi.provider_fetch, kimi.explain),
        "/v1/fetch": Endpoint(gateway, read.markdown),
        "/v1/load": Endpoint(gateway, open_webui.load, waits=True),
        "/v1/scrape": Endpoint(gateway, scrape, firecrawl_errors.error_reply),
        "/v2/scrape": Endpoint(gateway, scrape, firecrawl_errors.error_reply),
        "/v2/map": Endpoint(gateway, map_site, firecrawl_errors.error_reply),
        "/mcp": mcp,
        "/preview": Endpoint(gateway, playground.Previewer().preview),
    }
    without_key: dict[str, ASGIApp] = {
        "/": playground.page(),
        "/openapi.json": json_reply(document(kimi.model_names(upstreams))),
        "/healthz": json_reply({"status": "alive"}),
        "/readyz": request_response(readiness),
        "/metrics": request_response(exposition),
    }
    routes = with_key | without_key

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = ("POST",) if scope["path"] in with_key else ("GET", "HEAD")
        if (app := routes.get(scope["path"])) is None:
            app = json_reply(error_body("invalid_request", "There is no such route. See /openapi.json."), 404)
        elif scope["method"] not in allowed:
            message = f"This route takes {allowed[0]}."
            app = json_reply(error_body("invalid_request", message), 405, {"Allow": ", ".join(allowed)})
        await app(scope, receive, send)

    return Tracked(route, routes, metrics)
