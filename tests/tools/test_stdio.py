"""What both servers owe their host, whatever the protocol."""

import json
import os
import pty
import random
import select
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from fetchwell.tools.stdio import MAX_RUNNING, MAX_UNANSWERED
from tests.origin import SENTENCE, drip, held, reply
from tests.support import FETCHWELL, environment, fetchwell, wait_until
from tests.tools.hosts import HANDSHAKE, Host, call, line, request

pytestmark = pytest.mark.parametrize("protocol", ["rpc", "mcp"])

OPENING = line(request("initialize", HANDSHAKE, id=0))


def test_files_as_input_and_output_and_calls_finish_at_the_end(protocol, origin, tmp_path):
    (tmp_path / "in").write_bytes(OPENING + line(call("read_url", url=origin.page())).strip())
    with (tmp_path / "in").open("rb") as stdin, (tmp_path / "out").open("wb") as stdout:
        subprocess.run([*FETCHWELL, protocol], stdin=stdin, stdout=stdout, env=environment(), check=True, timeout=120)
    assert SENTENCE in (tmp_path / "out").read_text().splitlines()[1]


def test_a_terminal(protocol):
    ours, theirs = pty.openpty()
    os.set_blocking(theirs, False)
    with subprocess.Popen([*FETCHWELL, protocol], stdin=theirs, stdout=theirs, env=environment()) as server:
        for typed, awaited in [(OPENING, b'"result"'), (line(call("status")), b"max_redirects")]:
            os.write(ours, typed)
            shown = b""
            while awaited not in shown:
                assert select.select([ours], [], [], 60)[0]
                shown += os.read(ours, 65536)
        os.write(ours, b"\x04")
        assert server.wait(60) == 0
    os.close(ours)
    os.close(theirs)


def test_calls_run_side_by_side_up_to_the_bound(protocol, origin):
    url = origin.on("/", held(release := threading.Event(), reply(SENTENCE)))
    count = MAX_RUNNING + 10
    with Host(protocol) as host:
        host.send(*(call("fetch_url", id=n, url=url, timeout_secs=120) for n in range(count)))
        wait_until(lambda: len(origin.seen) >= MAX_RUNNING)
        assert host.ask(request("tools/list", id="list"))["id"] == "list"
        assert len(origin.seen) == MAX_RUNNING
        release.set()
        assert {host.receive()["id"] for _ in range(count)} == set(range(count))


def test_more_requests_than_may_wait_are_all_answered(protocol):
    count = MAX_UNANSWERED + 200
    run = fetchwell(protocol, stdin=OPENING + b"".join(line(call("nope", id=n)) for n in range(1, count)))
    assert sorted(json.loads(answer)["id"] for answer in run.stdout.splitlines()) == list(range(count))


@pytest.mark.parametrize(("how", "status"), [("SIGTERM", 0), ("SIGINT", 130), ("SIGKILL", -9), ("hang up", 0)])
def test_it_ends_quietly_in_mid_call_and_leaves_no_worker(protocol, origin, how, status):
    def is_gone(pid):
        try:
            return "\nState:\tZ" in Path(f"/proc/{pid}/status").read_text()
        except OSError:
            return True

    with Host(protocol) as host:
        host.ask(call("read_url", url=origin.page()))
        host.send(call("read_url", id=2, url=origin.on("/", drip), timeout_secs=120))
        wait_until(lambda: origin.count("/"))
        workers = host.workers()
        assert workers
        if how == "hang up":
            host.process.stdout.close()
            host.send(call("status", id=3))
        else:
            host.process.send_signal(getattr(signal, how))
        assert host.process.wait(60) == status
        wait_until(lambda: all(map(is_gone, workers)))
        assert host.process.stderr.read() == b""


def test_damaged_lines_never_stop_it(protocol):
    rng = random.Random(3)
    values = [None, True, 1, 2.5, "", "\ud800", "status", "tools/call", "ping", [], {}, {"name": "status"}, [{}]]
    lines = []
    for _ in range(600):
        message = call("status", id=rng.randrange(50))
        holder = rng.choice([message, message["params"]])
        holder[rng.choice([*holder, "_meta", "result"])] = rng.choice(values)
        data = bytearray(line(message).strip())
        for _ in range(rng.choice([0, 0, 1, 4])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        lines.append(line(bytes(data)))
    run = fetchwell(protocol, stdin=OPENING + b"".join(lines) + line(call("status", id="last")))
    answers = [json.loads(answer) for answer in run.stdout.splitlines()]
    assert run.returncode == 0, run.stderr
    assert all(("result" in answer) != ("error" in answer) for answer in answers)
    assert any(answer["id"] == "last" and "result" in answer for answer in answers)


@pytest.mark.parametrize("text", ["a" * 3_000_000, "潮\u2028\x85" * 200_000], ids=["ascii", "other"])
def test_a_long_body_is_one_whole_line_of_ascii(protocol, origin, text):
    with Host(protocol) as host:
        url = origin.on("/", reply(text, "text/plain"))
        host.send(call("fetch_url", url=url, max_bytes=5_000_000, timeout_secs=120))
        result = json.loads(host.process.stdout.readline().decode("ascii"))["result"]
        assert result.get("structuredContent", result)["body_text"] == text
