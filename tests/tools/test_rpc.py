import base64
import hashlib
import json
import random
import threading

import pytest

from fetchwell import __version__
from tests.excerpt.pages import MANUAL, filler
from tests.origin import SENTENCE, held, redirect, reply
from tests.support import fetchwell
from tests.tools.hosts import Host, call, line, request


@pytest.fixture(scope="module")
def host():
    with Host("rpc") as host:
        yield host


def code(answer):
    return answer["error"]["code"]


def test_initialize_and_list(host):
    result = host.ask(request("initialize"))["result"]
    assert (result["server_version"], result["hooks"]) == (__version__, [])
    assert host.ask(request("tools/list", id="x")) == {
        "jsonrpc": "2.0",
        "id": "x",
        "result": {"tools": result["tools"]},
    }
    assert [tool["name"] for tool in result["tools"]] == ["status", "fetch_url", "read_url", "map_site"]
    assert all(set(tool) == {"name", "description", "input_schema"} for tool in result["tools"])
    arguments = ["url", "method", "headers", "body", "max_bytes", "timeout_secs", "allow_private"]
    assert list(result["tools"][1]["input_schema"]["properties"]) == arguments


def test_fetch_url(host, origin):
    url = origin.on("/a", redirect("/b", 307))
    origin.on("/b", reply('{"tide": "é"}', "application/json"))
    answer = host.ask(call("fetch_url", url=url, method="PUT", headers={"X-Tide": "1"}, body="é", _meta={"a": 1}))
    assert answer["result"] == {
        "status": 200,
        "final_url": f"{origin.url}/b",
        "headers": {"content-type": "application/json", "content-length": "14"},
        "content_type": "application/json",
        "truncated": False,
        "bytes_read": 14,
        "body_text": '{"tide": "é"}',
        "body_base64": None,
    }
    seen = origin.seen[-1]
    assert (seen.method, seen.headers["x-tide"], seen.body) == ("PUT", "1", "é".encode())


def test_fetch_url_cuts_a_binary_body(host, origin):
    url = origin.on("/", reply(bytes(range(256)), "application/octet-stream"))
    result = host.ask(call("fetch_url", url=url, max_bytes=10.0, body=None))["result"]
    assert (result["truncated"], result["body_text"]) == (True, None)
    assert base64.b64decode(result["body_base64"]) == bytes(range(10))


def test_our_codes_are_the_error_codes(host, origin, internal):
    answer = host.ask(call("fetch_url", url=origin.on("/", reply("No such tide", "text/plain", 404))))
    assert code(answer) == -32002
    assert "No such tide" in answer["error"]["message"]
    assert answer["error"]["data"] == {"type": "client_error", "status": 404}
    assert code(host.ask(call("fetch_url", url=origin.on("/", reply(status=500)), method="POST"))) == -32003
    assert code(host.ask(call("fetch_url", url=internal.page()))) == -32020
    assert code(host.ask(call("read_url", url=origin.on("/", reply(b"GIF89a" + bytes(30), "image/gif"))))) == -32030


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"url": None}, "needs the argument url"),
        ({"url": "file:///a"}, "http"),
        ({"bogus": 1}, 'no argument "bogus"'),
        ({"caller": "x"}, 'no argument "caller"'),
        ({"max_bytes": 50 * 2**20 + 1}, "max_bytes"),
        ({"max_bytes": True}, "whole number"),
        ({"timeout_secs": 121}, "timeout_secs"),
        ({"allow_private": "false"}, "true or false"),
        ({"method": "TRACE"}, "method"),
        ({"method": True}, "one of GET, POST"),
        ({"headers": {"a": 1}}, "string"),
    ],
)
def test_bad_arguments(host, origin, arguments, words):
    answer = host.ask(call("fetch_url", **{"url": origin.page()} | arguments))
    assert code(answer) == -32602
    assert words in answer["error"]["message"]
    assert not origin.seen


def test_read_url_has_a_default_size_and_takes_blanks_as_absent(host, origin):
    url = origin.on("/", reply(filler(1000), "text/markdown"))
    result = host.ask(call("read_url", url=url, query="", section="", selector="", outline=False))["result"]
    assert list(result)[:2] == ["title", "url"]
    assert 19_000 < len(result["markdown"]) == result["next_start_index"] <= 20_000
    assert 3000 < len(host.ask(call("read_url", url=url, query="harbour"))["result"]["markdown"]) <= 4000


def test_read_url_selects_from_json(host, origin):
    url = origin.on("/", reply('{"boats": [{"id": 7}]}', "application/json"))
    assert host.ask(call("read_url", url=url, json_path="$.boats[0].id"))["result"]["markdown"] == "```json\n7\n```"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (b"{", -32700),
        (b'{"id": NaN, "method": "tools/list"}', -32700),
        (b'{"id": 1e999, "method": "tools/list"}', -32700),
        (b"\xff\xfe", -32700),
        pytest.param(b"[" * 100_000, -32700, id="deep"),
        pytest.param(b'"' + b"x" * 18 * 2**20 + b'"', -32700, id="long"),
        (b"[]", -32600),
        (b"7", -32600),
        ({"id": 1}, -32600),
        (request("tools/list", id=[]), -32600),
        (request("nope"), -32601),
        (call("nope"), -32601),
        (call("fetch_url_save", url="http://127.0.0.1/", path="a"), -32601),
        (request("tools/call"), -32602),
        (request("tools/call", {"name": "status", "arguments": []}), -32602),
    ],
)
def test_a_bad_line_gets_one_answer_and_the_server_lives_on(host, message, expected):
    assert code(host.ask(message)) == expected
    assert host.ask(call("status", id="next"))["id"] == "next"


