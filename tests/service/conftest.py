import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.origin import article, held, reply
from tests.service import servers
from tests.service.harness import on_thread
from tests.support import wait_until


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with on_thread(tmp_path_factory.mktemp("service") / "service.db") as running:
        yield running


@pytest.fixture
def caller(service):
    return service.caller()


@pytest.fixture
def start_service(tmp_path):
    """Starts a service with settings of the test's own."""
    with ExitStack() as stack:
        yield lambda database=tmp_path / "service.db", **settings: stack.enter_context(on_thread(database, **settings))


@pytest.fixture(scope="session")
def new_postgres_database():
    with servers.postgres() as create:
        yield create


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return str(tmp_path / "db") if request.param == "sqlite" else request.getfixturevalue("new_postgres_database")()


@pytest.fixture
def logged(capsys):
    """Waits for the line with these fields in the log of a service on a thread."""
    lines = []

    def find(**fields):
        lines.extend(json.loads(line) for line in capsys.readouterr().err.splitlines() if line.startswith("{"))
        return next((line for line in lines if fields.items() <= line.items()), None)

    return lambda **fields: wait_until(lambda: find(**fields))


class Stalled:
    """Calls that the origin holds until `finish`."""

    def __init__(self, origin, threads):
        self._origin, self._threads = origin, threads
        self.release = threading.Event()
        self.url = origin.on("/held", held(self.release, reply(article())))
        self.calls = []

    def add(self, caller):
        path = f"/held?{len(self.calls)}"
        self.calls.append(self._threads.submit(caller.fetch, self._origin.url + path))
        wait_until(lambda: self._origin.count(path) or self.calls[-1].done())
        assert not self.calls[-1].done(), self.calls[-1].result().text

    def finish(self):
        self.release.set()
        return [call.result().status_code for call in self.calls]


@pytest.fixture
def stalled(origin):
    with ThreadPoolExecutor(16) as threads:
        calls = Stalled(origin, threads)
        yield calls
        calls.release.set()
