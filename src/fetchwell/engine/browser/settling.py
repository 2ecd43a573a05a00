"""When a page is ready to be read: nothing that it has started is likely to add to its text."""

import math
from dataclasses import dataclass

CALM_SECS = 0.02
"""Covers the work that cannot be watched, such as a framework's own scheduler."""
BARE_CALM_SECS = 0.75
TIMER_PATIENCE_SECS = 1.5
PATIENCE_SECS = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation:
    """One look at a page."""

    text: float
    """A digest of the text."""
    wording: float
    """The same with numbers left out, so that a clock is not news."""
    bare: bool
    """There is next to no text, or it says that the page is loading."""
    loading: bool
    """The page waits for the network."""
    wakes_in: float = math.inf
    """Seconds until its next timer. 0 when a worker, a socket or an animation may act at any moment."""
    fills_in: float = math.inf
    """Seconds until its next one-off timer, if it has so little text that this may be what brings the content."""


class Settling:
    def __init__(self, now: float, wait_secs: float = 0) -> None:
        """`wait_secs` is how much longer the caller wants to wait, from when the page first settles."""
        self._wait_secs = wait_secs
        self._ready_at = math.inf
        self._wordings: set[float] = set()  # a carousel's second round is not news either
        self._text: float | None = None
        self._news_at = self._loading_at = now
        self._calm_since: float | None = None

    def is_settled(self, look: Observation, now: float) -> bool:
        if is_still := self._is_still(look, now):
            self._ready_at = min(self._ready_at, now + self._wait_secs)
        return is_still and now >= self._ready_at

    def _is_still(self, look: Observation, now: float) -> bool:
        if look.wording not in self._wordings:
            self._wordings.add(look.wording)
            self._news_at = now
        if look.loading:
            self._loading_at = now
        if not look.bare and now - self._news_at >= PATIENCE_SECS:
            return True

        waited = now - max(self._news_at, self._loading_at)
        patience = PATIENCE_SECS if look.bare or waited + look.fills_in <= PATIENCE_SECS else TIMER_PATIENCE_SECS
        changed, self._text = look.text != self._text, look.text
        if waited >= patience:
            return True
        if look.loading or waited + look.wakes_in <= patience:
            self._calm_since = None
        elif changed or self._calm_since is None:
            self._calm_since = now
        return self._calm_since is not None and now - self._calm_since >= (BARE_CALM_SECS if look.bare else CALM_SECS)
