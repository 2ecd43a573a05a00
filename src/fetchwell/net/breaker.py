"""A circuit breaker for each origin. Once its time is up, an open one lets exactly one probe through.

A timeout says nothing of a call that allows more time, so it does not count against one.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from fetchwell.core.errors import CircuitOpen
from fetchwell.core.limits import BREAKER_FAILURES, BREAKER_OPEN_SECS

MAX_CIRCUITS = 10_000

Circuit = tuple[str, str]
"""The caller and the origin: one caller's failures do not shut another out."""


@dataclass(slots=True)
class _Streak:
    failures: deque[float] = field(default_factory=lambda: deque(maxlen=BREAKER_FAILURES))
    """For each of the latest, the time that it was allowed if it timed out, and infinity otherwise."""
    open_until: float = 0
    probing: bool = False


class Breakers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._streaks: LRUCache[Circuit, _Streak] = LRUCache(MAX_CIRCUITS)  # healthy origins take no room

    def admit(self, circuit: Circuit, timeout_secs: float = 0) -> bool:
        """Raise CircuitOpen, or say whether this call is the probe. `record` must follow."""
        streak = self._streaks.get(circuit)
        if streak is None or len(streak.failures) < BREAKER_FAILURES or timeout_secs > min(streak.failures):
            return False
        wait = streak.open_until - self._clock()
        if wait > 0 or streak.probing:
            raise CircuitOpen(
                f"{circuit[1]} failed {BREAKER_FAILURES} calls in a row, so calls to it are paused. "
                f"Try again in {max(1, math.ceil(wait))} s."
            )
        streak.probing = True
        return True

    def record(self, circuit: Circuit, *, healthy: bool | None, probe: bool, timed_out_after: float = math.inf) -> None:
        """`healthy` is None when the call told nothing about the origin."""
        if healthy:
            self._streaks.pop(circuit, None)
            return
        if probe and circuit in self._streaks:
            self._streaks[circuit].probing = False
        if healthy is False:
            streak = self._streaks.setdefault(circuit, _Streak())
            streak.failures.append(timed_out_after)
            streak.open_until = self._clock() + BREAKER_OPEN_SECS
