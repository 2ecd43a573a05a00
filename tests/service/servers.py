"""PostgreSQL, PgBouncer and Redis, each started for the tests on loopback in a temporary folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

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
        how = _quietly_in(folder)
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


@contextmanager
def pgbouncer(database):
    """Yields a URL that reaches `database` in transaction mode, through two connections that take turns."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    target, port = urlsplit(database), free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\npooled = host=127.0.0.1 port={target.port} user=tests dbname={target.path[1:]}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        with subprocess.Popen([program, "pgbouncer.ini"], **_quietly_in(folder)) as server:
            try:
                wait_until(lambda: _listens(port))
                yield f"postgres://tests@127.0.0.1:{port}/pooled"
            finally:
                server.kill()


def _quietly_in(folder):
    how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if os.geteuid() == 0:  # both refuse to run as root
        shutil.chown(folder, "nobody")
        how["user"] = "nobody"
    return how


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
        wait_until(lambda: _listens(self._port))

    def stop(self):
        self.process.kill()
        self.process.wait()
