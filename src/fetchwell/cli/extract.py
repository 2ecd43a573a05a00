"""`fetchwell extract`: the only door that converts local files."""

import argparse
from pathlib import Path

from fetchwell.cli.console import read_file
from fetchwell.cli.pages import add_page_arguments, page_options, part_options, show
from fetchwell.core.limits import DEFAULT_TIMEOUT_SECS, MAX_DOCUMENT_BYTES, MAX_TIMEOUT_SECS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a page or document; - for standard input")
    parser.add_argument("--url", help="where it came from, to make its links absolute")
    parser.add_argument("--content-type", metavar="TYPE", help="default: judged by its bytes and its name")
    parser.add_argument(
        "--timeout",
        "--timeout-secs",
        type=float,
        default=DEFAULT_TIMEOUT_SECS,
        metavar="SECONDS",
        help=f"how long a document may take (default: {DEFAULT_TIMEOUT_SECS}, at most {MAX_TIMEOUT_SECS})",
    )
    parser.add_argument(
        "--workers", type=int, metavar="N", help="0 converts a document in this process, with no deadline or memory cap"
    )
    add_page_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from fetchwell.api.extraction import extract
    from fetchwell.excerpt import Index, Part

    part = Part(**part_options(args))
    data = read_file(args.file, MAX_DOCUMENT_BYTES + 1)  # one byte more shows that it is too large
    page = extract(
        data,
        args.url,
        args.content_type or _type_of(args.file),
        timeout_secs=args.timeout,
        workers=args.workers,
        **page_options(args),
    )
    show(page if part.is_all_of(page) else Index(page.markdown).select(page, part), args)
    return 0


def _type_of(name: str) -> str | None:
    """Python's table lacks Markdown and most source code. The converters know those by their endings too."""
    from mimetypes import MimeTypes

    ending = Path(name).suffix[1:].lower()
    if ending in ("md", "mdx", "markdown"):
        return "text/markdown"
    return MimeTypes().guess_type(name)[0] or (f"application/x-{ending}" if ending else None)
