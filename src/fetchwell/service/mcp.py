"""The agent tools over MCP's streamable HTTP. It keeps no sessions, so any replica can answer any request."""

from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from mcp.server import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fetchwell.core.errors import FetchError, InvalidRequest, InvalidUrl, quoted
from fetchwell.net.addresses import as_address
from fetchwell.net.urls import parse_url
from fetchwell.service.gateway import Endpoint, Gateway, Job
from fetchwell.service.messages import error_body, json_reply
from fetchwell.service.settings import ServiceSettings
from fetchwell.tools.definitions import FETCH_URL, READ_URL, STATUS
from fetchwell.tools.mcp import mcp_server
from fetchwell.tools.schema import Tool
from fetchwell.tools.toolbox import Toolbox

_FOREIGN_ORIGIN = "Web pages of this Origin may not call /mcp. The operator can allow one with --mcp-origin."


@asynccontextmanager
async def mcp_endpoint(gateway: Gateway, settings: ServiceSettings) -> AsyncIterator[ASGIApp]:
    origins = {_origin_of(url) for url in settings.mcp_origin}
    tools = (STATUS, READ_URL, FETCH_URL) if settings.mcp_fetch_url else (STATUS, READ_URL)
    toolbox = Toolbox(gateway.client, tools)
    sessions = StreamableHTTPSessionManager(
        mcp_server(toolbox, partial(_around, toolbox)),
        stateless=True,
        json_response=True,
        # The SDK's check needs a list of our own names, and real hosts reach us under any name.
        security_settings=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )

    async def handle(job: Job) -> Response:
        """The SDK's reply is held back, so that it is billed before it leaves."""
        reply = Response()

        async def receive() -> Message:
            return {"type": "http.request", "body": job.body, "more_body": False}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply.status_code, reply.raw_headers = message["status"], message["headers"]
            else:
                reply.body = bytes(reply.body) + message.get("body", b"")

        await sessions.handle_request({**job.scope, "job": job}, receive, send)
        if reply.status_code != 200:
            job.pages = 0
        return reply

    endpoint = Endpoint(gateway, handle)
    refusal = json_reply(error_body("security_risk", _FOREIGN_ORIGIN), 403)

    async def check_origin(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = all(_may_call(origin, origins) for origin in Headers(scope=scope).getlist("origin"))
        await (endpoint if allowed else refusal)(scope, receive, send)

    async with sessions.run():
        yield check_origin


def _origin_of(url: str) -> str:
    try:
        return parse_url(url).origin
    except InvalidUrl:
        raise InvalidRequest(f"--mcp-origin takes a URL such as https://app.example.com, not {quoted(url)}.") from None


def _may_call(origin: str, origins: Container[str]) -> bool:
    """Agreeing with Host proves nothing: so does a page that has pointed its own name at our address."""
    try:
        url = parse_url(origin)
    except InvalidUrl:
        return False
    address = as_address(url.host)
    return url.origin in origins or (address.is_loopback if address else url.host == "localhost")


@asynccontextmanager
async def _around(toolbox: Toolbox, context: ServerRequestContext[Any], tool: Tool) -> AsyncIterator[Toolbox]:
    assert context.request is not None
    job: Job = context.request.scope["job"]
    tools = toolbox.for_caller(job.key.digest, job.key.rules)
    if tool is STATUS:
        yield tools
        return
    arguments = (context.params or {}).get("arguments") or {}
    try:
        async with job.slot(arguments.get("url", "")):
            yield tools
    except FetchError as error:
        job.record.failed(error)
        raise
    job.pages += 1
