"""Arguments that several commands share."""

import argparse
import re
from typing import Any

from fetchwell.api.settings import Settings
from fetchwell.core.limits import DEFAULT_TIMEOUT_SECS, MAX_TIMEOUT_SECS

# In `example.com:8443/page` the colon starts a port.
_HAS_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)


def complete_url(typed: str) -> str:
    """`example.com` stands for `https://example.com`. Anything that is not like a host stays as it is."""
    typed = typed.strip()
    if _HAS_SCHEME.match(typed) or not re.match(r"(?://)?(?:localhost\b|\[|\w[^\s/]*[.:]\w)", typed):
        return typed
    return "https://" + typed.removeprefix("//")


def add_call_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        "--timeout-secs",
        type=float,
        default=DEFAULT_TIMEOUT_SECS,
        metavar="SECONDS",
        help=f"one deadline for all of a URL's work (default: {DEFAULT_TIMEOUT_SECS}, at most {MAX_TIMEOUT_SECS})",
    )
    parser.add_argument("--fresh", action="store_true", help="download again, whatever the cache holds")
    Settings.add_flags(parser)


def call_options(args: argparse.Namespace) -> dict[str, Any]:
    return {"timeout_secs": args.timeout, "fresh": args.fresh}
