"""A worker process. It runs one job at a time, and ends the moment that its pool is gone."""

import gc
import os
import pickle
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO

from fetchwell.core.errors import FetchError, InternalError, TooLarge, quoted
from fetchwell.core.limits import MAX_TIMEOUT_SECS, MB, PIPE_BUFFER_BYTES
from fetchwell.engine.workers.protocol import OUT_OF_MEMORY, READY, receive, send

if sys.platform == "win32":

    def _set_up(niceness: int, rlimit: int) -> None: ...
    def _die_in(seconds: int) -> None: ...

else:
    import fcntl
    import resource
    from signal import alarm as _die_in

    def _set_up(niceness: int, rlimit: int) -> None:
        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if rlimit:
            with suppress(ValueError, OSError):  # a lower cap is in force already
                resource.setrlimit(resource.RLIMIT_DATA, (rlimit, rlimit))
        if sys.platform == "linux":
            with suppress(OSError):  # a whole page then fits in the pipe, and the pool is woken once for it
                fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, MB)


def main(niceness: int, rlimit: int, warm_up: str) -> None:
    _set_up(niceness, rlimit)
    gc.disable()  # collecting while libraries load finds nothing
    results = _private_stdout()
    jobs: SimpleQueue[tuple[bytes, bytes | None]] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    if warm_up:
        module, _, name = warm_up.partition(":")
        getattr(import_module(module), name)()
    gc.freeze()
    gc.set_threshold(50_000)  # a conversion makes many objects and few cycles
    gc.enable()
    results.write(READY)
    send(results, os.getpid())
    while True:
        send(results, (*_run(*jobs.get()), time.process_time()))


def _private_stdout() -> IO[bytes]:
    """What a library prints must neither corrupt the results nor land in the caller's terminal."""
    nowhere = os.open(os.devnull, os.O_WRONLY)  # first, or the results would take the number of a closed stderr
    results = os.fdopen(os.dup(1), "wb", PIPE_BUFFER_BYTES)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    return results


def _listen(jobs: SimpleQueue[tuple[bytes, bytes | None]]) -> None:
    """On a thread of its own, so that the pipe's end is seen in the middle of a job too."""
    try:
        while True:
            jobs.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _run(job: bytes, body: bytes | None) -> tuple[object, FetchError | None]:
    _die_in(MAX_TIMEOUT_SECS + 1)  # in case the pool is gone, and native code keeps `_listen` from running
    try:
        function, arguments = pickle.loads(job)
        return function(*arguments) if body is None else function(body, *arguments), None
    except FetchError as error:
        return None, error.with_traceback(None)
    except MemoryError:
        return None, TooLarge(OUT_OF_MEMORY)
    except BaseException as error:  # noqa: BLE001 (a panic in Rust is no Exception)
        cause = quoted(f"{type(error).__name__}: {error}")
        return None, InternalError(f"fetchwell failed on this content: {cause}. Please report it.")
    finally:
        _die_in(0)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
