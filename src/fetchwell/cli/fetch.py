"""`fetchwell fetch`."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fetchwell.api.settings import Settings
from fetchwell.cli.arguments import add_call_arguments
from fetchwell.cli.console import as_json, note_redaction, read_file, report, write
from fetchwell.cli.options import add_options, given_options
from fetchwell.core.errors import InvalidRequest, TooLarge
from fetchwell.core.limits import DEFAULT_MAX_BYTES, MAX_BYTES, MB
from fetchwell.core.models import Response
from fetchwell.core.options import CallOptions, HeaderOptions
from fetchwell.net.urls import complete_url
from fetchwell.system.files import Target

_TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL")
    parser.add_argument("-X", "--request", "--method", metavar="METHOD", help="default: GET, or POST with -d")
    add_options(parser, HeaderOptions)
    parser.add_argument(
        "-d", "--data", action="append", help="the body, byte for byte; @FILE, or @- for standard input"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to a file")
    parser.add_argument("--json", action="store_true", help="give the whole Response as JSON")
    parser.add_argument(
        "--max-bytes",
        type=int,
        metavar="N",
        help=f"cut the body here (default: {DEFAULT_MAX_BYTES // MB} MB, or with -o the most: {MAX_BYTES // MB} MB)",
    )
    add_call_arguments(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    to_file = args.output not in (None, "-")
    emit = _file_writer(args.output) if to_file else _print  # first: a request may not be repeatable
    response = asyncio.run(_fetch(args, MAX_BYTES if to_file else DEFAULT_MAX_BYTES))
    if response.truncated and not args.json:
        if to_file and args.max_bytes is None:
            raise TooLarge(f"The body is over {MAX_BYTES // MB} MB, so nothing was written. --max-bytes keeps a part.")
        report(f"note: the body was cut at {response.bytes_read} bytes. See --max-bytes.")
    if response.redacted and not args.json:
        note_redaction()
    emit(as_json(response.to_dict()) if args.json else response.body)
    return 0


async def _fetch(args: argparse.Namespace, default_max_bytes: int) -> Response:
    headers = args.headers or {}
    body = None
    if args.data:
        body = b"&".join(read_file(part[1:]) if part.startswith("@") else os.fsencode(part) for part in args.data)
        headers.setdefault("content-type", "application/x-www-form-urlencoded")  # as curl does
    async with replace(Settings.load(args), workers=0).client() as client:
        return await client.fetch(
            complete_url(args.url),
            args.request or ("GET" if body is None else "POST"),
            headers,
            body,
            max_bytes=default_max_bytes if args.max_bytes is None else args.max_bytes,
            **given_options(args, CallOptions),
        )


def _file_writer(name: str) -> Callable[[bytes], object]:
    path = Path(name)
    if path.is_char_device() or path.is_fifo():  # such as /dev/null, which must not be replaced
        return path.write_bytes
    target = Target(name, overwrite=True)
    target.check()
    return lambda data: target.write([data])


def _print(data: bytes) -> None:
    write(_fit_for_terminal(data) if sys.stdout.isatty() else data)


def _fit_for_terminal(data: bytes) -> bytes:
    if b"\0" in data:
        raise InvalidRequest("The body is binary. Write it to a file with -o, or use --json.")
    return _TERMINAL_CONTROLS.sub("", data.decode(errors="replace")).encode()
