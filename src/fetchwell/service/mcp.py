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
from fetchwell.service.batch import Turns
from fetchwell.service.gateway import Endpoint, Gateway, ServiceJob
from fetchwell.service.messages import error_body, json_reply
from fetchwell.service.options import refuse_host
from fetchwell.service.settings import ServiceSettings
from fetchwell.tools.definitions import FETCH_URL, MAP_SITE, MAX_URLS, READ_URL, STATUS
from fetchwell.tools.mcp import ToolCall, mcp_server
from fetchwell.tools.schema import Tool
from fetchwell.tools.toolbox import Toolbox

_FOREIGN_ORIGIN = "Web pages of this Origin may not call /mcp. The operator can allow one with --mcp-origin."


@asynccontextmanager
async def mcp_endpoint(gateway: Gateway, settings: ServiceSettings) -> AsyncIterator[ASGIApp]:
    origins = {_origin_of(url) for url in settings.mcp_origin}
    tools = (STATUS, READ_URL, MAP_SITE)
    offered = (*tools, FETCH_URL) if settings.mcp_fetch_url else tools
    toolbox = Toolbox(lambda: gateway.client, offered).showing_pictures()
    sessions = StreamableHTTPSessionManager(
        mcp_server(toolbox, partial(_around, toolbox)),
        stateless=True,
        json_response=True,
        # The SDK's check needs a list of our own names, and real hosts reach us under any name.
        security_settings=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )

    async def handle(job: ServiceJob) -> Response:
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
async def _around(toolbox: Toolbox, context: ServerRequestContext[Any], tool: Tool) -> AsyncIterator[ToolCall]:
    assert context.request is not None
    job: ServiceJob = context.request.scope["job"]
    arguments = (context.params or {}).get("arguments") or {}
    tools = toolbox.for_caller(job.key.caller, job.client)
    try:
        if tool is STATUS:
            yield tools.call
        elif tool is READ_URL and isinstance(urls := arguments.get("urls"), list) and urls:
            job.hold(min(len(urls), MAX_URLS))
            yield partial(_read_several, toolbox, job)
        else:
            if job.key.rules:
                refuse_host(arguments.get("headers"))
            async with job.slot(arguments.get("url", "")):
                yield tools.call
            job.pages += 1
    except FetchError as error:
        job.record.failed(error)
        job.pages = 0
        raise


async def _read_several(toolbox: Toolbox, job: ServiceJob, tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """Each URL is a call of its own to the key's limits and to its bill."""
    turns = Turns(job)

    @asynccontextmanager
    async def gate(url: str) -> AsyncIterator[None]:
        async with turns.slot(url):
            yield
            job.pages += 1  # so far, for the quota to count

    job.pages = 0  # a result that is too long for one message is asked for again
    result = await toolbox.for_caller(job.key.caller, job.client.gated(gate)).call(tool, arguments)
    turns.raise_if_all_refused()
    job.pages = len({url for url, page in zip(arguments["urls"], result["pages"], strict=True) if "error" not in page})
    return result
