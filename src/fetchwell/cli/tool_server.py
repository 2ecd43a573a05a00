"""What `fetchwell mcp` and `fetchwell rpc` share: their settings, and a life that leaves no worker behind."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fetchwell.api.settings import Settings
from fetchwell.tools.settings import ToolSettings

if TYPE_CHECKING:
    from fetchwell.api.client import AsyncClient
    from fetchwell.tools.stdio import Stdio
    from fetchwell.tools.toolbox import Toolbox

Protocol = Callable[["Toolbox", "Stdio"], Coroutine[Any, Any, None]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ToolSettings.add_flags(parser, "tools")
    Settings.add_flags(parser)


def run_server(load_protocol: Callable[[], Protocol], args: argparse.Namespace) -> int:
    settings, save_dir = Settings.load(args), ToolSettings.load(args).save_dir
    files = filter(None, (settings.credentials, settings.signing_key, settings.ca_file))
    can_wait = all(map(os.path.isfile, files))  # a pipe, as from a password manager, can be read only once
    with _loading():
        if can_wait:
            settings.check()
        import asyncio

        from fetchwell.system.memory import limit_fragmentation
        from fetchwell.tools.stdio import Stdio
        from fetchwell.tools.toolbox import Toolbox

        limit_fragmentation()
        speak = load_protocol()

    async def serve() -> None:
        async with AsyncExitStack() as stack:
            client = cache(partial(_start_engine, settings, stack))
            if not can_wait:
                client()
            toolbox = Toolbox(client, allow_private=settings.allow_private, save_dir=save_dir)
            stdio = Stdio(stop=lambda: session.cancel())
            session: asyncio.Task[None] = asyncio.create_task(speak(toolbox, stdio))
            if sys.platform != "win32":
                for number in (signal.SIGTERM, signal.SIGHUP):
                    asyncio.get_running_loop().add_signal_handler(number, session.cancel)
            try:
                await session
            finally:
                if stdio.fault and not isinstance(stdio.fault, ConnectionError):  # that only means the host has gone
                    raise stdio.fault

    with suppress(asyncio.CancelledError):
        asyncio.run(serve())
    return 0


def _start_engine(settings: Settings, stack: AsyncExitStack) -> "AsyncClient":
    with _loading():
        from fetchwell.engine.workers.spawning import spawn_ahead

        if settings.worker_count:
            spawn_ahead()
        from fetchwell.engine.workers.converter import Converter

        converter = Converter(settings.worker_count)
        client = settings.client(serving=True, converter=converter)
    stack.push_async_callback(client.close)
    converter.start()
    return client


@contextmanager
def _loading() -> Iterator[None]:
    """Collecting while libraries load finds nothing, and takes an eighth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
