"""A circuit breaker for each origin. Once its time is up, an open one lets exactly one probe through."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache

from fetchwell.core.errors import CircuitOpen
from fetchwell.core.limits import BREAKER_FAILURES, BREAKER_OPEN_SECS

MAX_CIRCUITS = 10_000

Circuit = tuple[str, str]
"""The caller and the origin: one caller's failures do not shut another out."""


@dataclass(slots=True)
class _Streak:
    failures: int = 0
    open_until: float = 0
    probing: bool = False


class Breakers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._streaks: LRUCache[Circuit, _Streak] = LRUCache(MAX_CIRCUITS)  # healthy origins take no room

    def admit(self, circuit: Circuit) -> bool:
        """Raise CircuitOpen, or say whether this call is the probe. `record` must follow."""
        streak = self._streaks.get(circuit)
        if streak is None or streak.failures < BREAKER_FAILURES:
            return False
        wait = streak.open_until - self._clock()
        if wait > 0 or streak.probing:
            raise CircuitOpen(
                f"{circuit[1]} failed {streak.failures} calls in a row, so calls to it are paused. "
                f"Try again in {max(1, math.ceil(wait))} s."
            )
        streak.probing = True
        return True

    def record(self, circuit: Circuit, *, healthy: bool | None, probe: bool) -> None:
        """`healthy` is None when the call told nothing about the origin."""
        if healthy:
            self._streaks.pop(circuit, None)
            return
        if probe and circuit in self._streaks:
            self._streaks[circuit].probing = False
        if healthy is False:
            streak = self._streaks.setdefault(circuit, _Streak())
            streak.failures += 1
            streak.open_until = self._clock() + BREAKER_OPEN_SECS