def test_notifications_blank_lines_windows_lines_and_batches(host):
    notification = {"jsonrpc": "2.0", "method": "tools/list"}
    host.send(notification, b"", b"\r", [notification], b"\xef\xbb\xbf" + line(call("status", id=0)).strip() + b"\r")
    assert host.receive()["id"] == 0
    assert [answer["id"] for answer in host.ask([call("status", id=2), notification, request("nope", id=3)])] == [2, 3]


def test_shutdown_answers_last(origin):
    url = origin.on("/", held(release := threading.Event(), reply(SENTENCE)))
    with Host("rpc") as host:
        host.send(call("fetch_url", url=url), call("status", id=2), request("shutdown", id=3))
        assert host.receive()["id"] == 2
        release.set()
        assert host.receive()["result"]["body_text"] == SENTENCE
        assert host.receive()["result"] == {"ok": True}
        assert host.process.wait(60) == 0


@pytest.mark.parametrize(
    "flags", [[], ["--allow-private", "--deny", "*.corp", "--user-agent", "tides/1", "--save-dir", "a"]]
)
def test_status_is_the_commands(flags):
    answer = json.loads(fetchwell("rpc", *flags, stdin=line(request("tools/call", {"name": "status"}))).stdout)
    assert answer["result"] == json.loads(fetchwell("status", *flags).stdout)


@pytest.mark.parametrize("tool", ["fetch_url", "read_url", "fetch_url_save"])
def test_only_the_operator_opens_the_guard(origin, internal, tmp_path, tool):
    more = {"path": "a", "overwrite": True} if tool == "fetch_url_save" else {}
    flags = ("--save-dir", tmp_path, "--allow", "127.0.0.1")
    with Host("rpc", *flags, FETCHWELL_ONLY="") as host:
        answer = host.ask(call(tool, url=internal.page(), allow_private=True, **more))
        assert code(answer) == -32020
        assert "--allow-private" in answer["error"]["message"]
        assert "result" in host.ask(call(tool, url=origin.page(), allow_private=True, **more))
    with Host("rpc", *flags, "--allow-private", FETCHWELL_ONLY="") as host:
        assert "pass allow_private" in host.ask(call(tool, url=internal.page(), **more))["error"]["message"]
        assert not internal.seen
        assert "result" in host.ask(call(tool, url=internal.page(), allow_private=True, **more))
        assert code(host.ask(call(tool, url=internal.page(), **more))) == -32020


def test_saving(origin, tmp_path):
    url = origin.on("/", reply(b"tides", "text/csv"))
    with Host("rpc", FETCHWELL_SAVE_DIR="~/files", HOME=str(tmp_path)) as host:
        assert host.ask(call("fetch_url_save", url=url, path="a/b.csv"))["result"] == {
            "path": str(tmp_path / "files/a/b.csv"),
            "size": 5,
            "content_type": "text/csv",
            "sha256": hashlib.sha256(b"tides").hexdigest(),
            "url": url,
        }
        assert code(host.ask(call("fetch_url_save", url=url, path="../b.csv"))) == -32602
        assert code(host.ask(call("fetch_url_save", url=url, path="b.csv", within="/"))) == -32602


def test_it_does_not_load_the_mcp_sdk():
    run = fetchwell("rpc", "--workers", 0, stdin=line(call("status")), PYTHONPROFILEIMPORTTIME="1")
    assert b"fetchwell.tools.toolbox" in run.stderr
    assert b"mcp" not in run.stderr


def test_no_arguments_cause_an_internal_error(origin, tmp_path):
    rng = random.Random(5)
    url = origin.on("/", reply(MANUAL, "text/markdown"))
    values = {
        "string": ["", " ", "Use", "a > b", "h2", "[", "\0", "\ud800", "潮", "x" * 5000, "never", "get", "a/b", ".."],
        "integer": [0, 1, -1, 60, 3000, 10**30, 1e300, 2.5],
        "boolean": [True, False],
        "array": [[url], [url, "\ud800", ""], [None], [[url]]],
        "object": [{}, {"a": "b"}, {"a": None}, {"": ""}, {"a": "\r\nb: c"}, {"\ud800": "é"}],
    }
    values["number"] = [*values["integer"], 0.5]
    anything = [None, [], *(value for alike in values.values() for value in alike)]
    outcomes = set()
    with Host("rpc", "--save-dir", tmp_path, "--browser", "off") as host:
        tools = host.ask(request("tools/list"))["result"]["tools"]
        for _ in range(800):
            tool = rng.choice(tools)
            arguments = {"url": rng.choice([url, origin.page()]) + rng.choice(["", "#use", "#%ff"])}
            for name, schema in tool["input_schema"]["properties"].items():
                if rng.random() < {"url": 0.05, "path": 1}.get(name, 0.2):
                    arguments[name] = rng.choice(values[schema["type"]] if rng.random() < 0.9 else anything)
            answer = host.ask(call(tool["name"], **arguments))
            outcomes.add(outcome := code(answer) if "error" in answer else "ok")
            assert outcome != -32603, (arguments, answer)
    assert {"ok", -32602} <= outcomes


def test_a_batch_that_is_too_long_is_told_the_limit():
    run = fetchwell("rpc", "--workers", 0, stdin=line([call("status")] * 1025))
    assert b"1 to 1024 requests" in run.stdout
