"""What `fetchwell mcp` and `fetchwell rpc` share: their settings, and a life that leaves no worker behind."""

import argparse
import gc
import signal
import sys
from contextlib import suppress
from importlib import import_module

from fetchwell.api.settings import Settings
from fetchwell.tools.settings import ToolSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ToolSettings.add_flags(parser, "tools")
    Settings.add_flags(parser)


def run_server(protocol: str, args: argparse.Namespace) -> int:
    """`protocol` names the module that speaks it."""
    gc.disable()  # collecting while libraries load finds nothing, and takes an eighth of the start
    import asyncio

    from fetchwell.system.memory import limit_fragmentation
    from fetchwell.tools.stdio import Stdio
    from fetchwell.tools.toolbox import Toolbox

    limit_fragmentation()
    settings, save_dir = Settings.load(args), ToolSettings.load(args).save_dir

    async def serve() -> None:
        async with settings.client(serving=True) as client:
            speak = import_module(protocol).serve  # slow for MCP, so the workers start meanwhile
            gc.freeze()
            gc.enable()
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
