"""One worker process, as its pool sees it. `start`, `run` and `end` block, and belong to one thread."""

import math
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import Popen
from typing import IO, Any, TypeVar

from fetchwell.core.errors import FetchError, InternalError, TooLarge
from fetchwell.engine.workers.jobs import Lane
from fetchwell.engine.workers.protocol import OUT_OF_MEMORY, READY, Stream, receive_message, send
from fetchwell.engine.workers.spawning import spawn
from fetchwell.system.forks import no_fork

T = TypeVar("T")

_CRASHED = "The converter crashed on this content. Look for another copy."
_WAY_OUT = "Try again, or set workers to 0 to convert in this process."


class Worker:
    _jobs: IO[bytes]
    _results: IO[bytes]

    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.cpu_secs = 0.0
        self.peak_bytes = 0
        self.kill_at = math.inf
        self._killed = False
        self._process: Popen[bytes] | None = None
        self._pid = 0

    @property
    def is_fit(self) -> bool:
        """Whether it may take another job."""
        alive = self._process is not None and self._process.poll() is None
        return alive and not self._killed and self.peak_bytes <= self.lane.retire_bytes

    def start(self) -> None:
        try:
            self._spawn()
        except OSError as error:
            raise InternalError(f"Could not start a conversion worker: {error.strerror}. {_WAY_OUT}") from None
        try:
            if self._killed or not any(line.endswith(READY) for line in self._results):  # Python may print first
                raise EOFError
            self._pid = receive_message(self._results)  # on Windows, what we started may be only a launcher
        except (EOFError, OSError):
            raise InternalError(f"A conversion worker failed as it started. {_WAY_OUT}") from None

    def run(self, function: Callable[..., T], arguments: tuple[object, ...], body: Stream | None = None) -> T:
        result: T
        try:
            send(self._jobs, (function, arguments), body)
            result, error, self.cpu_secs = receive_message(self._results)
        except (EOFError, OSError):
            raise self._cause_of_death() from None
        except BaseException:
            self.kill()  # it may be in the middle of a message
            raise
        if error:
            raise error
        return result

    def watch(self) -> None:
        """Note what it has used, and kill it if that is too much memory."""
        with no_fork:
            import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self._pid)
            self.peak_bytes = max(self.peak_bytes, process.memory_info().rss)
            self.cpu_secs = max(self.cpu_secs, sum(process.cpu_times()[:2]))
        if self.peak_bytes > self.lane.memory_bytes:
            self.kill()

    def kill(self) -> None:
        self._killed = True
        if self._process:
            self._process.kill()

    def end(self) -> None:
        self.kill()
        if self._process:
            self._process.wait()
            with no_fork:
                self._close_pipes()

    def disown(self) -> None:
        """After a fork. The process is still the parent's, and must see its pipe close when the parent ends."""
        if self._process:
            self._process.returncode = 0
            self._close_pipes()

    def _spawn(self) -> None:
        if sys.platform != "win32":  # a write to a dead worker must not kill a caller who has restored this signal
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
        with no_fork:  # a fork would keep the other ends of the pipes open
            process = spawn(self.lane.niceness, self.lane.memory_bytes, self.lane.warm_up)
            assert process.stdin and process.stdout
            self._jobs, self._results, self._process = process.stdin, process.stdout, process

    def _close_pipes(self) -> None:
        pipes: tuple[Any, ...] = self._jobs, self._results
        for pipe in pipes:
            pipe.raw.close()  # beneath the buffer, which would take its lock and send what it holds

    def _cause_of_death(self) -> FetchError:
        assert self._process
        self.end()
        # Native code aborts when it is refused memory. Close to the cap, any other death has the same cause.
        if self._process.returncode == -signal.SIGABRT or self.peak_bytes > self.lane.memory_bytes / 2:
            return TooLarge(OUT_OF_MEMORY)
        return InternalError(_CRASHED)
