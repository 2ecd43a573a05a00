"""`fetchwell usage`."""

import argparse
from datetime import date

from fetchwell.cli.console import as_json, write
from fetchwell.cli.tables import as_table
from fetchwell.service.settings import DatabaseSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="each key's total, as JSON")
    parser.add_argument("--by-day", action="store_true", help="with --json, each key's calls by day")
    parser.add_argument("--since", type=day, default=date.min, metavar="YYYY-MM-DD", help="the first day, in UTC")
    parser.add_argument("--until", type=day, default=date.max, metavar="YYYY-MM-DD", help="the last day, in UTC")
    DatabaseSettings.add_flags(parser)


def run(args: argparse.Namespace) -> int:
    from fetchwell.service.billing import usage_by_day
    from fetchwell.service.database import open_database

    with open_database(DatabaseSettings.load(args).database, create=False) as database:
        usage = usage_by_day(database, args.since, args.until)
    if args.json:
        write(as_json(usage if args.by_day else {name: sum(days.values()) for name, days in usage.items()}))
    else:
        rows = [(name, *row) for name, days in usage.items() for row in list(days.items()) or [("-", 0)]]
        write(as_table(["key", "day", "calls"], rows))
    return 0


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a day as YYYY-MM-DD") from None
