"""`fetchwell status`."""

import argparse

from fetchwell.api.settings import Settings
from fetchwell.cli.console import as_json, write
from fetchwell.tools.settings import ToolSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="on one line")
    ToolSettings.add_flags(parser, "tool servers")  # so that a server's flags can be tried as they are
    Settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    write(as_json(Settings.load(args).client().status(), indent=None if args.json else 2))
    return 0
