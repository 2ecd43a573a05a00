"""`fetchwell read`."""

import argparse
import os
from typing import Any, get_args

from fetchwell.api.settings import Settings
from fetchwell.cli.arguments import add_call_arguments, call_options, complete_url
from fetchwell.cli.pages import add_page_arguments, page_options, part_options, show
from fetchwell.core.errors import InvalidRequest, InvalidUrl, quoted
from fetchwell.core.models import Page
from fetchwell.core.options import Render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("urls", nargs="*", metavar="URL", help="example.com stands for https://example.com")
    add_page_arguments(parser)
    parser.add_argument("--render", choices=get_args(Render), default="auto", help="when to run a page's scripts")
    parser.add_argument("--ignore-fragment", action="store_true", help="give the whole page, whatever its #fragment")
    many = parser.add_argument_group("many URLs")
    many.add_argument("-i", "--input", metavar="FILE", help="a list of URLs, one a line; - for standard input")
    many.add_argument("--out", metavar="DIR", help="write a file for each URL; a rerun skips those that are done")
    many.add_argument("--concurrency", type=int, default=32, metavar="N", help="reads at once (default: 32)")
    many.add_argument("--per-host", type=int, default=4, metavar="N", help="reads at once from a host (default: 4)")
    many.add_argument("--delay", type=float, default=0, metavar="SECONDS", help="time between a host's requests")
    add_call_arguments(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    settings = Settings.load(args)
    options = page_options(args) | part_options(args) | call_options(args)
    options |= {"render": args.render, "ignore_fragment": args.ignore_fragment}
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
    show(asyncio.run(_read_one(urls[0], settings, options)), args)
    return 0


async def _read_one(url: str, settings: Settings, options: dict[str, Any]) -> Page:
    from fetchwell.engine.workers.converter import Converter

    converter = Converter(min(settings.worker_count, 1), one_lane=True)
    converter.start()  # first, so that the worker loads while the network's libraries do
    async with settings.client(converter=converter) as client:
        return await client.read(url, **options)
