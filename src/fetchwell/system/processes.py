"""What our child processes have in common. Each handles hostile content, and may have to be killed."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from fetchwell.core.limits import MB


def child_environment() -> dict[str, str]:
    """Without our settings, which hold the passwords of the database, the proxy and the providers."""
    return {name: value for name, value in os.environ.items() if not name.startswith("FETCHWELL_")}


async def start_module(module: str, *arguments: str, stderr: int | None = None) -> Process:
    """Run one of our modules, with pipes to it and from it."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=stderr,
        limit=MB,
        env=child_environment() | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C is for the parent, which may want to finish its calls first. A new session would do that too, but
        # Linux shares the CPU evenly among sessions, whatever their niceness.
        process_group=None if sys.platform == "win32" else 0,
    )


def kill(pid: int) -> None:
    """Unlike `Process.kill`, this never reaps a dead child behind asyncio's back."""
    with suppress(OSError):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))


async def end(process: Process) -> None:
    if process.returncode is None:
        kill(process.pid)
    await process.communicate()  # reads its pipe to the end, which closes it
