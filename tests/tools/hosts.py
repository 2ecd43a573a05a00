"""A host's side of a tool server's pipes."""

import json
import subprocess
from pathlib import Path

from tests.support import FETCHWELL, environment

HANDSHAKE = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method} | ({} if params is None else {"params": params})


def call(name, id=1, **arguments):
    return request("tools/call", {"name": name, "arguments": arguments}, id)


def text_of(answer):
    return answer["result"]["content"][0]["text"]


def line(message):
    return (message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n"


class Host:
    def __init__(self, protocol, *flags, **variables):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*FETCHWELL, protocol, "--workers", "1", *map(str, flags)]
        self.process = subprocess.Popen(command, env=environment(**variables), **pipes)
        if protocol == "mcp":
            self.ask(request("initialize", HANDSHAKE))
            self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def send(self, *messages):
        self.process.stdin.write(b"".join(map(line, messages)))
        self.process.stdin.flush()

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, message):
        self.send(message)
        return self.receive()

    def workers(self):
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for children in tasks for pid in children.read_text().split()]

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        with self.process:
            self.process.terminate()
