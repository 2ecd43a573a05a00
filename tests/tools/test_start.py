"""What `fetchwell mcp` loads before its first tool list, and that what it puts off is safe to put off."""

import ast
import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import mcp.server.lowlevel.server
import pytest

from fetchwell.tools.quick_import import HTTP_TRANSPORT
from tests.support import FETCHWELL, environment, wait_until
from tests.tools.hosts import HANDSHAKE, Host, call, line, request

NOT_YET = """aiohttp turbohtml numpy psutil fetchwell.engine fetchwell.convert fetchwell.api.client
starlette uvicorn httpx2 cryptography mcp.client mcp.server.mcpserver mcp.server.auth importlib.metadata"""


def test_the_first_tool_list_needs_neither_the_engine_nor_the_rest_of_the_sdk():
    messages = request("initialize", HANDSHAKE), {"jsonrpc": "2.0", "method": "notifications/initialized"}
    output = subprocess.run(
        [*FETCHWELL, "mcp", "--workers", "0"],
        input=b"".join(map(line, (*messages, request("tools/list", id=2)))),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment(PYTHONVERBOSE="1"),
        check=True,
    ).stdout.decode()
    before, after = (set(re.findall(r"^import '(.+?)'", part, re.MULTILINE)) for part in output.split("inputSchema", 1))
    assert "mcp.server.lowlevel.server" in before
    assert before & set(NOT_YET.split()) == set()
    assert "aiohttp" in after


def test_a_worker_starts_after_the_tool_list():
    with Host("mcp") as host:
        assert host.workers() == []
        host.ask(request("tools/list"))
        wait_until(host.workers)


def test_credentials_from_a_pipe_are_read_once(origin, tmp_path):
    os.mkfifo(pipe := tmp_path / "credentials")
    credentials = json.dumps({f"127.0.0.1:{origin.port}": {"X-Api-Key": "a-secret-of-some-length"}})
    threading.Thread(target=pipe.write_text, args=(credentials,), daemon=True).start()
    with Host("mcp", "--credentials", pipe) as host:
        host.ask(call("read_url", url=origin.page()))
    assert origin.seen[0].headers["x-api-key"] == "a-secret-of-some-length"


@pytest.mark.parametrize(
    "flags",
    [
        "--allow 10.0.0.0/99",
        "--proxy ftp://proxy",
        "--ca-file missing.pem",
        f"--ca-file {sys.executable}",
        "--credentials missing.json",
        f"--credentials {__file__}",
        f"--signing-key {__file__} --signature-agent https://example.com",
        "--contact a\nb",
        "--user-agent a\nb",
        "--accept-language a\nb",
        "--cache /dev/null/cache",
    ],
)
def test_a_bad_setting_is_refused_at_the_start_as_the_client_refuses_it(flags):
    server, command = (
        subprocess.run([*FETCHWELL, name, *flags.split(" ")], input=b"", capture_output=True, env=environment())
        for name in ("mcp", "status")
    )
    assert (server.returncode, server.stdout, server.stderr) == (2, b"", command.stderr)


def test_the_sdk_uses_what_we_defer_only_for_its_http_app():
    names = {name for listed in HTTP_TRANSPORT.values() for name in listed.split()}
    tree = ast.parse(Path(mcp.server.lowlevel.server.__file__).read_text())
    harmless = set()
    for node in ast.walk(tree):
        is_app = isinstance(node, ast.FunctionDef) and node.name == "streamable_http_app"
        for part in (node if is_app else None, getattr(node, "annotation", None), getattr(node, "returns", None)):
            harmless.update(ast.walk(part) if part else ())
    used = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in names]
    assert {node.id for node in used} == names
    assert [node.id for node in used if node not in harmless] == []


def test_no_other_module_of_the_sdk_holds_a_stand_in():
    program = """
import json, sys
from fetchwell.system.deferring import StandIn
from fetchwell.tools.quick_import import import_sdk_for_stdio
import_sdk_for_stdio()
holds = lambda module: any(type(value) is StandIn for value in vars(module).values())
print(json.dumps(sorted(name for name, module in sys.modules.items() if holds(module))))
from mcp import Client
from mcp.server import MCPServer
"""
    holders = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert [name for name in holders if not name.startswith("pydantic.")] == ["mcp.server.lowlevel.server"]
