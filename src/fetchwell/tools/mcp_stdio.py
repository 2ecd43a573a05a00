"""The MCP server on standard input and output.

The SDK's own transport reads lines of any length, drops the calls under way when the input ends, and cannot be
interrupted while it waits for a line. So its server runs on `Stdio`.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Self

import mcp.types as types
from mcp.shared.message import ServerMessageMetadata, SessionMessage

from fetchwell.tools.mcp import ToolCall, mcp_server
from fetchwell.tools.stdio import INVALID_MESSAGE, Stdio, failure
from fetchwell.tools.toolbox import Toolbox


async def serve(toolbox: Toolbox, stdio: Stdio) -> None:
    @asynccontextmanager
    async def in_turn(context: object, tool: object) -> AsyncIterator[ToolCall]:
        async with stdio.running:
            yield toolbox.showing_pictures().call

    server = mcp_server(toolbox, in_turn)
    streams = _Streams(stdio, after_listing=toolbox.warm)
    await server.run(streams, streams, server.create_initialization_options())


class _Streams:
    """The SDK's ReadStream and WriteStream."""

    def __init__(self, stdio: Stdio, after_listing: Callable[[], None]) -> None:
        """A host waits for the list of tools as it starts, so nothing else is loaded until it has that."""
        self._stdio = stdio
        self._after_listing = after_listing
        self._messages = stdio.messages()

    async def receive(self) -> SessionMessage:
        async for raw in self._messages:
            try:
                message = types.jsonrpc_message_adapter.validate_python(raw, by_name=False)
            except ValueError:
                given = raw.get("id") if isinstance(raw, dict) else None
                request_id = given if type(given) in (int, str) else None
                await self._stdio.send(failure(request_id, INVALID_MESSAGE, "This is not a JSON-RPC 2.0 message."))
                continue
            if not isinstance(message, types.JSONRPCRequest):
                return SessionMessage(message)
            self._stdio.owe_answer()
            return SessionMessage(message, ServerMessageMetadata(on_request_unanswered=self._cancelled))
        await self._stdio.catch_up()
        raise StopAsyncIteration

    __anext__ = receive

    async def send(self, item: SessionMessage, /) -> None:
        try:
            await self._stdio.send(item.message.model_dump(by_alias=True, exclude_unset=True))
        finally:
            if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                self._stdio.settle()
        if isinstance(item.message, types.JSONRPCResponse) and "tools" in item.message.result:
            self._after_listing()

    async def _cancelled(self) -> None:
        self._stdio.settle()

    async def aclose(self) -> None:
        pass

    def __aiter__(self) -> Self:
        return self

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        pass
