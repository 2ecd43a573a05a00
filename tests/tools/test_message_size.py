"""No result makes an MCP message that a host cannot take."""

import base64
import json

import pytest

from tests.origin import reply
from tests.tools.hosts import Host, call

MB = 2**20
BODIES = {
    "plain": (b"plain words ", "text/plain"),
    "control characters": (b"\x01", "text/plain"),
    "quotes": (b'"\\', "application/json"),
    "emoji": ("\U0001f30a".encode(), "text/plain"),
    "binary": (bytes(range(256)), "application/octet-stream"),
}


@pytest.fixture(scope="module")
def host():
    with Host("mcp") as host:
        yield host


def measured(host, tool, **arguments):
    host.send(call(tool, timeout_secs=120, **arguments))
    line = host.process.stdout.readline()
    return len(line), json.loads(line)["result"]["structuredContent"]


@pytest.mark.parametrize(("arguments", "limit"), [({}, 1_000_000), ({"max_bytes": 50 * MB}, 10_000_000)])
@pytest.mark.parametrize("kind", BODIES)
def test_a_long_body_is_cut_and_says_how_to_get_more(host, origin, kind, arguments, limit):
    unit, content_type = BODIES[kind]
    body = unit * (6 * MB // len(unit))
    size, result = measured(host, "fetch_url", url=origin.on("/", reply(body, content_type)), **arguments)
    start = base64.b64decode(result["body_base64"]) if kind == "binary" else result["body_text"].encode()
    assert limit / 10 < size < limit
    assert result["truncated"] and start == body[: result["bytes_read"]]
    assert "max_bytes" in result["notices"][0] and f"bytes={len(start)}-" in result["notices"][0]


def test_long_headers_give_way(host, origin):
    headers = {f"X-Long-{number}": '"' * 8000 for number in range(60)} | {"ETag": "short"}
    size, result = measured(host, "fetch_url", url=origin.on("/", reply("Whole", "text/plain", headers=headers)))
    assert size < 1_000_000
    assert (result["body_text"], result["truncated"], result["headers"]["etag"]) == ("Whole", False, "short")
    assert "headers are left out" in result["notices"][0]


def test_a_huge_part_of_a_page_becomes_a_smaller_one(host, origin):
    url = origin.on("/", reply(("\U0001f30a" * 99 + "\n\n") * 5000, "text/plain; charset=utf-8"))
    size, page = measured(host, "read_url", url=url, max_chars=10**7)
    assert size < 10_000_000 and page["next_start_index"] > 100_000


def test_json_rpc_keeps_its_five_megabytes(origin):
    with Host("rpc") as host:
        result = host.ask(call("fetch_url", url=origin.on("/", reply(b"x" * 6 * MB, "text/plain"))))["result"]
    assert result["bytes_read"] == 5 * MB and "notices" not in result
