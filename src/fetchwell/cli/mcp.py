"""`fetchwell mcp`."""

import argparse

from fetchwell.cli.tool_server import add_arguments, run_server

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    return run_server("fetchwell.tools.mcp_stdio", args)
