"""How long things take."""

import inspect
import time
from collections.abc import Callable
from statistics import median

_BUDGET_SECS = 1


async def median_ms(call: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """The median of the calls that fit in a second, three at least, after a warm-up. One slow call stands alone."""
    times: list[float] = []
    while len(times) < 4 or sum(times[1:]) < _BUDGET_SECS:
        start = clock()
        if inspect.isawaitable(result := call()):
            await result
        times.append(clock() - start)
        if times[-1] > 3 * _BUDGET_SECS:
            return 1000 * times[-1]
    return 1000 * median(times[1:])
