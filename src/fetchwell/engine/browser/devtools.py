"""The DevTools protocol, with a flat session for each page.

Playwright would add a Node.js process, and set up much that a page used once never needs.
"""

import asyncio
import itertools
from collections.abc import Callable, Sequence

from fetchwell.core.errors import InternalError
from fetchwell.engine.browser.process import Message, Process
from fetchwell.engine.browser.tasks import BackgroundTasks


class Crashed(InternalError):
    def __init__(self, message: str = "The browser crashed while it rendered the page. Try again.") -> None:
        super().__init__(message)


class Refused(Exception):
    """A page turned a command down, as it does between two documents."""


class DevTools:
    """Starts a Chromium, and speaks to it."""

    def __init__(self, path: str, flags: Sequence[str], tasks: BackgroundTasks) -> None:
        self.tasks = tasks
        self.numbers = itertools.count(1)
        self._browser = Session(self, None)
        self._browser.handlers["Target.detachedFromTarget"] = self._on_detached
        self._sessions: dict[str | None, Session] = {None: self._browser}
        self.process = Process(path, flags, self._on_message)

    @property
    def has_ended(self) -> bool:
        return not self._sessions

    async def send(self, method: str, **params: object) -> Message:
        """A command to the browser itself."""
        try:
            return await self._browser.send(method, **params)
        except Refused as error:
            raise Crashed from error

    async def attach(self, target: str) -> "Session":
        name = (await self.send("Target.attachToTarget", targetId=target, flatten=True))["sessionId"]
        if self.has_ended:
            raise Crashed
        session = self._sessions[name] = Session(self, name)
        return session

    def end(self) -> None:
        """Commands under way fail, and so do later ones."""
        while self._sessions:
            self._sessions.popitem()[1].end()

    def _on_message(self, message: Message | None) -> None:
        if message is None:
            self.end()
        elif session := self._sessions.get(message.get("sessionId")):
            session.receive(message)

    def _on_detached(self, event: Message) -> None:
        if session := self._sessions.pop(event["sessionId"], None):
            session.end()


class Session:
    """Commands to one page, and its events. The browser's own session has no name."""

    def __init__(self, devtools: DevTools, name: str | None) -> None:
        self._devtools = devtools
        self._address = {"sessionId": name} if name else {}
        self._answers: dict[int, asyncio.Future[Message | None]] = {}
        self._ended = False
        self.handlers: dict[str, Callable[[Message], object]] = {"Inspector.targetCrashed": lambda _: self.end()}

    async def send(self, method: str, **params: object) -> Message:
        if self._ended:
            raise Crashed
        number = next(self._devtools.numbers)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            self._devtools.process.send({"id": number, "method": method, "params": params, **self._address})
            if (reply := await answer) is None:
                raise Crashed
        finally:
            del self._answers[number]
        if "error" in reply:
            raise Refused(f"{method}: {reply['error']['message']}")
        return dict(reply["result"])

    def tell(self, method: str, **params: object) -> None:
        """Send a command whose outcome does not matter."""
        self._devtools.tasks.start(self.send(method, **params))

    def receive(self, message: Message) -> None:
        if handler := self.handlers.get(message.get("method", "")):
            handler(message.get("params", {}))
        elif (answer := self._answers.get(message.get("id", 0))) and not answer.done():
            answer.set_result(message)

    def end(self) -> None:
        self._ended = True
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(None)
