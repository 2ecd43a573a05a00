"""One running Chromium. It can resolve no name and dial no address but those of its tabs' gateways."""

import asyncio
import math
import os
import re
import time
from collections import deque
from contextlib import ExitStack

from fetchwell.core.errors import InternalError, quoted
from fetchwell.engine.browser.certificate import new_certificate
from fetchwell.engine.browser.devtools import Crashed, DevTools, Refused
from fetchwell.engine.browser.flags import FLAGS
from fetchwell.engine.browser.rendering import Rendering
from fetchwell.engine.browser.tab import Tab
from fetchwell.engine.browser.tasks import BackgroundTasks
from fetchwell.engine.browser.traffic import Traffic
from fetchwell.engine.browser.visit import Visit
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.network import Network

_STUCK_SECS = 30
_BUSY_SECS = 0.1


class Chromium:
    def __init__(self, path: str, network: Network) -> None:
        self._network = network
        self._certificate = new_certificate()
        self._tasks = BackgroundTasks()
        self._devtools: DevTools | None = None
        self._spares: deque[asyncio.Task[Tab]] = deque()
        self._last_used = -math.inf
        self._may_launch_programs = True
        self._given_up = False
        self._launched = self._tasks.start(self._launch(path))

    @property
    def broken(self) -> bool:
        return self._given_up or bool(self._devtools and self._devtools.has_ended)

    async def render(self, request: Request, reply: Reply, call: Call) -> Rendering | None:
        """None if the tab had died before the page was put in it."""
        opening = self._spares.popleft() if self._spares else self._tasks.start(self._open_tab())
        busy = time.monotonic() - self._last_used < _BUSY_SECS
        try:
            try:
                tab = await (await asyncio.shield(opening)).if_alive()
            except (Crashed, Refused):
                return None
            try:
                visit = Visit(tab, Traffic(self._network, request, reply, call), reply)
                await visit.begin(reply.url.fragment or request.url.fragment)
                if busy:  # opening a tab slows this read, so otherwise it waits for the end
                    self._keep_spares(2)
                return await visit.finish(call)
            finally:
                await tab.cut_off()
        finally:
            self._last_used = time.monotonic()
            self._tasks.start(self._discard(opening))
            asyncio.get_running_loop().call_later(_BUSY_SECS, self._keep_spares, 1)  # a one-off program has left

    async def close(self) -> None:
        self._given_up = True
        await asyncio.wait([self._launched])
        while self._spares:
            self._tasks.start(self._discard(self._spares.pop()))
        if self._devtools:
            self._devtools.end()
            with self._killed_if_stuck():
                await self._devtools.process.close()
        await self._tasks.finish()

    async def _launch(self, path: str) -> DevTools:
        own_flags = [
            f"--ignore-certificate-errors-spki-list={self._certificate.pin}",
            f"--user-agent={self._network.user_agent}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # root cannot have one
            own_flags.append("--no-sandbox")
        try:
            self._devtools = devtools = DevTools(path, [*FLAGS, *own_flags], self._tasks)
        except OSError as error:
            self._given_up = True
            raise InternalError(_why_not_started(path, str(error))) from None
        try:
            with self._killed_if_stuck():
                await devtools.send("Browser.getVersion")
        except Crashed:
            self._given_up = True
            raise InternalError(_why_not_started(path, devtools.process.log)) from None
        return devtools

    def _keep_spares(self, count: int) -> None:
        while len(self._spares) < count and not self.broken:
            self._spares.append(self._tasks.start(self._open_tab()))

    async def _open_tab(self) -> Tab:
        tab = Tab(await self._launched, self._certificate.tls)
        try:
            with self._killed_if_stuck():
                await tab.open()
                if self._may_launch_programs:
                    await tab.use_up_external_launch()
                    self._may_launch_programs = False
        except BaseException:
            self._tasks.start(tab.close())
            raise
        return tab

    async def _discard(self, opening: asyncio.Task[Tab]) -> None:
        tab = await opening
        with self._killed_if_stuck():
            await tab.close()

    def _killed_if_stuck(self) -> ExitStack:
        stack = ExitStack()
        stack.callback(asyncio.get_running_loop().call_later(_STUCK_SECS, self._kill).cancel)
        return stack

    def _kill(self) -> None:
        self._given_up = True
        if self._devtools:
            self._devtools.process.kill()
            self._devtools.end()


def _why_not_started(path: str, log: str) -> str:
    if re.search("sandboxing failed|no usable sandbox", log, re.IGNORECASE):
        return (
            "Chromium could not start its sandbox, and pages are not run without it. "
            "Allow unprivileged user namespaces, or install the chromium-sandbox package."
        )
    last_words = log.strip().rpartition("\n")[2] or "it gave no reason"
    return f"Chromium at {quoted(path)} did not start: {quoted(last_words)}."
