from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.origin import SENTENCE, drip, reply
from tests.service.harness import assert_tracked, error_of
from tests.service.mcp_calls import HEADERS, read_url
from tests.support import wait_until

TOOLS = ["status", "read_url", "map_site"]


@asynccontextmanager
async def connected(caller, mode="auto"):
    async with (
        httpx2.AsyncClient(headers=caller.headers, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(caller.service.url + "/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_sdks_own_client(caller, origin, internal, mode):
    async with connected(caller, mode) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == TOOLS
        assert (await client.call_tool("status")).structured_content["policy"]["allow_private"] is False
        assert SENTENCE in (await client.call_tool("read_url", {"url": origin.page()})).content[0].text
        assert caller.billed == 1
        for arguments in (
            {"url": origin.url + "/missing"},
            {"url": internal.page(), "allow_private": True},
            {"url": 1},
        ):
            assert (await client.call_tool("read_url", arguments)).is_error
        for name in ("fetch_url", "fetch_url_save"):
            with pytest.raises(MCPError, match="no tool"):
                await client.call_tool(name, {"url": origin.page()})
    assert caller.billed == 1 and not internal.connections


@pytest.mark.anyio
async def test_fetch_url_if_the_operator_turns_it_on(start_service, origin):
    caller = start_service(mcp_fetch_url=True).caller()
    async with connected(caller) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == [*TOOLS, "fetch_url"]
        assert (await client.call_tool("fetch_url", {"url": origin.page()})).structured_content["status"] == 200
    assert caller.billed == 1
    assert "authorization" not in origin.seen[0].headers


def test_a_limit_is_an_error_that_the_model_can_read(service, origin, stalled):
    caller = service.caller(concurrency=1)
    stalled.add(caller)
    response = caller.post("/mcp", read_url(origin.page()), HEADERS | {"Host": "fetch.example.com"})
    assert_tracked(response)
    assert response.json()["result"]["isError"]
    assert response.json()["result"]["content"][0]["text"].startswith("rate_limited")


@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
def test_a_host_that_leaves_stops_the_work(caller, origin, logged, version):
    meta = {"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {}}
    call = read_url(origin.on("/slow", drip), _meta=meta if version > "2026" else {})
    call["params"]["arguments"]["timeout_secs"] = 120
    headers = HEADERS | {"MCP-Protocol-Version": version, "Mcp-Method": "tools/call", "Mcp-Name": "read_url"}
    with caller.start("/mcp", call, "".join(f"{name}: {value}\r\n" for name, value in headers.items())):
        wait_until(lambda: origin.seen)
    assert origin.hung_up.wait(30)
    assert logged(key=caller.name)["status"] == 408
    assert caller.billed == 0


def test_only_local_and_named_origins_may_call(start_service, origin):
    caller = start_service(mcp_origin=("https://App.example.com/",)).caller()
    allowed = ["https://app.example.com", "http://localhost:6274", "http://[::1]:3000", caller.service.url]
    refused = ["http://rebound.example", "http://app.example.com", "http://localhost.example.com", "null", ""]
    for page in allowed + refused:
        headers = HEADERS | {"Origin": page, "Host": "rebound.example"}
        response = caller.post("/mcp", read_url(origin.page()), headers)
        assert response.status_code == (200 if page in allowed else 403), page
    assert error_of(response) == (403, "security_risk")
    assert caller.billed == len(allowed)


def test_fetch_url_keeps_its_message_small(start_service, origin):
    call = read_url(origin.on("/", reply(bytes(2**21), "text/plain")), name="fetch_url")
    response = start_service(mcp_fetch_url=True).caller().post("/mcp", call, HEADERS)
    assert len(response.content) < 1_000_000
    assert response.json()["result"]["structuredContent"]["truncated"]
