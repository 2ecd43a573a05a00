"""The blocking Client: an AsyncClient on an event loop of its own thread.

That makes it safe from any thread, and inside a running loop such as a notebook's.
"""

import asyncio
import os
import threading
import weakref
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError
from functools import partial, wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from fetchwell.api.client import AsyncClient
from fetchwell.core.errors import Closed
from fetchwell.system.forks import after_fork

P = ParamSpec("P")
T = TypeVar("T")


class _Runner:
    """An AsyncClient and the thread that runs it, for one process."""

    def __init__(self, client: AsyncClient) -> None:
        self.client = client
        self.pid = os.getpid()
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._calls: set[object] = set()
        self._thread = threading.Thread(target=self._serve, name="fetchwell", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        async def until_stopped() -> None:
            async with self.client:
                await self._stopping.wait()
                for task in asyncio.all_tasks():
                    if task.get_coro() in self._calls:  # the client needs its own tasks in order to close
                        task.cancel()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(until_stopped())

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        self._calls.add(work)
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        except CancelledError:
            raise Closed from None
        finally:
            future.cancel()  # Ctrl-C stops the work too
            self._calls.discard(work)

    def stop(self) -> None:
        if self.pid != os.getpid():
            _inherited.append(self)
            return
        self._loop.call_soon_threadsafe(self._stopping.set)
        if threading.current_thread() is not self._thread:  # the garbage collector may run on any thread
            self._thread.join()


# After a fork, the parent's sockets and poller are shared with it. Closing or collecting them would break its calls.
_inherited: list[_Runner] = []
_lock = threading.Lock()


@after_fork
def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()


def _with_options_of(make: Callable[P, AsyncClient]) -> Callable[Concatenate["Client", P], None]:
    def __init__(self: "Client", /, *args: P.args, **options: P.kwargs) -> None:
        self._make = partial(make, *args, **options)
        self._start()

    __init__.__wrapped__ = make.__init__  # type: ignore[attr-defined]
    return __init__


def _blocking(
    method: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(method)
    def call(self: "Client", /, *args: P.args, **options: P.kwargs) -> T:
        runner = self._current()
        return runner.run(method(runner.client, *args, **options))

    return call


class Client:
    """AsyncClient's options and methods, without `await`. Safe from many threads and after a fork."""

    _make: Callable[[], AsyncClient]

    __init__ = _with_options_of(AsyncClient)
    read = _blocking(AsyncClient.read)
    read_many = _blocking(AsyncClient.read_many)
    map = _blocking(AsyncClient.map)
    fetch = _blocking(AsyncClient.fetch)
    save = _blocking(AsyncClient.save)
    crawl_delay = _blocking(AsyncClient.crawl_delay)

    def status(self) -> dict[str, Any]:
        """The limits, the policy, and which optional parts are present."""
        return self._current().client.status()

    def close(self) -> None:
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def _start(self) -> None:
        runner = _Runner(self._make())
        self._stop = weakref.finalize(self, runner.stop)
        self._runner = runner

    def _current(self) -> _Runner:
        if not self._stop.alive:
            raise Closed
        if self._runner.pid != os.getpid():
            with _lock:
                if self._runner.pid != os.getpid():
                    stop_inherited = self._stop
                    self._start()
                    stop_inherited()
        return self._runner


_shared: Client | None = None


def _on_shared_client(method: Callable[Concatenate[Client, P], T]) -> Callable[P, T]:
    def call(*args: P.args, **options: P.kwargs) -> T:
        global _shared
        with _lock:
            _shared = client = _shared or Client()
        return method(client, *args, **options)

    call.__name__ = call.__qualname__ = method.__name__
    call.__doc__ = method.__doc__
    whole = signature(method)
    call.__signature__ = whole.replace(parameters=list(whole.parameters.values())[1:])  # type: ignore[attr-defined]
    return call


read = _on_shared_client(Client.read)
read_many = _on_shared_client(Client.read_many)
fetch = _on_shared_client(Client.fetch)
save = _on_shared_client(Client.save)
