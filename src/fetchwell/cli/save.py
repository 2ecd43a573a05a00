"""`fetchwell save`."""

import argparse
from dataclasses import replace

from fetchwell.api.settings import Settings
from fetchwell.cli.arguments import add_call_arguments
from fetchwell.cli.console import as_json, as_line, note_redaction, write
from fetchwell.cli.options import add_options, given_options
from fetchwell.core.limits import MAX_BYTES, MB
from fetchwell.core.models import Saved
from fetchwell.core.options import CallOptions, HeaderOptions
from fetchwell.net.urls import complete_url
from fetchwell.tools.settings import ToolSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL")
    parser.add_argument("path", metavar="PATH", help="the file to write; with --save-dir, inside that folder")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    parser.add_argument("--json", action="store_true", help="give its path, size, type, SHA-256 and URL as JSON")
    parser.add_argument(
        "--max-bytes", type=int, default=MAX_BYTES, metavar="N", help=f"refuse more (default: {MAX_BYTES // MB} MB)"
    )
    add_options(parser, HeaderOptions)
    ToolSettings.add_flags(parser, "saving")
    add_call_arguments(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    saved = asyncio.run(_save(args))
    if saved.redacted and not args.json:
        note_redaction()
    write(as_json(saved.to_dict()) if args.json else as_line(f"{saved.sha256}  {saved.path}"))  # as sha256sum does
    return 0


async def _save(args: argparse.Namespace) -> Saved:
    async with replace(Settings.load(args), workers=0).client() as client:
        return await client.save(
            complete_url(args.url),
            args.path,
            overwrite=args.overwrite,
            within=ToolSettings.load(args).save_dir,
            headers=args.headers,
            max_bytes=args.max_bytes,
            **given_options(args, CallOptions),
        )
