"""Pages delivered, by key and UTC day. A page is counted on disk before its reply leaves."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Engine, func, select

from fetchwell.service.groups import Groups, outcome
from fetchwell.service.keyring import Key
from fetchwell.service.quota import today
from fetchwell.service.schema import keys, usage

_ADD = (
    "INSERT INTO fetchwell_usage (digest, day, calls) VALUES {rows} "
    "ON CONFLICT (digest, day) DO UPDATE SET calls = fetchwell_usage.calls + excluded.calls "
    "RETURNING digest, day, calls"
)


@dataclass(frozen=True, slots=True, eq=False)
class _Charge:
    digest: str
    day: str
    pages: int


_Counts = dict[_Charge, int]
"""What each charge's row held before it."""


class Ledger:
    def __init__(self, engine: Engine) -> None:
        # A commit is one statement, so that a replica that is cut off holds no lock for the others to wait on.
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._commits = Groups(self._commit)

    async def charge(self, key: Key, pages: int) -> bool:
        """True once the count is durable, and False if the quota has room for only some of the pages.

        Unless it is True, none of them is counted.
        """
        charge = _Charge(key.digest, today(), pages)
        refund = _Charge(key.digest, charge.day, -pages)
        commit = self._commits.join(charge)

        def refund_if_counted(commit: asyncio.Task[_Counts]) -> None:
            if not commit.cancelled() and commit.exception() is None:
                self._commits.join(refund)

        try:
            before = (await outcome(commit))[charge]
        except BaseException:
            commit.add_done_callback(refund_if_counted)
            raise
        if quota := key.quota:
            quota.rows[key.digest, charge.day] = before
            left = quota.limit - quota.spent(charge.day)
            if pages > left:  # other calls took it, while this one was under way
                await outcome(self._commits.join(refund))
                if left <= 0:
                    raise quota.refusal(charge.day)
                return False
            quota.rows[key.digest, charge.day] += pages
        return True

    async def close(self) -> None:
        await self._commits.finish()

    def _commit(self, charges: list[_Charge]) -> _Counts:
        totals: Counter[tuple[str, str]] = Counter()
        for charge in charges:
            totals[charge.digest, charge.day] += charge.pages
        # In one order, or two replicas could each hold a row that the other waits for.
        values = tuple(value for row, calls in sorted(totals.items()) for value in (*row, calls))
        marks = "(?, ?, ?)" if self._engine.name == "sqlite" else "(%s, %s, %s)"
        with self._engine.connect() as connection:
            rows = connection.exec_driver_sql(_ADD.format(rows=", ".join([marks] * len(totals))), values).all()
        # Undone from the last: as if the refunds had come first, and then the other charges one by one.
        counts = {(digest, day): calls for digest, day, calls in rows}
        before = {}
        for charge in reversed(charges):
            counts[charge.digest, charge.day] -= max(charge.pages, 0)
            before[charge] = counts[charge.digest, charge.day]
        return before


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


def usage_this_month(engine: Engine) -> dict[str, int]:
    """For each key's name, the calls that count against its quota."""
    by_day = usage_by_day(engine, since=date.fromisoformat(today()).replace(day=1))
    return {name: sum(days.values()) for name, days in by_day.items()}
