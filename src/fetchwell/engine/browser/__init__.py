"""Optional rendering. The browser reaches the network only through `net`, and its code loads on first use."""

import asyncio
from typing import TYPE_CHECKING

from fetchwell.core import limits
from fetchwell.core.errors import InternalError
from fetchwell.engine.browser.finding import NoBrowser, find_chromium
from fetchwell.engine.browser.rendering import Rendering
from fetchwell.engine.browser.tasks import BackgroundTasks
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.network import Network

if TYPE_CHECKING:
    from fetchwell.engine.browser.chromium import Chromium

_TRIES = 4  # after an unnoticed crash: the spare tabs, a new tab, and then a new Chromium


class Browser:
    """Keeps one Chromium warm while it is in use, and replaces one that breaks."""

    def __init__(self, network: Network, setting: str | bool) -> None:
        """`setting` is True to look for Chromium, False for no browser, or Chromium's path."""
        self._network = network
        self._setting = setting
        self._chromium: Chromium | None = None
        self._tabs = asyncio.Semaphore(limits.MAX_OPEN_PAGES)
        self._renders = 0
        self._idle: asyncio.TimerHandle | None = None
        self._closing = BackgroundTasks()

    def find(self) -> str | None:
        """The Chromium that would be used, if there is one."""
        try:
            return find_chromium(self._setting)
        except NoBrowser:
            return None

    async def render(self, request: Request, reply: Reply, call: Call) -> Rendering:
        """Run the scripts of `reply`, the page that `request` led to."""
        self._renders += 1
        if self._idle:
            self._idle.cancel()
        try:
            async with self._tabs:
                for _ in range(_TRIES):
                    if rendering := await self._running().render(request, reply, call):
                        return rendering
                raise InternalError("Chromium started, but could not open a page. Check that it runs on this machine.")
        finally:
            self._renders -= 1
            if self._chromium and not self._renders:
                self._idle = asyncio.get_running_loop().call_later(limits.BROWSER_IDLE_SECS, self._retire)

    async def close(self) -> None:
        self._setting = False  # for a read that still waits for a tab
        self._retire()
        await self._closing.finish()

    def _running(self) -> "Chromium":
        if self._chromium is None or self._chromium.broken:
            self._retire()
            path = find_chromium(self._setting)
            from fetchwell.engine.browser.chromium import Chromium

            self._chromium = Chromium(path, self._network)
        return self._chromium

    def _retire(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._chromium:
            self._closing.start(self._chromium.close())
            self._chromium = None
