"""How fast one host is asked. The pace drops when the host says that it is too fast, and creeps back up."""

import asyncio
import time

_FIRST_GAP_SECS, _MAX_GAP_SECS = 0.02, 10
_SLOWER, _FASTER = 1.5, 0.995
_FIRST_PAUSE_SECS = 0.25


class Pace:
    def __init__(self, patience_secs: float) -> None:
        self._patience_secs = patience_secs
        self._gap = 0.0
        self._last_start = self._paused_at = self._paused_until = -float("inf")
        self._paused_secs = 0.0
        """Since the host last accepted a request. Each pause doubles it."""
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
        self._paused_secs = 0
        self._gap *= _FASTER

    def refused(self, started: float, retry_after: float | None) -> bool:
        """Slow down after a 429, and say whether to ask again."""
        if started <= self._paused_at:  # requests that were under way together tell us only one thing
            return True
        pause = max(retry_after or 0, self._paused_secs, _FIRST_PAUSE_SECS)
        if self._paused_secs + pause > self._patience_secs:
            self._gap = 0  # waiting has not helped, so the rest may as well fail quickly
            return False
        self._paused_at = time.monotonic()
        self._paused_until = self._paused_at + pause
        self._paused_secs += pause
        self._gap = min(max(self._gap * _SLOWER, _FIRST_GAP_SECS), _MAX_GAP_SECS)
        return True
