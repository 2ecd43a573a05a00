"""The DevTools protocol, over the connection that Playwright holds to the browser.

Playwright's own pages set up much that a page used once never needs.
"""

import asyncio
import itertools
import json
from collections.abc import Callable
from typing import Any

from playwright.async_api import CDPSession, Error

from fetchwell.core.errors import InternalError
from fetchwell.engine.browser.tasks import BackgroundTasks

Message = dict[str, Any]


class Crashed(InternalError):
    def __init__(self, message: str = "The browser crashed while it rendered the page. Try again.") -> None:
        super().__init__(message)


class Refused(Exception):
    """A page turned a command down, as it does between two documents."""


class DevTools:
    def __init__(self, connection: CDPSession, tasks: BackgroundTasks) -> None:
        self._connection = connection
        self._sessions: dict[str, Session] = {}
        self.tasks = tasks
        connection.on("Target.receivedMessageFromTarget", self._on_message)
        connection.on("Target.detachedFromTarget", self._on_detached)

    async def send(self, method: str, **params: object) -> Message:
        """A command to the browser itself."""
        try:
            return await self._connection.send(method, params)
        except Error as error:
            raise Crashed from error

    async def attach(self, target: str) -> "Session":
        name = (await self.send("Target.attachToTarget", targetId=target))["sessionId"]
        session = self._sessions[name] = Session(self, name)
        return session

    def note_exit(self) -> None:
        while self._sessions:
            self._sessions.popitem()[1].end()

    def _on_message(self, event: Message) -> None:
        if session := self._sessions.get(event["sessionId"]):
            session.receive(json.loads(event["message"]))

    def _on_detached(self, event: Message) -> None:
        if session := self._sessions.pop(event["sessionId"], None):
            session.end()


class Session:
    """Commands to one page, and its events."""

    def __init__(self, devtools: DevTools, name: str) -> None:
        self._devtools = devtools
        self._name = name
        self._numbers = itertools.count(1)
        self._answers: dict[int, asyncio.Future[Message | None]] = {}
        self._ended = False
        self.handlers: dict[str, Callable[[Message], object]] = {"Inspector.targetCrashed": lambda _: self.end()}

    async def send(self, method: str, **params: object) -> Message:
        if self._ended:
            raise Crashed
        number = next(self._numbers)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            message = json.dumps({"id": number, "method": method, "params": params})
            await self._devtools.send("Target.sendMessageToTarget", sessionId=self._name, message=message)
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
