"""Arguments that several commands share."""

import argparse
import re

from fetchwell.api.settings import Settings
from fetchwell.cli.options import add_options
from fetchwell.core.options import CallOptions

# In `example.com:8443/page` the colon starts a port.
_HAS_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)


def complete_url(typed: str) -> str:
    """`example.com` stands for `https://example.com`. Anything that is not like a host stays as it is."""
    typed = typed.strip()
    if _HAS_SCHEME.match(typed) or not re.match(r"(?://)?(?:localhost\b|\[|\w[^\s/]*[.:]\w)", typed):
        return typed
    return "https://" + typed.removeprefix("//")


def add_call_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, CallOptions)
    Settings.add_flags(parser)
