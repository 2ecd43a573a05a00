"""Starts a worker's process. This imports little, so that a command can start one before it loads anything else."""

import sys
from contextlib import suppress
from subprocess import PIPE, Popen

from fetchwell.core.limits import PIPE_BUFFER_BYTES, WORKER_MEMORY_BYTES
from fetchwell.system import processes

HAS_RLIMIT = sys.platform == "linux"
"""Elsewhere the kernel has no such cap or ignores it, and watching the worker is the only one."""
LOAD_HTML_CONVERTER = "fetchwell.engine.workers.conversion:load_html_converter"

_ahead: dict[tuple[int, int, str], Popen[bytes]] = {}


def spawn_ahead() -> None:
    """Start a worker for pages, which the first pool that needs one takes. If none does, it ends with us."""
    kind = (0, WORKER_MEMORY_BYTES, LOAD_HTML_CONVERTER)
    with suppress(OSError):  # the pool will try again, and say why it cannot
        _ahead[kind] = spawn(*kind)


def spawn(niceness: int, memory_bytes: int, warm_up: str) -> Popen[bytes]:
    if process := _ahead.pop((niceness, memory_bytes, warm_up), None):
        return process
    arguments = (str(niceness), str(memory_bytes if HAS_RLIMIT else 0), warm_up)
    command = processes.module_command("fetchwell.engine.workers.child", *arguments)
    return Popen(command, bufsize=PIPE_BUFFER_BYTES, stdin=PIPE, stdout=PIPE, **processes.module_options())
