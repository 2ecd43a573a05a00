"""`fetchwell mcp`."""

import argparse

from fetchwell.cli.tool_server import Protocol, add_arguments, run_server

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    return run_server(_load_protocol, args)


def _load_protocol() -> Protocol:
    from fetchwell.tools.quick_import import import_sdk_for_stdio

    import_sdk_for_stdio()
    from fetchwell.tools.mcp_stdio import serve

    return serve
