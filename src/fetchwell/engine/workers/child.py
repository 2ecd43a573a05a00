"""A worker process. It converts one job at a time under a memory cap, and ends when its pool does."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from dataclasses import replace

from fetchwell.convert import convert_or_explain
from fetchwell.core.errors import FetchError
from fetchwell.core.limits import MAX_TIMEOUT_SECS, MB, WORKER_MEMORY_BYTES
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.engine.workers.frames import HEADER, READY, frame

_RETIRE_ABOVE_BYTES = 400 * MB
WARM_UP_PAGE = "<div class=menu><a href=/>Home</a></div><h1>Ready</h1>" + "<p>This is the text of a page.</p>" * 20
"""It loads the parser before the first job, and the model, which a page with nothing to leave out would not."""

if sys.platform == "win32":

    def _set_up(niceness: int) -> None: ...
    def _die_in(seconds: int) -> None: ...
    def _peak_bytes() -> int:
        return 0

else:
    import fcntl
    import resource
    from signal import alarm as _die_in

    def _set_up(niceness: int) -> None:
        os.nice(niceness)
        with suppress(ValueError):  # a lower cap is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEMORY_BYTES, WORKER_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            with suppress(OSError):  # a whole page then fits in the pipe, and the pool is woken once for it
                fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, MB)

    def _peak_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main(niceness: int) -> None:
    _set_up(niceness)
    gc.set_threshold(50_000)  # a conversion makes many objects and few cycles
    jobs, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not corrupt the results
    convert_or_explain(Source(data=WARM_UP_PAGE), Style())
    gc.freeze()
    retire_above = _peak_bytes() + _RETIRE_ABOVE_BYTES  # the peak starts at the parent's
    with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError), results:
        results.write(READY)
        results.flush()
        while len(header := jobs.read(HEADER.size)) == HEADER.size:
            source, size, style = pickle.loads(jobs.read(*HEADER.unpack(header)))
            if size:
                source = replace(source, data=jobs.read(size))
            _die_in(MAX_TIMEOUT_SECS + 1)  # in case the pool is killed and cannot kill us
            outcome: Page | FetchError
            try:
                outcome = convert_or_explain(source, style)
            except FetchError as error:
                outcome = error
            _die_in(0)
            results.write(frame((outcome, _peak_bytes() > retire_above)))
            results.flush()
            del source, outcome


if __name__ == "__main__":
    main(int(sys.argv[1]))
