"""A real service on loopback, on a thread or in a process of its own, and callers with keys to it."""

import asyncio
import json
import re
import socket
import subprocess
import threading
import uuid
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

import httpx

from fetchwell.api.settings import Settings
from fetchwell.service.billing import usage_by_day
from fetchwell.service.database import open_database
from fetchwell.service.keys import create_key
from fetchwell.service.server import open_service
from fetchwell.service.settings import DEFAULT_MODEL, ServiceSettings
from tests.support import FETCHWELL, environment, wait_until

HTTP = httpx.Client(trust_env=False, timeout=60, limits=httpx.Limits(max_keepalive_connections=0))


class Caller:
    def __init__(self, service, name, key):
        self.service, self.name, self.key = service, name, key
        self.headers = {"Authorization": f"Bearer {key}"}

    def at(self, service):
        return Caller(service, self.name, self.key)

    def post(self, route, fields=None, headers=None, **options):
        return HTTP.post(self.service.url + route, json=fields, headers=self.headers | (headers or {}), **options)

    def fetch(self, url, model=DEFAULT_MODEL, **options):
        return self.post("/v1/tools/fetch", {"model": model, "url": url}, **options)

    def start(self, route, fields, headers="", missing=0):
        """Send a request, less its last `missing` bytes, and return the socket."""
        body = json.dumps(fields).encode()
        head = f"POST {route} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {self.key}\r\n{headers}"
        connection = self.service.connect()
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body[: len(body) - missing])
        return connection

    @property
    def billed(self):
        return sum(usage_by_day(self.service.database)[self.name].values())


class Service:
    def __init__(self, url, database):
        self.url, self.database = url, database

    def caller(self, name=None, **limits):
        name = name or uuid.uuid4().hex
        return Caller(self, name, create_key(self.database, name, **{"rate": 100_000, "concurrency": 1000} | limits))

    def get(self, route):
        return HTTP.get(self.url + route)

    def connect(self):
        return socket.create_connection(("127.0.0.1", httpx.URL(self.url).port), timeout=30)

    @property
    def under_way(self):
        return float(re.search(r"^fetchwell_pages_under_way (\S+)", self.get("/metrics").text, re.MULTILINE)[1])


@contextmanager
def on_thread(database, only=("127.0.0.1",), ocr=None, **settings):
    started = Future()

    async def main():
        engine = Settings(only=only, workers=0, browser=False, ocr=ocr)
        async with open_service(engine, ServiceSettings(database=str(database), port=0, **settings)) as service:
            started.set_result(service)
            await service.serve()

    def run():
        try:
            asyncio.run(main())
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    running = started.result(60)
    try:
        yield Service(running.url, running.database)
    finally:
        running.server.should_exit = True
        thread.join(60)


@contextmanager
def in_process(folder, database, *flags, **variables):
    """`fetchwell serve`. The Service also has its `process`, its `greeting` and a function for its `log`."""
    out, log = (folder / f"{uuid.uuid4().hex}.{name}" for name in ("out", "log"))
    command = [*FETCHWELL, "serve", "--port", "0", "--workers", "1", "--browser", "off", *map(str, flags)]
    with ExitStack() as stack:
        stdout, stderr = stack.enter_context(out.open("wb")), stack.enter_context(log.open("wb"))
        variables = environment(FETCHWELL_DATABASE=str(database or ""), **variables)
        process = stack.enter_context(subprocess.Popen(command, stdout=stdout, stderr=stderr, env=variables))
        stack.callback(process.kill)
        wait_until(lambda: out.read_text().endswith("\n") or process.poll() is not None, 120)
        assert process.poll() is None, log.read_text()
        service = Service(
            re.search(r"http://\S+", out.read_text())[0], database and stack.enter_context(open_database(str(database)))
        )
        service.process, service.greeting, service.log = process, out.read_text(), log.read_text
        yield service


def error_of(response):
    """The status and type of an error, once its form has been checked against the contract."""
    (error,) = response.json().values()
    assert response.json().keys() == {"error"} and error.keys() == {"message", "type", "code"}
    assert error["message"] and error["code"] == error["type"]
    assert_tracked(response)
    return response.status_code, error["type"]


def assert_tracked(response):
    assert re.fullmatch("[0-9a-f]{32}", response.headers["x-msh-track-id"])
    assert response.headers["x-msh-chat-id"] == f"toolgw-{response.headers['x-msh-track-id']}"


def read_to_end(connection):
    with connection, connection.makefile("rb") as stream:
        return stream.read()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
