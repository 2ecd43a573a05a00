"""A Chromium process and the pair of pipes that carry its DevTools messages. It ends when they close.

Unlike a debugging port, the pipes are open to no other program. Threads serve them, since on Windows asyncio cannot.
"""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from fetchwell.core.limits import MB
from fetchwell.system import processes

Message = dict[str, Any]

# Chromium wants the pipes as descriptors 3 and 4, which Popen cannot arrange. The shell also outlives a program that
# is killed, and so can remove the profile. Its own remarks stay out of the log.
_SHELL = """
profile=$1; shift; exec 5>&2 2>/dev/null
(exec "$@" 3<&0 4>&1 </dev/null >&5 2>&5 5>&-)
rm -rf -- "$profile"
"""


class Process:
    def __init__(self, path: str, flags: Sequence[str], receive: Callable[[Message | None], None]) -> None:
        """`receive` is called on the event loop with each message, and with None once Chromium has gone."""
        self._loop = asyncio.get_running_loop()
        self._receive = receive
        self._profile = tempfile.mkdtemp(prefix="fetchwell-")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._write, args=(our_output,), name="fetchwell-browser", daemon=True).start()
        threading.Thread(target=self._read, args=(our_input,), name="fetchwell-browser", daemon=True).start()
        try:
            self._process = _start([path, *flags], self._profile, its_input, its_output, self._log)
        except OSError:
            self._outbox.put(b"")
            self._clean_up()
            raise
        finally:
            os.close(its_input)
            os.close(its_output)

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def send(self, message: Message) -> None:
        self._outbox.put(json.dumps(message).encode() + b"\0")

    def kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    async def close(self) -> None:
        self.send({"id": 0, "method": "Browser.close"})  # a forked child may hold the pipes open
        self._outbox.put(b"")
        while self._process.poll() is None:  # noqa: ASYNC110 (as the program exits, no thread can be started to wait)
            await asyncio.sleep(0.01)
        self._clean_up()

    def _clean_up(self) -> None:
        self._log.close()
        shutil.rmtree(self._profile, ignore_errors=True)

    def _write(self, descriptor: int) -> None:
        with suppress(OSError), os.fdopen(descriptor, "wb") as pipe:
            while data := self._outbox.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, descriptor: int) -> None:
        unfinished = bytearray()
        with os.fdopen(descriptor, "rb", buffering=0) as pipe, suppress(RuntimeError):  # the loop may close first
            try:
                while data := pipe.read(MB):
                    unfinished += data
                    if b"\0" in data:
                        *messages, unfinished = unfinished.split(b"\0")
                        for message in messages:
                            self._loop.call_soon_threadsafe(self._receive, json.loads(message.decode(errors="replace")))
            finally:
                self._loop.call_soon_threadsafe(self._receive, None)


def _start(
    command: list[str], profile: str, its_input: int, its_output: int, log: IO[bytes]
) -> subprocess.Popen[bytes]:
    command = [*command, f"--user-data-dir={profile}", "--remote-debugging-pipe"]
    environment = processes.child_environment()
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(its_input), msvcrt.get_osfhandle(its_output)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=environment,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
    shell = ["/bin/sh", "-c", _SHELL, "sh", profile]
    return subprocess.Popen(
        shell + command, stdin=its_input, stdout=its_output, stderr=log, env=environment, process_group=0
    )
