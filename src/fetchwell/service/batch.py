"""Several URLs of one request. Each is a call within the key's limits, and waits its turn rather than fail."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from fetchwell.core.errors import FetchError
from fetchwell.service.capacity import RETRY_SECS
from fetchwell.service.errors import QuotaSpent, RateLimited, as_fetch_error
from fetchwell.service.gateway import ServiceJob

T = TypeVar("T")


async def each_in_turn(
    job: ServiceJob, urls: Sequence[str], work: Callable[[str], Awaitable[T]]
) -> list[T | FetchError]:
    """What came of each URL, in order. It raises only if the key's limits let none of them in."""
    job.hold(len(urls))
    turns = Turns(job)

    async def outcome(url: str) -> T | FetchError:
        try:
            async with turns.slot(url):
                return await work(url)
        except Exception as caught:  # noqa: BLE001 (one URL must not fail the batch)
            return as_fetch_error(caught)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(outcome(url)) for url in urls]
    turns.raise_if_all_refused()
    return [task.result() for task in tasks]


class Turns:
    def __init__(self, job: ServiceJob) -> None:
        self._job = job
        self._turn = asyncio.Lock()
        self._clock = asyncio.get_running_loop().time
        self._moved_at = self._clock()
        self._given_up: FetchError | None = None
        self._any_admitted = False

    @asynccontextmanager
    async def slot(self, url: str) -> AsyncIterator[None]:
        """As the job's own, but it waits while there is hope."""
        async with AsyncExitStack() as held:
            async with self._turn:
                await self._admit(url, held)
            yield

    def raise_if_all_refused(self) -> None:
        if self._given_up and not self._any_admitted:
            raise self._given_up

    async def _admit(self, url: str, held: AsyncExitStack) -> None:
        while not self._given_up:
            try:
                await held.enter_async_context(self._job.slot(url))
            except FetchError as refusal:
                if self._is_worth_waiting(refusal):
                    await asyncio.sleep(RETRY_SECS)
                else:
                    self._given_up = refusal
            else:
                self._any_admitted, self._moved_at = True, self._clock()
                return
        raise self._given_up

    def _is_worth_waiting(self, refusal: FetchError) -> bool:
        if not isinstance(refusal, RateLimited):
            return False
        if self._job.under_way:  # its end frees a slot and, if it fails, a call of the quota
            self._moved_at = self._clock()
            return True
        return not isinstance(refusal, QuotaSpent) and self._clock() - self._moved_at < self._job.gateway.timeout_secs
