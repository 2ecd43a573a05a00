"""`fetchwell rpc`."""

import argparse

from fetchwell.cli.tool_server import Protocol, add_arguments, run_server

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    return run_server(_load_protocol, args)


def _load_protocol() -> Protocol:
    from fetchwell.tools.rpc import serve

    return serve
