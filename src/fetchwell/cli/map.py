"""`fetchwell map`."""

import argparse

from fetchwell.api.settings import Settings
from fetchwell.cli.console import as_json, as_line, report, write
from fetchwell.cli.options import add_options, as_flag, given_options
from fetchwell.core.models import SiteMap
from fetchwell.core.options import MapOptions
from fetchwell.net.urls import complete_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="a site, or a part of one to list first")
    parser.add_argument("--json", action="store_true", help="give the list and its notices as JSON")
    add_options(parser, MapOptions)
    Settings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    links = asyncio.run(_map(args))
    if args.json:
        write(as_json(links.to_dict(as_flag)))
        return 0
    write(as_line("\n".join(f"{link.url}\t{link.title}".rstrip() for link in links)))
    for notice in links.notices:
        report(f"note: {notice.worded(as_flag)}")
    return 0


async def _map(args: argparse.Namespace) -> SiteMap:
    async with Settings.load(args).client() as client:
        return await client.map(complete_url(args.url), **given_options(args, MapOptions))
