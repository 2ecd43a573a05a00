"""What a pool is asked to do, and by which kind of worker."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fetchwell.core.errors import FetchError
from fetchwell.core.limits import WORKER_MEMORY_BYTES, WORKER_RETIRE_BYTES
from fetchwell.engine.workers.protocol import Stream

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Lane:
    """A kind of worker. Jobs wait only behind those of their own lane."""

    size: int
    """How many workers one caller may use. One more, started only if needed, is there for everyone else."""
    niceness: int = 0
    warm_up: str = ""
    """A worker runs this `module:function` before it takes a job."""
    memory_bytes: int = WORKER_MEMORY_BYTES
    """A worker that holds more is killed."""
    retire_bytes: int = WORKER_RETIRE_BYTES
    """A worker that has held more is replaced after its job, since freed memory is seldom given back."""


class Job(Generic[T]):
    """A call of a module-level function, whose arguments and result can be pickled.

    The bytes of `body`, if there is one, are passed before the other arguments.
    """

    def __init__(
        self, lane: Lane, function: Callable[..., T], *arguments: object, body: Stream | None = None, caller: str = ""
    ) -> None:
        self.lane = lane
        self.function = function
        self.arguments = arguments
        self.body = body
        self.caller = caller
        self.dequeued: Future[None] = uncancellable()
        """Done when the job has a worker, or has failed without one."""
        self.outcome: Future[T] = uncancellable()

    def refuse(self, error: FetchError) -> None:
        self.outcome.set_exception(error)
        self.dequeued.set_result(None)


def uncancellable() -> Future[Any]:
    """Whoever stops waiting for it cannot take it from the pool, which will set it."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future
