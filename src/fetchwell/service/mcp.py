"""The agent tools over MCP's streamable HTTP. It keeps no sessions, so any replica can answer any request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from mcp.server import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.responses import Response
from starlette.types import Message

from fetchwell.core.errors import FetchError
from fetchwell.service.gateway import Gateway, Handler, Job
from fetchwell.tools.definitions import FETCH_URL, READ_URL, STATUS
from fetchwell.tools.mcp import mcp_server
from fetchwell.tools.schema import Tool
from fetchwell.tools.toolbox import Toolbox


@asynccontextmanager
async def mcp_handler(gateway: Gateway, *, with_fetch_url: bool) -> AsyncIterator[Handler]:
    tools = (STATUS, READ_URL, FETCH_URL) if with_fetch_url else (STATUS, READ_URL)
    sessions = StreamableHTTPSessionManager(
        mcp_server(Toolbox(gateway.client, tools), _around),
        stateless=True,
        json_response=True,
        # A page that rebinds its name to our address has no key, and real hosts reach us under any name.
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

    async with sessions.run():
        yield handle


@asynccontextmanager
async def _around(context: ServerRequestContext[Any], tool: Tool) -> AsyncIterator[str]:
    assert context.request is not None
    job: Job = context.request.scope["job"]
    if tool is STATUS:
        yield job.key.digest
        return
    arguments = (context.params or {}).get("arguments") or {}
    try:
        async with job.slot(arguments.get("url", "")):
            yield job.key.digest
    except FetchError as error:
        job.record.failed(error)
        raise
    job.pages += 1
