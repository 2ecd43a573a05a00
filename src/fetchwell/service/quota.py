"""A key's monthly quota, held against the usage rows that billing keeps anyway, so that it costs no trip of its own.

What one replica knows may lag behind the others' calls. So a call is checked twice: against what is known when it
begins, and against the count that its own commit returns.
"""

import math
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from fetchwell.service.errors import QuotaSpent


def today() -> str:
    """As days are stored: YYYY-MM-DD, in UTC."""
    return datetime.now(UTC).date().isoformat()


def month_of(day: str) -> str:
    return day[:7]


@dataclass(slots=True)
class Quota:
    limit: int
    rows: dict[tuple[str, str], int] = field(default_factory=dict)
    """Calls by digest and day, of every key that has had this name: replacing a key does not renew its quota."""

    def spent(self, day: str) -> int:
        month = month_of(day)
        return sum(calls for (_, counted), calls in self.rows.items() if counted.startswith(month))

    def check(self, day: str, pending: int = 0) -> None:
        """Raise unless a call is left in that day's month, beyond `pending` that are not counted yet."""
        if self.spent(day) + pending >= self.limit:
            raise self.refusal(day)

    def refusal(self, day: str) -> QuotaSpent:
        first = datetime.fromisoformat(day).replace(day=1, tzinfo=UTC)
        reset = (first + timedelta(days=31)).replace(day=1)
        return QuotaSpent(
            f"This key's monthly quota of {self.limit} calls is spent. It resets on {reset:%Y-%m-%d} at 00:00 UTC, "
            "or the operator can raise it.",
            self.limit,
            reset=int(reset.timestamp()),
            wait_secs=max(1, math.ceil(reset.timestamp() - time.time())),
        )
