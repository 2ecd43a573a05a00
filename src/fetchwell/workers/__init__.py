"""Where a download is converted: on a thread, or in worker processes that can be killed."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from fetchwell.extraction import convert_or_explain
from fetchwell.models import Page, Source, Style


class Converter(Protocol):
    async def convert(self, load: Callable[[], Source], style: Style, *, heavy: bool, caller: str) -> Page:
        """`load` is called when the job's turn comes, so that a job that waits holds no memory."""

    async def start(self) -> None: ...
    async def close(self) -> None: ...


class ThreadConverter:
    """Starts no process, which suits a library. At a deadline the call ends, and its conversion runs on unseen."""

    async def convert(self, load: Callable[[], Source], style: Style, *, heavy: bool, caller: str) -> Page:
        return await asyncio.to_thread(lambda: convert_or_explain(load(), style))

    async def start(self) -> None:
        pass

    async def close(self) -> None:
        pass
