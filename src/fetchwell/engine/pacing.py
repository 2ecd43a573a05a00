"""How fast one host is asked. The pace drops when the host says that it is too fast, and creeps back up."""

import asyncio
import time

_FIRST_GAP_SECS, _MAX_GAP_SECS = 0.02, 10
_SLOWER, _FASTER = 1.5, 0.995
_FIRST_PAUSE_SECS = 0.25
# The pauses double, and together outlast a limit that is counted by the minute.
_MAX_PAUSES = 8
_MAX_ASKED_PAUSE_SECS = 300


class Pace:
    def __init__(self) -> None:
        self._gap = 0.0
        self._last_start = self._paused_at = self._paused_until = -float("inf")
        self._pauses = 0
        self._turn = asyncio.Lock()

    async def wait(self, least_gap: float) -> float:
        """Wait until a request may start, and return that time."""
        async with self._turn:
            due = max(self._last_start + max(self._gap, least_gap), self._paused_until)
            while due > time.monotonic():
                await asyncio.sleep(due - time.monotonic())
                due = self._paused_until  # a 429 may have come meanwhile
            self._last_start = time.monotonic()
            return self._last_start

    def accepted(self) -> None:
        self._pauses = 0
        self._gap *= _FASTER

    def refused(self, started: float, retry_after: float | None) -> bool:
        """Slow down after a 429, and say whether to ask again."""
        if self._pauses >= _MAX_PAUSES or (retry_after or 0) > _MAX_ASKED_PAUSE_SECS:
            self._gap = 0  # waiting has not helped, so the rest may as well fail quickly
            return False
        if started > self._paused_at:  # requests that were under way together tell us only one thing
            self._paused_at = time.monotonic()
            self._paused_until = self._paused_at + max(retry_after or 0, _FIRST_PAUSE_SECS * 2**self._pauses)
            self._gap = min(max(self._gap * _SLOWER, _FIRST_GAP_SECS), _MAX_GAP_SECS)
            self._pauses += 1
        return True
