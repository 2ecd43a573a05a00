"""Real proxies on loopback."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from tests.support import wait_until


@dataclass
class RunningProxy:
    url: str
    log_file: Path

    def carried(self, target):
        return wait_until(lambda: target in self.log_file.read_text())


def _listens(process):
    with suppress(psutil.Error):
        return any(it.status == psutil.CONN_LISTEN for it in psutil.Process(process.pid).net_connections())


@contextmanager
def running_proxy(folder, scheme, login=None, config=""):
    """tinyproxy ("http") or microsocks ("socks5"). Both dial from 127.0.0.1, so neither can leave loopback."""
    program = "tinyproxy" if scheme == "http" else "microsocks"
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    if scheme == "http":
        config += "\nBasicAuth {} {}".format(*login) if login else ""
        file = folder / f"{port}.conf"
        file.write_text(f"Port {port}\nListen 127.0.0.1\nBind 127.0.0.1\nLogLevel Connect\nTimeout 60\n{config}\n")
        arguments = ["-d", "-c", file]
    else:
        arguments = ["-i", "127.0.0.1", "-b", "127.0.0.1", "-p", str(port)]
        arguments += ["-u", login[0], "-P", login[1]] if login else []
    log_file = folder / f"{port}.log"
    with log_file.open("w") as log, subprocess.Popen([program, *arguments], stdout=log, stderr=log) as process:
        try:
            wait_until(lambda: _listens(process))
            yield RunningProxy(f"{scheme}://127.0.0.1:{port}", log_file)
        finally:
            process.kill()


@pytest.fixture
def start_proxy(tmp_path):
    with ExitStack() as stack:
        yield lambda *kind, **how: stack.enter_context(running_proxy(tmp_path, *kind, **how))
