"""One running Chromium. It can resolve no name and dial no address but those of its tabs' gateways."""

import asyncio
import math
import os
import re
import time
from collections import deque
from contextlib import ExitStack, suppress

from playwright.async_api import Browser, Error, Playwright, async_playwright

from fetchwell.core.errors import InternalError, quoted
from fetchwell.core.limits import MB, RENDER_HEAP_BYTES
from fetchwell.engine.browser import gateway
from fetchwell.engine.browser.certificate import new_certificate
from fetchwell.engine.browser.devtools import Crashed, DevTools, Refused
from fetchwell.engine.browser.rendering import Rendering
from fetchwell.engine.browser.tab import Tab
from fetchwell.engine.browser.tasks import BackgroundTasks
from fetchwell.engine.browser.traffic import Traffic
from fetchwell.engine.browser.visit import Visit
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.network import Network
from fetchwell.system import processes

_STUCK_SECS = 30
_BUSY_SECS = 0.1
_PING_SECS = 1
# This list replaces Playwright's, since Chromium reads only the last --disable-features.
_FEATURES_OFF = (
    # They call home, or announce us on the local network.
    "AimEnabled",
    "AutofillServerCommunication",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
    "WebRtcHideLocalIpsWithMdns",
    # They load pages other than the one asked for.
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "Prerender2",
    # They start processes that a page used once never needs, which doubles the cost of opening it.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    # Playwright relies on their absence.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
)
_FLAGS = (
    f"--host-resolver-rules=MAP {gateway.HOST} 127.0.0.1, MAP * ~NOTFOUND",  # * takes in literal addresses too
    "--proxy-server=http://nowhere.invalid",  # for all that is not a tab
    "--proxy-bypass-list=<-loopback>",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # the headless shell's name for it
    "--block-new-web-contents",  # the headless shell has no pop-up blocker
    "--disable-remote-fonts",
    "--window-size=1,1",
    "--disable-gpu",
    "--disable-software-rasterizer",
    f"--js-flags=--max-old-space-size={RENDER_HEAP_BYTES // MB}",
    f"--disable-features={','.join(_FEATURES_OFF)}",
)


class Chromium:
    def __init__(self, path: str, network: Network) -> None:
        self._network = network
        self._certificate = new_certificate()
        self._tasks = BackgroundTasks()
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._devtools: DevTools | None = None
        self._pid: int | None = None
        self._spares: deque[asyncio.Task[Tab]] = deque()
        self._last_used = -math.inf
        self._may_launch_programs = True
        self._exited = asyncio.Event()
        self.broken = False
        self._launched = self._tasks.start(self._launch(path))

    async def render(self, request: Request, reply: Reply, call: Call) -> Rendering | None:
        """None if the tab had died before the page was put in it."""
        opening = self._spares.popleft() if self._spares else self._tasks.start(self._open_tab())
        busy = time.monotonic() - self._last_used < _BUSY_SECS
        try:
            try:
                tab = await (await asyncio.shield(opening)).if_alive()
            except (Crashed, Refused):
                await self._ping()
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
        self.broken = True
        await asyncio.wait([self._launched])
        while self._spares:
            self._tasks.start(self._discard(self._spares.pop()))
        if self._browser:
            with self._killed_if_stuck(), suppress(Error):
                await self._browser.close()
        self._note_exit()
        await self._tasks.finish()
        if self._playwright:
            await self._playwright.stop()

    async def _launch(self, path: str) -> DevTools:
        own_flags = (
            f"--ignore-certificate-errors-spki-list={self._certificate.pin}",
            f"--user-agent={self._network.user_agent}",
        )
        try:
            self._playwright = await async_playwright().start()
            self._browser = await self._playwright.chromium.launch(
                executable_path=path,
                args=_FLAGS + own_flags,
                ignore_default_args=["--disable-popup-blocking", "--disable-ipc-flooding-protection"],
                chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),  # root cannot have one
                env={**processes.child_environment()},
                handle_sigint=False,
                timeout=_STUCK_SECS * 1000,
            )
            self._devtools = devtools = DevTools(await self._browser.new_browser_cdp_session(), self._tasks)
            self._browser.on("disconnected", lambda _: self._note_exit())
            running = (await devtools.send("SystemInfo.getProcessInfo"))["processInfo"]
            self._pid = next(process["id"] for process in running if process["type"] == "browser")
        except (Error, Crashed, OSError) as error:
            self.broken = True
            raise InternalError(_why_not_started(path, str(error))) from None
        self._tasks.start(self._watch_driver())
        return devtools

    async def _watch_driver(self) -> None:
        """Playwright's driver carries every command. If it dies no event says so, and their answers never come."""
        while not self._exited.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._exited.wait(), _PING_SECS)
            await self._ping()

    async def _ping(self) -> None:
        if self._devtools:
            try:
                await self._devtools.send("Browser.getVersion")
            except Crashed:
                self._kill()
                self._note_exit()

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

    def _note_exit(self) -> None:
        if self._devtools:
            self._devtools.note_exit()
        self.broken, self._pid, self._devtools = True, None, None
        self._exited.set()

    def _kill(self) -> None:
        self.broken = True
        if self._pid:
            processes.kill(self._pid)


def _why_not_started(path: str, log: str) -> str:
    if re.search("sandboxing failed|no usable sandbox", log, re.IGNORECASE):
        return (
            "Chromium could not start its sandbox, and pages are not run without it. "
            "Allow unprivileged user namespaces, or install the chromium-sandbox package."
        )
    complaints = re.findall(r"\[err\] (.*)", log)
    return f"Chromium at {quoted(path)} did not start: {quoted(complaints[-1] if complaints else log)}."
