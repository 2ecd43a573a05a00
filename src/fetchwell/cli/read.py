"""`fetchwell read`."""

import argparse
import os
from typing import Any

from fetchwell.api.settings import Settings
from fetchwell.cli.options import add_options, given_options
from fetchwell.cli.pages import add_json_argument, show
from fetchwell.core.errors import InvalidRequest, InvalidUrl, quoted
from fetchwell.core.models import Page
from fetchwell.core.options import BatchOptions, ReadOptions
from fetchwell.net.urls import complete_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("urls", nargs="*", metavar="URL", help="example.com stands for https://example.com")
    add_json_argument(parser)
    add_options(parser, ReadOptions)
    many = parser.add_argument_group("many URLs")
    many.add_argument("-i", "--input", metavar="FILE", help="a list of URLs, one a line; - for standard input")
    many.add_argument("--out", metavar="DIR", help="write a file for each URL; a rerun skips those that are done")
    add_options(many, BatchOptions)
    Settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    settings = Settings.load(args)
    options = given_options(args, ReadOptions)
    urls = [complete_url(url) for url in args.urls]
    for typed, url in zip(args.urls, urls, strict=True):
        if url != typed.strip() and os.path.isfile(typed):  # noqa: PTH113 (notes.md is a host's name too)
            raise InvalidUrl(
                f"{quoted(typed)} is a file here. Convert it with `fetchwell extract`, or read the URLs in it with -i. "
                "For the site of that name, put https:// in front."
            )
        if ":" not in url:
            raise InvalidUrl(
                f"{quoted(url)} is neither a command nor a URL. For a file, use `fetchwell extract`. "
                "See `fetchwell --help`."
            )
    if args.input or args.out or len(urls) > 1:
        from fetchwell.cli.batch import read_many

        return asyncio.run(read_many(urls, settings, options, args))
    if not urls:
        raise InvalidRequest("Give a URL, or a list of them with -i. See `fetchwell read --help`.")
    show(asyncio.run(_read_one(urls[0], settings, options)), args.json)
    return 0


async def _read_one(url: str, settings: Settings, options: dict[str, Any]) -> Page:
    from fetchwell.engine.workers.converter import Converter

    async with settings.client(converter=Converter(settings.worker_count, one_lane=True)) as client:
        return await client.read(url, **options)
