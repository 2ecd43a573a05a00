"""Arguments that several commands share."""

import argparse

from fetchwell.api.settings import Settings
from fetchwell.cli.options import add_options
from fetchwell.core.options import CallOptions


def add_call_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, CallOptions)
    Settings.add_flags(parser)
