"""Whether and when to try again. A request that may have had an effect is never sent twice."""

import random
import time

from fetchwell.net.dates import parse_http_date
from fetchwell.net.faults import ConnectionFault
from fetchwell.net.messages import Reply, Request

_FIRST_BACKOFF_SECS = 0.2


def retry_delay(request: Request, outcome: Reply | ConnectionFault, retries_made: int) -> float | None:
    """Seconds to wait before another attempt, or None if there must not be one."""
    repeatable = request.method not in ("POST", "PATCH") or bool(request.headers.get("idempotency-key"))
    if isinstance(outcome, ConnectionFault):
        return _backoff(retries_made) if repeatable or not outcome.sent else None
    if not repeatable or not (outcome.is_server_error or outcome.status == 429):
        return None
    asked = retry_after(outcome)
    if asked is None:
        return None if outcome.status == 429 else _backoff(retries_made)
    return max(asked, _backoff(retries_made))


def _backoff(retries_made: int) -> float:
    return _FIRST_BACKOFF_SECS * 2.0**retries_made * random.uniform(0.5, 1)


def retry_after(reply: Reply) -> float | None:
    value = reply.headers.get("retry-after", "")
    if value.isascii() and value.isdigit():
        return float(value)
    moment = parse_http_date(value)
    return None if moment is None else moment - time.time()
