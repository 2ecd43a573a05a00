"""PostgreSQL and Redis, each started for the tests on loopback in a temporary folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.service.harness import free_port
from tests.support import wait_until


@contextmanager
def postgres():
    """Yields a function that makes an empty database and returns its URL."""
    psycopg = pytest.importorskip("psycopg", reason="the `cluster` extra is not installed")
    found = [*filter(None, [shutil.which("initdb")]), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not found:
        pytest.skip("PostgreSQL is not installed")
    programs, port = Path(found[0]).resolve().parent, free_port()
    url = f"postgres://tests@127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder:
        how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        options = ("-D", "data", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        subprocess.run([programs / "initdb", *options], check=True, **how)

        def create():
            with suppress(psycopg.OperationalError), psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {(name := 'd' + uuid.uuid4().hex)}")
                return f"{url}/{name}"

        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen(command, **how) as server:
            try:
                yield lambda: wait_until(create)
            finally:
                server.send_signal(signal.SIGINT)


class Redis:
    def __init__(self, folder):
        pytest.importorskip("redis", reason="the `cluster` extra is not installed")
        self._program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not self._program:
            pytest.skip("neither Redis nor Valkey is installed")
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL)
        wait_until(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0
