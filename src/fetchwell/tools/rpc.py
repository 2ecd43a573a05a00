"""The tools over the JSON-RPC 2.0 dialect of extension hosts. Calls run side by side, and each answers when it ends."""

import asyncio
from typing import Any

from fetchwell.core.errors import FetchError, InvalidRequest, quoted
from fetchwell.tools.stdio import INVALID_MESSAGE, MAX_UNANSWERED, NO_SUCH_METHOD, Stdio, failure
from fetchwell.tools.toolbox import Toolbox
from fetchwell.version import __version__


async def serve(toolbox: Toolbox, stdio: Stdio) -> None:
    """Until the input ends or asks for a shutdown. Either way, the calls under way are finished first."""
    toolbox.warm()

    async def answer(message: object) -> None:
        try:
            if not isinstance(message, list):
                reply: object = await _reply(toolbox, stdio, message)
            elif not 0 < len(message) <= MAX_UNANSWERED:
                reply = failure(None, INVALID_MESSAGE, f"A batch holds 1 to {MAX_UNANSWERED} requests.")
            else:
                replies = await asyncio.gather(*(_reply(toolbox, stdio, request) for request in message))
                reply = list(filter(None, replies))
            if reply:
                await stdio.send(reply)
        finally:
            stdio.settle()

    async with asyncio.TaskGroup() as calls:
        async for message in stdio.messages():
            if last := any(map(_is_shutdown, message if isinstance(message, list) else [message])):
                await stdio.catch_up()  # the host may kill us as soon as it has the answer
            stdio.owe_answer()
            calls.create_task(answer(message))
            if last:
                return


def _is_shutdown(message: object) -> bool:
    return isinstance(message, dict) and message.get("method") == "shutdown"


async def _reply(toolbox: Toolbox, stdio: Stdio, request: object) -> dict[str, Any] | None:
    """None for a notification."""
    if not isinstance(request, dict) or isinstance(request_id := request.get("id"), dict | list | bool):
        return failure(None, INVALID_MESSAGE, "A request is an object with a method, and a string or number as its id.")
    if not isinstance(method := request.get("method"), str):
        return failure(request_id, INVALID_MESSAGE, "The request names no method.")
    try:
        if (result := await _result(toolbox, stdio, method, request.get("params"))) is None:
            known = "initialize, tools/list, tools/call and shutdown"
            reply = failure(request_id, NO_SUCH_METHOD, f"There is no method {quoted(method, 60)}, only {known}.")
        else:
            reply = {"jsonrpc": "2.0", "id": request_id, "result": result}
    except FetchError as error:
        data = {"type": error.type, "status": error.status}
        if error.cause != error.type:
            data["cause"] = error.cause
        reply = failure(request_id, error.code, f"{error.type}: {error}", data=data)
    return reply if "id" in request else None


async def _result(toolbox: Toolbox, stdio: Stdio, method: str, params: object) -> dict[str, Any] | None:
    match method, params:
        case "tools/call", {"name": str(name), **rest}:
            tool = toolbox.find(name)
            async with stdio.running:
                return await toolbox.call(tool, rest.get("arguments"))
        case "tools/call", _:
            raise InvalidRequest("tools/call takes params with the tool's name and its arguments.")
        case "tools/list", _:
            return {"tools": _listed(toolbox)}
        case "initialize", _:
            return {"server_version": __version__, "tools": _listed(toolbox), "hooks": []}
        case "shutdown", _:
            return {"ok": True}
    return None


def _listed(toolbox: Toolbox) -> list[dict[str, Any]]:
    return [
        {"name": tool.name, "description": tool.description, "input_schema": tool.input_schema}
        for tool in toolbox.tools.values()
    ]
