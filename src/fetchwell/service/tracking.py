"""Every request gets a track id, and before its reply leaves, one line in the log and a count in the metrics.

Neither holds a key, or more of a URL than its host: paths and query strings carry secrets too.
"""

import json
import os
import sys
import time
import traceback
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fetchwell.core.errors import FetchError
from fetchwell.service.capacity import Capacity

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 120)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


@dataclass(slots=True)
class Record:
    """What is known of one request. It is `scope["record"]`."""

    track_id: str = field(default_factory=lambda: os.urandom(16).hex())
    chat_id: str | None = None
    method: str = "other"
    route: str = "other"
    status: int = 0
    key: str | None = None
    """The key's name."""
    host: str | None = None
    billed: int = 0
    error: str | None = None
    cause: str | None = None

    def headers(self) -> list[tuple[bytes, bytes]]:
        return [
            (b"x-msh-track-id", self.track_id.encode()),
            (b"x-msh-chat-id", (self.chat_id or f"toolgw-{self.track_id}").encode()),
            (b"x-content-type-options", b"nosniff"),
        ]

    def failed(self, error: FetchError) -> None:
        """Messages quote what callers and sites sent, so the log has only the kind and place of what lay behind."""
        self.error = error.service_error[1]
        if (cause := error.__cause__) and self.error in ("internal_error", "rate_limit_unavailable"):
            frames = traceback.extract_tb(cause.__traceback__)[-1:]
            self.cause = " at ".join([type(cause).__name__, *(f"{frame.filename}:{frame.lineno}" for frame in frames)])

    def log(self, seconds: float) -> None:
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "track_id": self.track_id,
            "method": self.method,
            "route": self.route,
            "status": self.status,
            "ms": round(seconds * 1000, 1),
            "billed": self.billed,
        }
        line |= {name: value for name in ("key", "host", "error", "cause") if (value := getattr(self, name))}
        with suppress(OSError):  # a full disk or a closed pipe must not fail calls
            sys.stderr.write(json.dumps(line) + "\n")


class Metrics:
    def __init__(self, capacity: Capacity) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Counter("fetchwell_requests", "Requests", ("route", "status", "error"), registry=registry)
        self._seconds = Histogram(
            "fetchwell_request_seconds", "Time to answer", ("route",), buckets=_SECONDS, registry=registry
        )
        self._billed = Counter("fetchwell_billed_pages", "Pages billed", registry=registry)
        taken = Gauge("fetchwell_pages_under_way", "Places of --capacity that are taken", registry=registry)
        taken.set_function(lambda: capacity.taken)

    def count(self, record: Record, seconds: float) -> None:
        self._requests.labels(record.route, record.status, record.error or "").inc()
        self._seconds.labels(record.route).observe(seconds)
        self._billed.inc(record.billed)


class Tracked:
    def __init__(self, app: ASGIApp, routes: Collection[str], metrics: Metrics) -> None:
        self._app = app
        self._routes = routes
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        record = scope["record"] = Record()
        scope["path"] = "/" + "/".join(filter(None, scope["path"].split("/")))  # base URLs are typed with a slash too
        if scope["path"] in self._routes:
            record.route = scope["path"]
        if scope["method"] in _METHODS:
            record.method = scope["method"]

        async def send_tracked(message: Message) -> None:
            if message["type"] == "http.response.start":
                record.status = message["status"]
                message["headers"] = [*message["headers"], *record.headers()]
                seconds = time.perf_counter() - started
                self._metrics.count(record, seconds)
                record.log(seconds)
            await send(message)

        await self._app(scope, receive, send_tracked)
