"""One page in a context of its own, with a gateway of its own. It serves one read and is thrown away."""

import asyncio
import ssl
from importlib.resources import files
from typing import Self

from aiohttp import web

from fetchwell.core.errors import InternalError
from fetchwell.engine.browser import gateway
from fetchwell.engine.browser.devtools import DevTools, Session
from fetchwell.engine.browser.traffic import Traffic

_WATCH = files(__package__).joinpath("watch.js").read_text("utf-8")
# Tall, so that what a page loads on scrolling into view is loaded. None of it is drawn.
_VIEWPORT = {"width": 1280, "height": 10_000, "screenWidth": 1920, "screenHeight": 1080, "deviceScaleFactor": 1}
_WINDOW = {"newWindow": True, "background": True, "windowState": "minimized"}


class Tab:
    def __init__(self, devtools: DevTools, tls: ssl.SSLContext) -> None:
        self.traffic: Traffic | None = None
        """Until it is set, the gateway lets nothing out."""
        self._devtools = devtools
        self._gateway = gateway.BrowserGateway(self._answer, tls)
        self._context: str | None = None
        self._signed_in = False
        self.session: Session
        self.frame_id: str

    async def open(self) -> None:
        send = self._devtools.send
        proxy = await self._gateway.start()
        made = await send("Target.createBrowserContext", proxyServer=proxy, proxyBypassList="<-loopback>")
        self._context = context = made["browserContextId"]
        _, target = await asyncio.gather(
            send("Browser.setDownloadBehavior", browserContextId=context, behavior="deny"),
            send("Target.createTarget", browserContextId=context, url="about:blank", **_WINDOW),
        )
        self.frame_id = target["targetId"]
        self.session = page = await self._devtools.attach(self.frame_id)
        page.handlers["Page.javascriptDialogOpening"] = lambda dialog: page.tell(
            "Page.handleJavaScriptDialog", accept=dialog["type"] == "beforeunload"
        )
        await asyncio.gather(
            page.send("Emulation.setFocusEmulationEnabled", enabled=True),
            page.send("Emulation.setDeviceMetricsOverride", **_VIEWPORT, mobile=False, dontSetVisibleSize=True),
            page.send("Page.enable"),
            page.send("Page.addScriptToEvaluateOnNewDocument", source=_WATCH),
            self._sign_in(),
        )
        await page.send("Network.enable", maxTotalBufferSize=0, maxResourceBufferSize=0, maxPostDataSize=0)

    async def use_up_external_launch(self) -> None:
        """Chromium lets pages start one outside program, such as a mail client, and then none until a person clicks.

        No flag turns that off, so spend the one on a scheme that no program handles.
        """
        await self.session.send("Page.navigate", url="fetchwell-nothing:")

    async def if_alive(self) -> Self:
        await self.session.send("Runtime.evaluate", expression="0")
        return self

    async def cut_off(self) -> None:
        self.traffic = None
        await self._gateway.close()

    async def close(self) -> None:
        await self.cut_off()
        if self._context:
            await self._devtools.send("Target.disposeBrowserContext", browserContextId=self._context)

    async def _sign_in(self) -> None:
        """Teach the context the gateway's password, which also proves that the gateway is its route."""
        page = self.session
        login = {"response": "ProvideCredentials", "username": gateway.USER, "password": self._gateway.password}
        page.handlers["Fetch.requestPaused"] = lambda paused: page.tell(
            "Fetch.continueRequest", requestId=paused["requestId"]
        )
        page.handlers["Fetch.authRequired"] = lambda paused: page.tell(
            "Fetch.continueWithAuth", requestId=paused["requestId"], authChallengeResponse=login
        )
        await page.send("Fetch.enable", handleAuthRequests=True)
        visit = f"fetch('http://{gateway.HOST}/', {{mode: 'no-cors', credentials: 'include'}})"
        await page.send("Runtime.evaluate", expression=visit, awaitPromise=True)
        await page.send("Fetch.disable")
        if not self._signed_in:
            raise InternalError("Chromium does not use the guard's proxy. Check for a managed policy that sets one.")

    async def _answer(self, asked: web.BaseRequest) -> web.StreamResponse:
        self._signed_in = True
        return await self.traffic.answer(asked) if self.traffic else web.Response(status=204)
