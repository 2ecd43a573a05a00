"""`fetchwell extract`: the only door that converts local files."""

import argparse
from pathlib import Path

from fetchwell.api.settings import OcrSettings
from fetchwell.cli.console import read_file
from fetchwell.cli.options import add_options, given_options
from fetchwell.cli.pages import add_json_argument, show
from fetchwell.core.limits import MAX_DOCUMENT_BYTES
from fetchwell.core.options import ExtractOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a page or document; - for standard input")
    parser.add_argument("--url", help="where it came from, to make its links absolute")
    parser.add_argument("--content-type", metavar="TYPE", help="default: judged by its bytes and its name")
    add_json_argument(parser)
    add_options(parser, ExtractOptions)


def run(args: argparse.Namespace) -> int:
    from fetchwell.api.extraction import extract

    data = read_file(args.file, MAX_DOCUMENT_BYTES + 1)  # one byte more shows that it is too large
    content_type = args.content_type or _type_of(args.file)
    options = given_options(args, ExtractOptions)
    options["ocr"] = args.ocr and OcrSettings.load(argparse.Namespace()).ocr is not False
    show(extract(data, args.url, content_type, **options), args.json)
    return 0


def _type_of(name: str) -> str | None:
    """Python's table lacks Markdown and most source code. The converters know those by their endings too."""
    from mimetypes import MimeTypes

    ending = Path(name).suffix[1:].lower()
    if ending in ("md", "mdx", "markdown"):
        return "text/markdown"
    return MimeTypes().guess_type(name)[0] or (f"application/x-{ending}" if ending else None)
