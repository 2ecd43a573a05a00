"""`fetchwell mcp`."""

import argparse

from fetchwell.cli.tool_server import add_arguments, run_server

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    from pydantic import BaseModel

    # The SDK declares 500 models, of which a session uses a dozen. This builds each when it is first used.
    BaseModel.model_config["defer_build"] = True
    return run_server("fetchwell.tools.mcp_stdio", args)
