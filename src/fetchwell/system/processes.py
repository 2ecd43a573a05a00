"""What our child processes have in common. Each handles hostile content, and may have to be killed."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from fetchwell.core.limits import MB

if TYPE_CHECKING:
    from asyncio.subprocess import Process

_HOME = os.path.normpath(f"{__file__}/../../..")  # pathlib would hold up the start of a command's worker
# glibc would hand one page's memory back to the kernel, and fault it in again for the next, 4 KB at a time.
_HEAP_TUNING = {
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "MALLOC_TRIM_THRESHOLD_": str(32 * MB),
    "MALLOC_MMAP_THRESHOLD_": str(8 * MB),
}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def child_environment() -> dict[str, str]:
    """Without our settings, which hold the passwords of the database, the proxy and the providers."""
    return {name: value for name, value in os.environ.items() if not _is_setting(name)}


def _is_setting(variable: str) -> bool:
    return variable.startswith("FETCHWELL_") or is_proxy_variable(variable)


def is_proxy_variable(variable: str) -> bool:
    return variable.upper().endswith("_PROXY")


def module_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable or "", "-P", "-m", module, *arguments]


def module_options() -> dict[str, Any]:
    """Popen's options for one of our modules, which must find the packages that we find."""
    # The working folder is left out: it may have changed since we were imported, to one with a stranger's files.
    entries = [entry for entry in sys.path if entry and isinstance(entry, str)]
    path = os.pathsep.join([*entries, _HOME])
    variables = _HEAP_TUNING | child_environment() | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    options: dict[str, Any] = {"env": variables}
    # Ctrl-C is for the parent, which may want to finish its calls first. A new session would do that too, but
    # Linux shares the CPU evenly among sessions, whatever their niceness.
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    else:
        options["process_group"] = 0
    return options


async def start_module(module: str, *arguments: str, stderr: int | None = None) -> "Process":
    """Run one of our modules, with pipes to it and from it."""
    from asyncio import create_subprocess_exec  # `extract` starts workers too, and has no use for asyncio

    command, pipe = module_command(module, *arguments), subprocess.PIPE
    return await create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=stderr, limit=MB, **module_options())


def kill(pid: int) -> None:
    """Unlike `Process.kill`, this never reaps a dead child behind asyncio's back."""
    with suppress(OSError):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))


async def end(process: "Process") -> None:
    if process.returncode is None:
        kill(process.pid)
    await process.communicate()  # reads its pipe to the end, which closes it
