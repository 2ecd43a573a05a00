"""`fetchwell status`."""

import argparse

from fetchwell.cli.console import as_json, write
from fetchwell.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="on one line")
    Settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    write(as_json(Settings.load(args).client(with_workers=False).status(), indent=None if args.json else 2))
    return 0
