"""Pages delivered, by key and UTC day. A page is counted on disk before its reply leaves."""

import asyncio
from collections import Counter
from datetime import UTC, date, datetime

from sqlalchemy import Engine, func, select

from fetchwell.service.groups import Groups, outcome
from fetchwell.service.keys import Key
from fetchwell.service.schema import keys, usage

_ADD = (
    "INSERT INTO fetchwell_usage (digest, day, calls) VALUES {rows} "
    "ON CONFLICT (digest, day) DO UPDATE SET calls = fetchwell_usage.calls + excluded.calls"
)


class Ledger:
    def __init__(self, engine: Engine) -> None:
        # A commit is one statement, so that a replica that is cut off holds no lock for the others to wait on.
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")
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
        values = tuple(value for row, calls in sorted(totals.items()) for value in (*row, calls))
        marks = "(?, ?, ?)" if self._engine.name == "sqlite" else "(%s, %s, %s)"
        with self._engine.connect() as connection:
            connection.exec_driver_sql(_ADD.format(rows=", ".join([marks] * len(totals))), values)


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
