"""Where a download is converted: on a thread, or in worker processes that can be killed."""

import asyncio
from dataclasses import replace
from typing import Protocol

from fetchwell.convert import convert_or_explain
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.net.body import Body
from fetchwell.system.threads import on_own_thread

_MAX_THREADS = 8


class Converter(Protocol):
    async def convert(self, source: Source, body: Body | None, style: Style, *, heavy: bool, caller: str) -> Page:
        """`body` stands for `source.data`. It is read when its turn comes, so a job that waits holds no memory."""

    async def start(self) -> None: ...
    async def close(self) -> None: ...


class ThreadConverter:
    """Starts no process, which suits a library. At a deadline the call ends, and its conversion runs on unseen."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(_MAX_THREADS)

    async def convert(self, source: Source, body: Body | None, style: Style, *, heavy: bool, caller: str) -> Page:
        async with self._slots:
            return await on_own_thread(
                lambda: convert_or_explain(replace(source, data=body.read()) if body else source, style)
            )

    async def start(self) -> None:
        pass

    async def close(self) -> None:
        pass
