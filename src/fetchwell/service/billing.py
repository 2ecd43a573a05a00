"""Pages delivered, by key and UTC day. A page is counted on disk before its reply leaves."""

import asyncio
from collections import Counter
from datetime import UTC, date, datetime

from sqlalchemy import Engine, func, select, text

from fetchwell.service.groups import Groups, outcome
from fetchwell.service.keys import Key
from fetchwell.service.schema import keys, usage

_ADD = text(
    "INSERT INTO fetchwell_usage (digest, day, calls) VALUES (:digest, :day, :calls) "
    "ON CONFLICT (digest, day) DO UPDATE SET calls = fetchwell_usage.calls + excluded.calls"
)


class Ledger:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._commits = Groups(self._commit)

    async def charge(self, key: Key, pages: int) -> None:
        """Return once the count is durable. If this raises or is cancelled, the pages are not counted."""
        day = datetime.now(UTC).date().isoformat()
        commit = self._commits.join((key.digest, day, pages))

        def refund(commit: asyncio.Task[None]) -> None:
            if not commit.cancelled() and commit.exception() is None:
                self._commits.join((key.digest, day, -pages))

        try:
            await outcome(commit)
        except BaseException:
            commit.add_done_callback(refund)
            raise

    async def close(self) -> None:
        await self._commits.finish()

    def _commit(self, charges: list[tuple[str, str, int]]) -> None:
        totals: Counter[tuple[str, str]] = Counter()
        for digest, day, pages in charges:
            totals[digest, day] += pages
        # In one order, or two replicas could each hold a row that the other waits for.
        rows = [{"digest": digest, "day": day, "calls": calls} for (digest, day), calls in sorted(totals.items())]
        with self._engine.begin() as connection:
            connection.execute(_ADD, rows)


def usage_by_day(engine: Engine, since: date = date.min, until: date = date.max) -> dict[str, dict[str, int]]:
    """For each key's name, its billed calls on each day that had any."""
    counted = (usage.c.digest == keys.c.digest) & (usage.c.calls > 0)
    query = (
        select(keys.c.name, usage.c.day, func.sum(usage.c.calls))
        .select_from(keys.outerjoin(usage, counted & usage.c.day.between(since.isoformat(), until.isoformat())))
        .group_by(keys.c.name, usage.c.day)
        .order_by(keys.c.name, usage.c.day)
    )
    report: dict[str, dict[str, int]] = {}
    with engine.connect() as connection:
        for name, day, calls in connection.execute(query):
            report.setdefault(name, {}).update({day: int(calls)} if day else {})
    return report
