"""Database work for many calls is done in one trip: what arrives during a trip goes together in the next."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from fetchwell.core.errors import InternalError
from fetchwell.service.database import WAIT_SECS

Item = TypeVar("Item")
Result = TypeVar("Result")

_DOWN = "The service's database is not answering. Try again later."


class Groups(Generic[Item, Result]):
    def __init__(self, work: Callable[[list[Item]], Result]) -> None:
        """`work` blocks, and runs on a thread."""
        self._work = work
        self._items: list[Item] = []
        self._next: asyncio.Task[Result] | None = None
        self._last: asyncio.Task[Result] | None = None

    def join(self, item: Item) -> asyncio.Task[Result]:
        """The trip that will carry this item. It is shared, so wait for it with `outcome`."""
        self._items.append(item)
        if self._next is None:
            self._next = self._last = asyncio.create_task(self._run_after(self._last))
            self._next.add_done_callback(lambda trip: trip.cancelled() or trip.exception())  # all may have left
        return self._next

    async def finish(self) -> None:
        while self._last and not self._last.done():
            await asyncio.wait([self._last])

    async def _run_after(self, previous: asyncio.Task[Result] | None) -> Result:
        if previous and not previous.done():
            await asyncio.wait([previous])
        del previous  # or a failure's traceback would keep every failure before it
        items, self._items, self._next = self._items, [], None
        return await asyncio.to_thread(self._work, items)


async def outcome(trip: asyncio.Task[Result]) -> Result:
    if not (await asyncio.wait([trip], timeout=WAIT_SECS))[0]:
        raise InternalError(_DOWN)
    if isinstance(error := trip.exception(), SQLAlchemyError):
        raise InternalError(_DOWN) from error
    return trip.result()
