"""Results reach the event loop in groups under a backlog, and at once without one."""

import asyncio
from concurrent.futures import Future

import pytest

from fetchwell.engine.workers import handover
from fetchwell.engine.workers.handover import Handover


async def turns():
    for _ in range(10):
        await asyncio.sleep(0)


def test_results_are_held_until_the_backlog_has_shrunk(monkeypatch):
    monkeypatch.setattr(handover, "_GATHER_SECS", 3600)

    async def main():
        futures = [Future() for _ in range(4)]
        results = Handover(has_backlog=lambda caller: not futures[-1].done())
        first, failed, abandoned, last = (asyncio.create_task(results.result(future, "busy")) for future in futures)
        await turns()
        futures[0].set_result("first")
        futures[1].set_exception(KeyError())
        futures[2].set_result("abandoned")
        await turns()
        assert not any(task.done() for task in (first, failed, abandoned))
        abandoned.cancel()
        futures[3].set_result("last")
        await turns()
        assert (first.result(), last.result()) == ("first", "last")
        with pytest.raises(KeyError):
            failed.result()

    asyncio.run(main())


def test_a_caller_never_waits_for_the_group_of_another(monkeypatch):
    monkeypatch.setattr(handover, "_GATHER_SECS", 3600)

    async def main():
        results = Handover(has_backlog=lambda caller: caller == "busy")
        futures = {"busy": Future(), "light": Future()}
        waiting = [asyncio.create_task(results.result(future, caller)) for caller, future in futures.items()]
        await turns()
        for caller, future in futures.items():
            future.set_result(caller)
        await turns()
        assert waiting[1].result() == "light"

    asyncio.run(main())


def test_a_backlog_that_lasts_holds_no_result_for_long():
    async def main():
        results = Handover(has_backlog=lambda caller: True)
        for number in range(2):
            waiting = asyncio.create_task(results.result(future := Future(), "busy"))
            await turns()
            await asyncio.to_thread(future.set_result, number)
            assert await asyncio.wait_for(waiting, 60) == number

    asyncio.run(main())
