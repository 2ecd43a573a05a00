"""An offset means something only in the copy of a page that it came from, so a continuation is given that copy.

Copies are large and short-lived. What each one looked like is remembered for longer, so that a change can be reported.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from fetchwell.core.limits import COPIES_BYTES, COPY_SECS, MB
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice

PAGE_CHANGED = "page_changed"

_HISTORY_SECS = 86_400
_HISTORIES_BYTES = 16 * MB
_MAX_OFFSETS = 10_000

_AGAIN = "For the page as it is now, start again without {start_index}."
_SUPERSEDED = Notice(PAGE_CHANGED, "The page has changed. This goes on with the earlier copy.", _AGAIN)
_CHANGED = Notice(
    PAGE_CHANGED, "The page has changed since that offset was given, so text may be skipped or repeated.", _AGAIN
)
_UNKNOWN = Notice(
    "no_earlier_copy",
    "No earlier copy of the page is held. If it changed after that offset was given, text may be skipped or repeated.",
)


class Copy(NamedTuple):
    page: Page
    redirect_fragment: str
    """The fragment that a redirect led to, if one did."""

    @property
    def version(self) -> int:
        return self.page.progress.checksum if self.page.progress else hash(self.page.markdown)


@dataclass(slots=True)
class _History:
    latest: int
    by_offset: dict[int, int] = field(default_factory=dict)
    """The version that last gave out each offset."""

    def version_of(self, offset: int) -> int:
        return self.by_offset.get(offset, self.latest)


class Copies:
    """A `key` names all that decides a page's Markdown, apart from the URL's fragment."""

    def __init__(self) -> None:
        self._copies: TTLCache[Hashable, Copy] = TTLCache(COPIES_BYTES, COPY_SECS, getsizeof=lambda it: it.page.weight)
        self._histories: TTLCache[Hashable, _History] = TTLCache(
            _HISTORIES_BYTES, _HISTORY_SECS, getsizeof=lambda history: 1024 + 100 * len(history.by_offset)
        )

    def pinned(self, key: Hashable, fragment: str, offset: int) -> Copy | None:
        history = self._history(key, fragment)
        return self._copies.get((key, history.version_of(offset))) if history else None

    def warning(self, key: Hashable, fragment: str, offset: int, copy: Copy) -> Notice | None:
        """What a caller must know who goes on at `offset` in `copy`."""
        if not (history := self._history(key, fragment)):
            return _UNKNOWN
        if copy.version != history.version_of(offset):
            return _CHANGED
        return _SUPERSEDED if copy.version != history.latest else None

    def keep(
        self, key: Hashable, fragment: str, copy: Copy, offsets: Iterable[int], *, is_latest: bool, is_secret: bool
    ) -> None:
        """Note that `offsets` were given out. Of a page that is secret, only the version is kept."""
        place = (key, fragment if copy.page.rendered else None)  # only scripts see the fragment
        history = self._histories.get(place) or _History(copy.version)
        if is_latest:
            history.latest = copy.version
        history.by_offset.update(dict.fromkeys(offsets, copy.version))
        if len(history.by_offset) > _MAX_OFFSETS:
            history.by_offset = dict(list(history.by_offset.items())[-_MAX_OFFSETS:])
        self._histories[place] = history
        if (held := self._copies.get((key, copy.version))) and held.page.rest and not copy.page.rest:
            copy = held  # an offset may have been given in a section that was left out
        if not is_secret and copy.page.weight <= COPIES_BYTES:
            self._copies[key, copy.version] = copy

    def _history(self, key: Hashable, fragment: str) -> _History | None:
        return self._histories.get((key, fragment)) or self._histories.get((key, None))
